import { readFile, writeFile } from "node:fs/promises";

const [name = "", ...others] = process.argv.slice(2);
if (!/^[a-z][a-z0-9_]*$/.test(name) || others.length > 0) {
  console.error("Give one name in snake case, such as: npm run migration weekly_patterns");
  process.exit(1);
}

const journalFile = "migrations/meta/_journal.json";
const journal: { entries: { when: number }[] } = JSON.parse(await readFile(journalFile, "utf8"));

// A database knows a migration by this number, so no two may share a second.
const now = Math.floor(Date.now() / 1000) * 1000;
const when = Math.max(now, ...journal.entries.map((entry) => entry.when + 1000));
const tag = `${new Date(when).toISOString().slice(0, 19).replace(/\D/g, "")}_${name}`;
const entries = [
  ...journal.entries,
  { idx: journal.entries.length, version: "7", when, tag, breakpoints: true },
];

await writeFile(`migrations/${tag}.sql`, "", { flag: "wx" });
await writeFile(journalFile, `${JSON.stringify({ ...journal, entries }, null, 2)}\n`);
console.log(`Write migrations/${tag}.sql, then run: npm run schema`);
