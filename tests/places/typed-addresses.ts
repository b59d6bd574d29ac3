import { isAppError } from "@/lib/core/app-error";
import { distanceM } from "@/lib/core/geo";
import { builtInPlaces } from "@/lib/places/built-in/built-in-places";
import { resolvePlace } from "@/lib/places/resolve-place";
import { seededRandom } from "@/lib/platform/seeded-random";
import { addressesOf, isUsable } from "./generated-best";

/** Addresses of generated streets, a longer street's more often. */
export function sampleAddresses(streets, count, seed) {
  const random = seededRandom(`${seed} addresses`);
  const tickets = streets.flatMap((street) => Array(Math.ceil(street.rows / 10)).fill(street));
  const municipalities = new Set(streets.flatMap(({ town }) => Object.values(town.names)));
  const villages = builtInPlaces().filter(
    ({ kind, names }) => kind === "town" && !municipalities.has(names.local),
  );
  const sample = [];
  while (sample.length < count) {
    const { street, ...address } = random.pick(addressesOf(random.pick(tickets)));
    if (!isUsable(address)) continue;
    const village = villages.find((other) => distanceM(other, address) < 1500)?.names.local;
    sample.push({
      ...address,
      names: street.names,
      postcode: street.town.postcode,
      towns: street.town.names,
      village,
    });
  }
  return sample;
}

/** The addresses that land more than 100 m off when typed as people do, or whose name leads elsewhere. */
export async function missedAddresses(context, addresses, seed) {
  const random = seededRandom(`${seed} typing`);
  const find = (destination) =>
    resolvePlace(context, { destination, language: "nl" }).then(
      ({ place }) => place,
      (error) => (isAppError(error, "place_not_found") ? undefined : Promise.reject(error)),
    );
  const missed = [];
  for (const address of addresses) {
    const typed = typeAddress(address, random);
    const place = await find(typed);
    const again = place && (await find(place.name));
    const offM = again ? Math.max(distanceM(place, address), distanceM(again, address)) : undefined;
    if (!(offM <= 100))
      missed.push(`${typed}: ${place ? `${place.name}, ${Math.round(offM)} m off` : "a question"}`);
  }
  return missed;
}

const shortForms = [
  [/straat$/, ["str.", "str", " straat"]],
  [/steenweg$/i, ["stwg", "stwg."]],
  [/laan$/, ["ln", " laan"]],
  [/^Avenue/, ["Av.", "av", "Ave"]],
  [/^Chaussée/, ["Chée", "Ch."]],
  [/^Boulevard/, ["Bd", "Bld"]],
  [/^Place/, ["Pl."]],
  [/^Rue\b/, ["R."]],
  [/\bS(ai|i)nt-/, ["St-", "St. "]],
];

/** One in ten has a typo, and each of the other habits is common. */
function typeAddress({ names, houseNumber, box, postcode, towns, village }, random) {
  const language = random.pick(Object.keys(names));
  let street = names[language];
  if (random.chance(0.1)) street = withTypo(street, random);
  for (const [long, short] of shortForms)
    if (random.chance(0.3)) street = street.replace(long, random.pick(short));

  const number = random.chance(0.3) ? houseNumber.replace(/(?<=\d)(?=[A-Z]$)/, " ") : houseNumber;
  const boxed = box
    ? number + random.pick({ nl: [" bus ", " bus ", "/"], fr: [" bte ", " boîte ", "/"] }[language]) + box
    : number;
  const comma = random.chance(0.6) ? "," : "";
  const line = random.chance(0.25) ? `${boxed}${random.pick([comma, ""])} ${street}` : `${street} ${boxed}`;

  const town = village && random.chance(0.5) ? village : towns[language];
  const capital = postcode < "1300" && random.chance(0.3) && { nl: "Brussel", fr: "Bruxelles" }[language];
  const coded = `${postcode} ${capital || town}`;
  let typed = `${line}${comma} ${random.pick([coded, coded, coded, town, town, postcode])}`;
  if (random.chance(0.4)) typed = typed.toLowerCase();
  if (random.chance(0.4)) typed = typed.normalize("NFD").replace(/\p{M}/gu, "").replace(/[-'’]/g, " ");
  return typed;
}

/** A letter dropped, doubled, changed or swapped, anywhere after a word's first. */
function withTypo(name, random) {
  const inWords = [...name.matchAll(/(?<=\p{L})\p{L}(?=\p{L})/gu)];
  if (inWords.length === 0) return name;
  const { index } = random.pick(inWords);
  const [letter, next] = [name[index], name[index + 1]];
  const slip = random.pick([next, letter + letter + next, random.pick([..."aeinrst"]) + next, next + letter]);
  return name.slice(0, index) + slip + name.slice(index + 2);
}
