// A second process on a data directory. It inserts numbered rows, and prints each number once committed.
import { createLogger } from "@/lib/platform/log";
import { openDatabase } from "@/lib/platform/open-database";

const [dataDir, writer, count, thenHold] = process.argv.slice(2);
const { pool, close } = await openDatabase({ dataDir }, createLogger("error"));
for (let number = 1; number <= Number(count); number++) {
  await pool.query("insert into notes values ($1, $2)", [writer, number]);
  console.log(number);
}
if (thenHold) {
  await (await pool.connect()).query(`begin; insert into notes values ('uncommitted', 0)`);
  console.log("holding");
  process.stdin.resume();
} else await close();
