import { hasOpenData, importOpenData, misses, queryFiles, readRows } from "@/tests/places/open-data";
import { createTestContext } from "@/tests/support/context";
import { table } from "./markdown";

const context = await createTestContext();
const rows = [await score("Built-in places")];
if (hasOpenData) {
  await importOpenData(context);
  rows.push(await score("With open data"));
}
await context.close();
console.log(table(["Answered rightly", "Unseen queries", "Tuned queries"], rows));

async function score(places) {
  const row = [places];
  for (const [name, file] of Object.entries(queryFiles)) {
    const [missed, total] = [await misses(context, file), readRows(file).length];
    console.error([`${places}, missed among the ${name} queries:`, ...missed].join("\n  "));
    row.push(`${total - missed.length} of ${total}`);
  }
  return row;
}
