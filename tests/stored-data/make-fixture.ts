// `npm run fixture`. docs/change-it.md says when to run it.
import { rm, writeFile } from "node:fs/promises";
import { backUp } from "@/cli/backup/back-up";
import { packageFile } from "@/lib/platform/package-files";
import { version } from "@/package.json";
import { testClock } from "../support/clock";
import { temporaryFolder } from "../support/processes";
import { fill } from "./fill";
import { openInstallation } from "./installation";
import { readBooks } from "./read-books";
import { readFacts } from "./read-facts";

const name = packageFile("tests/stored-data/releases", version);
const dataDir = await temporaryFolder();
// The real time, which sessions and the queue go by.
const now = new Date();
const context = await openInstallation({ dataDir }, testClock(now));

const keys = await fill(context);
const { rows } = await backUp(context, { file: `${name}.tar.gz` });
const facts = await readFacts(context, keys);
await writeFile(`${name}.json`, `${JSON.stringify({ now, keys, facts }, null, 2)}\n`);
await writeFile(`${name}.books.json`, JSON.stringify(await readBooks(context)));
await context.close();
await rm(dataDir, { recursive: true });

const empty = Object.keys(rows).filter((table) => rows[table] === 0);
console.log(
  `Wrote ${name}.tar.gz, .json and .books.json. Tables without a row: ${empty.join(", ") || "none"}.`,
);
