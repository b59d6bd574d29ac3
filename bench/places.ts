import { randomUUID } from "node:crypto";
import { importPlaces } from "@/lib/places/import/import-places";
import { bestText, generateStreets } from "@/tests/places/generated-best";
import { hasOpenData, importOpenData, misses, queryFiles, readRows } from "@/tests/places/open-data";
import { missedAddresses, sampleAddresses } from "@/tests/places/typed-addresses";
import { createTestContext } from "@/tests/support/context";
import { table } from "./markdown";

await scoreQueries();
await scoreAddresses(process.argv[2] ?? randomUUID().slice(0, 8));

async function scoreQueries() {
  const context = await createTestContext();
  const rows = [await score(context, "Built-in places")];
  if (hasOpenData) {
    await importOpenData(context);
    rows.push(await score(context, "With open data"));
  }
  await context.close();
  console.log(table(["Answered rightly", "Unseen queries", "Outings", "Tuned queries"], rows));
}

async function score(context, places) {
  const row = [places];
  for (const [name, file] of Object.entries(queryFiles)) {
    const [missed, total] = [await misses(context, file), readRows(file).length];
    console.error([`${places}, missed among the ${name} queries:`, ...missed].join("\n  "));
    row.push(`${total - missed.length} of ${total}`);
  }
  return row;
}

/** About as many streets to a postcode as Belgium has. */
async function scoreAddresses(seed) {
  const context = await createTestContext();
  const streets = generateStreets({ count: 20_000, rows: 20, towns: 150, seed });
  await importPlaces(context, { file: [Buffer.from(bestText(streets))] });
  const addresses = sampleAddresses(streets, 1000, seed);
  const missed = await missedAddresses(context, addresses, seed);
  await context.close();
  console.error(["Missed addresses:", ...missed].join("\n  "));
  console.log(
    `\nWithin 100 m: ${addresses.length - missed.length} of ${addresses.length} typed addresses, with seed ${seed}.`,
  );
}
