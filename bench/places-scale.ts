import { loadavg } from "node:os";
import { parseArgs } from "node:util";
import { withCleanup } from "@/cli/cleanup";
import { distanceM } from "@/lib/core/geo";
import { createGazetteer } from "@/lib/places/gazetteer";
import { importPlaces } from "@/lib/places/import/import-places";
import { resolvePlace } from "@/lib/places/resolve-place";
import { suggestPlaces } from "@/lib/places/suggest-places";
import { seededRandom } from "@/lib/platform/seeded-random";
import { addressesOf, bestText, generateStreets, isUsable } from "@/tests/places/generated-best";
import { createTestContext } from "@/tests/support/context";
import { machine, postgresVersion, table } from "./markdown";
import { percentile } from "./timing";

const { values: options } = parseArgs({
  options: { embedded: { type: "boolean" }, rounds: { type: "string", default: "30" } },
});
const sizes = [15_000, 150_000];
const limit = 5;
const random = seededRandom("places-scale");

/** The smaller set is the start of the larger, so both are asked for the same streets. */
const streets = generateStreets({ count: sizes[1], rows: 3 });
const asked = streets.slice(0, sizes[0]).filter((street) => addressesOf(street).some(isUsable));
const common = asked.filter((street) =>
  /^(Kerk|Molen|Nieuw)straat|^Rue (de l'Église|du Moulin)/.test(nameOf(street)),
);

function nameOf({ names }) {
  return names.fr ?? names.nl;
}
const townOf = ({ town }) => nameOf(town);

/** Two letters of the longest word change places. */
function misspelt(name) {
  const [word] = name.match(/\p{L}+/gu).sort((a, b) => b.length - a.length);
  const at = random.between(1, Math.max(1, Math.min(word.length - 2, 5)));
  return name.replace(word, word.slice(0, at) + word[at + 1] + word[at] + word.slice(at + 2));
}

const search = (context, destination) =>
  resolvePlace(context, { destination, language: "nl" }).then(
    ({ place }) => place,
    (error) => (error.code === "place_not_found" ? undefined : Promise.reject(error)),
  );
const suggest = (context, q) => suggestPlaces(context, { q, language: "nl" });

const kinds = [
  {
    label: "Street, number, postcode and town",
    write: (s) => `${nameOf(s)} 1, ${s.town.postcode} ${townOf(s)}`,
  },
  { label: "Street and town", write: (s) => `${nameOf(s)} ${townOf(s)}` },
  { label: "Street with a typo, and town", write: (s) => `${misspelt(nameOf(s))} 1, ${townOf(s)}` },
  { label: "Common name and town", from: common, write: (s) => `${nameOf(s)} 1 ${townOf(s)}` },
  { label: "Street alone", write: nameOf },
  { label: "Street alone, with a typo", write: (s) => misspelt(nameOf(s)) },
  { label: "Common name alone", from: common, write: nameOf },
  {
    label: "Suggestions for 3 to 9 letters",
    ask: suggest,
    write: (s) => nameOf(s).slice(0, random.between(3, 9)),
  },
];

await withCleanup(async (defer) => {
  const contexts = [];
  for (const size of sizes) {
    const context = await createTestContext({ engine: options.embedded ? "embedded" : undefined });
    defer(context.close);
    await importPlaces(context, { file: [Buffer.from(bestText(streets.slice(0, size)))] });
    contexts.push(context);
  }

  const results = [];
  for (const kind of kinds) results.push([kind.label, ...(await timeKind(contexts, kind))]);
  results.push(["A server's first, with opening the places", ...(await timeKind(contexts, kinds[2], true))]);

  const ms = (times) => [0.5, 0.95].map((share) => percentile(times, share).toFixed(0)).join(" / ");
  const ratio = (small, large) => percentile(large.times, 0.5) / percentile(small.times, 0.5);
  const header = [
    "Median / p95, ms",
    "15,000 streets",
    "150,000 streets",
    "Ratio of medians",
    "Street found",
  ];
  const rows = results.map(([label, small, large]) => [
    label,
    ms(small.times),
    ms(large.times),
    ratio(small, large).toFixed(1),
    /town/.test(label) ? `${large.found} of ${large.times.length}` : "",
  ]);
  console.log(table(header, rows));
  console.log(`\n${machine({ load: loadavg()[1], versions: [await postgresVersion(contexts[0])] })}`);
  const slow = results.filter(([, small, large]) => ratio(small, large) > limit).map(([label]) => label);
  if (slow.length > 0) throw new Error(`Over ${limit} times as slow: ${slow.join("; ")}.`);
});

/** Asks both databases in turn, so that they meet the same noise. No answer is remembered from an earlier round. */
async function timeKind(contexts, { from = asked, write, ask = search }, withOpening = false) {
  const tallies = contexts.map((context) => ({ context, times: [], found: 0 }));
  for (let round = 0; round < Number(options.rounds); round++) {
    const street = random.pick(from);
    const text = write(street);
    for (const tally of round % 2 ? tallies : tallies.toReversed()) {
      const site = { ...tally.context, gazetteer: createGazetteer(tally.context) };
      if (!withOpening) await search(site, "Opwarmlaan");
      const started = performance.now();
      const place = await ask(site, text);
      tally.times.push(performance.now() - started);
      if (place?.latitude && distanceM(place, street.start) < 300) tally.found++;
    }
  }
  return tallies;
}
