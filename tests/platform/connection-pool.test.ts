import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { createLogger } from "@/lib/platform/log";
import { openDatabase } from "@/lib/platform/open-database";
import { createTestDatabase } from "../support/database";
import { describeWith } from "../support/describe-with";

const open = (DATABASE_URL) => openDatabase({ DATABASE_URL, dataDir: "" }, createLogger("silent"));

describeWith("PostgreSQL", "the pool", () => {
  test("lets a query wait its turn for longer than it waits for a silent server", async () => {
    const server = await createTestDatabase("postgres");
    onTestFinished(server.close);
    const { pool, close } = await open(server.url);
    onTestFinished(close);
    const busy = await Promise.all(Array.from({ length: pool.options.max }, () => pool.connect()));
    const waiting = pool.query("select 1 as answer");

    const silent = createServer().listen(0, "127.0.0.1");
    onTestFinished(() => void silent.close());
    await once(silent, "listening");
    await expect(open(`postgres://127.0.0.1:${silent.address().port}/oprit`)).rejects.toThrow("Cannot open");

    for (const client of busy) client.release();
    expect((await waiting).rows).toEqual([{ answer: 1 }]);
  });
});
