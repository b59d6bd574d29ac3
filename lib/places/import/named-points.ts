import { type PlaceKind, placeKinds } from "../place";
import { streetWords, typeWords } from "../text/vocabulary";
import { plainWords, toPhrase } from "../text/words";
import { idOf, nameKey, namesFrom, noName, type PlaceFormat, pointFrom, tidyName } from "./format";

const importanceOf: Record<Exclude<PlaceKind, "postcode">, number> = {
  airport: 0.4,
  metro: 0.4,
  hospital: 0.4,
  venue: 0.3,
  station: 0.3,
  landmark: 0.2,
  town: 0.1,
  street: 0.05,
};

/** OpenStreetMap's words for our kinds. */
const otherKinds = new Map<string, keyof typeof importanceOf>([
  ...["theatre", "cinema", "stadium", "arts_centre", "events_centre"].map((kind) => [kind, "venue"] as const),
  ...["city", "village", "suburb", "municipality"].map((kind) => [kind, "town"] as const),
  ["aerodrome", "airport"],
  ["subway", "metro"],
  ["clinic", "hospital"],
]);

const maxAliases = 20;

const pointsIn = (latitude: string, longitude: string): PlaceFormat => ({
  name: "named points",
  columns: ["name", latitude, longitude],
  read(row, defaultKind) {
    const point = pointFrom(row, latitude, longitude);
    if ("skipped" in point) return point;
    const name = tidyName(row.cell("name"));
    const translated = { nl: row.cell("nl"), fr: row.cell("fr"), de: row.cell("de"), en: row.cell("en") };
    // Brussels names things in two languages at once: "Rue de la Loi - Wetstraat".
    const halves = name.split(/ [-–/] /).filter(Boolean);
    const names = namesFrom(halves.includes(tidyName(translated.fr)) ? translated.fr : name, translated);
    if (!names) return noName;

    const givenKind = plainWords(row.cell("kind") || defaultKind || "").join("_");
    const kind = kindOf(givenKind, halves[0] ?? names.local);
    const otherNames = [row.cell("alt_name"), row.cell("short_name")].flatMap((cell) => cell.split(";"));
    // "Hotel Amigo", for a hotel whose name is "Amigo".
    const withType = kind !== givenKind && typeWords.has(givenKind) ? [`${givenKind} ${names.local}`] : [];
    const aliases = [...halves, name.replace(/\(.*\)/, ""), ...otherNames, ...withType]
      .flatMap((alias) => namesFrom(alias)?.local ?? [])
      .filter((alias) => !Object.values(names).includes(alias));
    return [
      {
        id: idOf(nameKey(names.local), point.latitude.toFixed(3), point.longitude.toFixed(3)),
        kind,
        names,
        aliases: [...new Set(aliases)].slice(0, maxAliases),
        ...point,
        importance: importanceOf[kind],
        municipality: namesFrom(row.cell("municipality")),
      },
    ];
  },
});

export const namedPoints = [
  pointsIn("lat", "lng"),
  pointsIn("lat", "lon"),
  pointsIn("latitude", "longitude"),
];

function kindOf(given: string, name: string): keyof typeof importanceOf {
  const ours = placeKinds.find((kind) => kind === given) ?? otherKinds.get(given);
  if (ours) return ours === "postcode" ? "town" : ours;
  const { words } = toPhrase(name);
  return !given && [words[0], words.at(-1)].some((word) => streetWords.has(word ?? ""))
    ? "street"
    : "landmark";
}
