import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { createLogger } from "@/lib/platform/log";
import { migrate } from "@/lib/platform/migrate";
import { openDatabase } from "@/lib/platform/open-database";
import { describeSchema } from "./describe-schema";

const log = createLogger("warn");
const dataDir = await mkdtemp(path.join(tmpdir(), "oprit-schema-"));
const { pool, close } = await openDatabase({ dataDir }, log);
try {
  await migrate(pool, log);
  await writeFile("schema.sql", await describeSchema(pool));
} finally {
  await close();
  await rm(dataDir, { recursive: true });
}
