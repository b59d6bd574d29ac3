import { distanceM } from "@/lib/core/geo";
import { builtInPlaces } from "@/lib/places/built-in/built-in-places";
import { seededRandom } from "@/lib/platform/seeded-random";

export const bestHeader =
  "EPSG:31370_x,EPSG:31370_y,EPSG:4326_lat,EPSG:4326_lon,address_id,box_number,house_number,municipality_id,municipality_name_de,municipality_name_fr,municipality_name_nl,postcode,postname_fr,postname_nl,street_id,streetname_de,streetname_fr,streetname_nl,region_code,status";

/**
 * Invented streets around real towns, named as Belgian ones are: a few names in most towns, and a long tail.
 * Each has about `rows` rows. Belgium has 47 a street, and about 1,150 postcodes.
 */
export function generateStreets({ count, rows = 47, towns = 1150, seed = "best" }) {
  const random = seededRandom(seed);
  const all = townsWithPostcodes();
  const chosen = all.slice(0, towns);
  const tickets = chosen.flatMap((town) => Array(Math.ceil(1 + 12 * town.importance ** 3)).fill(town));
  const taken = new Set();
  const streets = [];
  while (streets.length < count) {
    const town = random.pick(tickets);
    const names = streetNames(random, town.region, all);
    const keys = Object.values(names).map((name) => `${town.postcode} ${name}`);
    if (keys.some((key) => taken.has(key))) continue;
    for (const key of keys) taken.add(key);
    const reachM = 1200 + 2000 * town.importance ** 2;
    streets.push({
      id: streets.length + 1,
      names,
      town,
      start: moved(town, random.uniform(0, reachM), random.uniform(0, 2 * Math.PI)),
      heading: random.uniform(0, 2 * Math.PI),
      frontageM: random.uniform(7, 22),
      // Most streets are short, and a few are very long.
      rows: Math.max(1, Math.round(rows * Math.min(12, -Math.log(1 - random.uniform(0, 1))))),
    });
  }
  return streets;
}

/** A street's rows: odd and even sides, with gaps, letters, boxes, retired numbers and some without a position. */
export const addressesOf = (street) =>
  Array.from({ length: street.rows }, (_, row) => addressAt(street, row));

/** The rows that an import uses. */
export const isUsable = ({ status, latitude }) => status === "current" && latitude !== undefined;

/** The lines of the publisher's file. Unless `grouped`, the rows of a street stand as far apart as they can. */
export function* bestLines(streets, { grouped = true } = {}) {
  yield bestHeader;
  if (grouped) for (const street of streets) yield* addressesOf(street).map(lineOf);
  else
    for (let row = 0, left = streets; left.length > 0; left = left.filter(({ rows }) => rows > row)) {
      for (const street of left) yield lineOf(addressAt(street, row));
      row++;
    }
}

export const bestText = (streets, options = {}) => `${[...bestLines(streets, options)].join("\n")}\n`;

/** What each of twelve rows in turn adds to the number, and its letter and box. */
const block = [[1], [2], [3], [3, "A"], [4], [6], [6, "", "1"], [6, "", "2"], [7], [8], [9], [9, "", "0101"]];

function addressAt(street, row) {
  const [step, letter = "", box = ""] = block[row % block.length];
  const number = Math.floor(row / block.length) * 10 + step;
  const alongM = (number / 2 + (letter ? 0.5 : 0)) * street.frontageM;
  const onAxis = moved(street.start, alongM, street.heading + Math.sin(alongM / 900) / 5);
  const point = moved(onAxis, number % 2 ? 11 : -11, street.heading + Math.PI / 2);
  const turn = (street.id * 31 + row) % 97;
  return {
    street,
    id: street.id * 1000 + row,
    houseNumber: `${number}${letter}`,
    box,
    status: { 5: "retired", 40: "retired", 70: "proposed" }[turn] ?? "current",
    ...(street.town.region === "BE-WAL" && turn % 20 === 3 ? {} : point),
  };
}

function lineOf({
  street: { id: streetId, names, town },
  id,
  houseNumber,
  box,
  status,
  latitude,
  longitude,
}) {
  // The publisher converts a missing position, Lambert's 0 and 0, like any other. Oprit reads only the degrees.
  const position = latitude
    ? `${(150_000 + (longitude - 4.369) * 70_500).toFixed(3)},${(165_400 + (latitude - 50.8) * 111_200).toFixed(3)},${latitude.toFixed(5)},${longitude.toFixed(5)}`
    : "0.00000,0.00000,49.29392,2.30551";
  const { nl = "", fr = "" } = town.names;
  const address = `${id},${box},${houseNumber},${town.id},,${fr},${nl},${town.postcode},${fr},${nl}`;
  return `${position},${address},${streetId},,${names.fr ?? ""},${names.nl ?? ""},${town.region},${status}`;
}

const moved = ({ latitude, longitude }, metres, heading) => ({
  latitude: latitude + (metres * Math.cos(heading)) / 111_200,
  longitude: longitude + (metres * Math.sin(heading)) / 70_500,
});

/** Largest first. A town whose postcode is not built in gets a free one after that of the nearest that is. */
function townsWithPostcodes() {
  const places = builtInPlaces();
  const towns = places.filter(({ kind }) => kind === "town").sort((a, b) => b.importance - a.importance);
  const coded = towns.filter(({ postcode }) => postcode);
  const codes = new Set(places.map(({ postcode }) => Number(postcode)));
  const seen = new Set();
  return towns.flatMap((town, index) => {
    const nearest = coded.reduce((a, b) => (distanceM(b, town) < distanceM(a, town) ? b : a));
    let code = Number(town.postcode ?? nearest.postcode);
    while (!town.postcode && codes.has(code)) code++;
    if (seen.has(code) || code > 9999 || town.names.local.includes(",")) return [];
    codes.add(code);
    seen.add(code);
    const region = regionOf(code);
    const { local, nl = local, fr = local } = town.names;
    const names = { "BE-BRU": { nl, fr }, "BE-VLG": { nl }, "BE-WAL": { fr } }[region];
    const { latitude, longitude, importance } = town;
    return [{ id: 11_001 + index, postcode: String(code), region, names, latitude, longitude, importance }];
  });
}

function regionOf(code) {
  if (code < 1300) return "BE-BRU";
  return code < 1500 || (code >= 4000 && code < 8000) ? "BE-WAL" : "BE-VLG";
}

const list = (words) => words.trim().split(/,\s*/);

/** Each in Dutch and in French, the commonest first. */
const themes = list(`
  Kerk|de l'Église, Molen|du Moulin, Nieuw|Neuve, School|de l'École, Stations|de la Station, Veld|des Champs,
  Kapel|de la Chapelle, Kasteel|du Château, Bos|du Bois, Dorps|du Village, Klooster|du Couvent, Beek|du Ruisseau,
  Hoog|Haute, Linden|des Tilleuls, Berg|de la Montagne, Heide|de la Bruyère, Eiken|des Chênes, Bron|de la Fontaine,
  Berken|des Bouleaux, Wilgen|des Saules, Rozen|des Roses, Weide|des Prés, Park|du Parc, Vijver|de l'Étang,
  Hoeve|de la Ferme, Brouwerij|de la Brasserie, Kruis|de la Croix, Zand|du Sable, Merel|des Merles,
  Zwaluwen|des Hirondelles, Vrijheids|de la Liberté, Nijverheids|de l'Industrie, Kerselaren|des Cerisiers,
  Sint-Jans|Saint-Jean, Sint-Pieters|Saint-Pierre, Sint-Anna|Sainte-Anne, Koning Albert|Roi Albert,
  Koningin Astrid|Reine Astrid`).map((pair) => pair.split("|"));

const streetTypes = [
  ...Array(7).fill(["straat", "Rue"]),
  ...Array(2).fill(["laan", "Avenue"]),
  ...Array(2).fill(["weg", "Chemin"]),
  ["dreef", "Drève"],
  ["plein", "Place"],
];

const firstNames = list(`
  Albert, Alfons, August, Charles, Edmond, Emile, Ernest, Felix, Frans, Georges, Gustave, Hendrik, Henri, Jacques, Jan,
  Jean, Joseph, Jules, Karel, Léon, Louis, Marie, Maurice, Paul, Pierre, Victor`);
const onsets = list(
  "b, bl, br, ch, d, dr, f, g, gr, h, j, k, kl, l, m, n, p, pl, r, s, sch, st, t, tr, v, w, z",
);
const rhymes = list(
  "a, aal, ac, am, an, ar, e, eel, el, em, en, er, eu, i, ie, il, in, o, oe, ol, on, or, ou, ui",
);
const endings = list(
  "aert, ard, beek, berg, bos, court, dael, et, eux, hof, hout, ier, mans, mont, sart, s, t, veld",
);

function streetNames(random, region, towns) {
  const { nl, fr } = bilingualName(random, towns);
  return { "BE-BRU": { nl, fr }, "BE-VLG": { nl }, "BE-WAL": { fr } }[region];
}

function bilingualName(random, towns) {
  const [nlType, frType] = random.pick(streetTypes);
  const both = (nl, fr) => ({ nl: nl + nlType, fr: `${frType} ${fr}` });
  const sort = random.uniform(0, 1);
  if (sort < 0.3) return both(...themes[Math.floor(themes.length * random.uniform(0, 1) ** 2)]);
  if (sort < 0.4) {
    const { fr, nl = fr } = towns[Math.floor(towns.length * random.uniform(0, 1) ** 3)].names;
    if (random.chance(0.4)) return { nl: `${nl}sesteenweg`, fr: `Chaussée de ${fr ?? nl}` };
    return both(nl, `de ${fr ?? nl}`);
  }
  const syllable = () => random.pick(onsets) + random.pick(rhymes);
  const letters = `${syllable()}${random.chance(0.5) ? syllable() : ""}${random.pick(endings)}`;
  const word = letters[0].toUpperCase() + letters.slice(1);
  const person = `${random.pick(firstNames)} ${word}`;
  return sort < 0.62
    ? both(person, person)
    : both(word, `${random.pick(["de", "de la", "du", "des"])} ${word}`);
}
