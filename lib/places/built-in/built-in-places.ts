import { distanceM } from "@/lib/core/geo";
import { singleton } from "@/lib/platform/singleton";
import {
  allNames,
  type KnownPlace,
  type Names,
  type PlaceKind,
  phrasesOf,
  stationImportance,
  townImportance,
} from "../place";
import { keyOf, plainWords } from "../text/words";
import { readExtract } from "./extract";
import {
  airports,
  campuses,
  hospitals,
  landmarks,
  malls,
  metroStops,
  resorts,
  streets,
  venues,
} from "./landmarks";
import { stations } from "./stations";
import { districtPostcodes, namedTowns, towns } from "./towns";

/** A row of the tables: names as `readNames` reads them, a point, and a size in the table's own unit. */
export type Row = [names: string, latitude: number, longitude: number, size: number];

const villageInhabitants = 1500;

/** The places that Oprit knows with an empty database and no network. */
export function builtInPlaces(): KnownPlace[] {
  return singleton("built-in-places", () => {
    const packaged = packagedTowns();
    const written = [
      ...towns.map(([postcode, ...row]) => ({ ...toPlace("town", row, townImportance), postcode })),
      ...namedTowns.flatMap(({ postcode, notation }) => {
        const named = readNames(notation);
        const spellings = Object.values(named.names).map((name) => plainWords(name).join(""));
        const town = packaged.find((other) => spellings.includes(phrasesOf(other)[0]?.joined ?? ""));
        return town ? [{ ...town, ...named, postcode }] : [];
      }),
    ];
    const writtenTownOf = createTownFinder(written);
    const byFame = (kind: PlaceKind, rows: Row[]) =>
      rows.map((row) => toPlace(kind, row, (fame) => fame / 10));
    return [
      ...written,
      ...packaged.filter((town) => !writtenTownOf(town)),
      ...districtPostcodes.map(([postcode, names, latitude, longitude]) =>
        postcodeOf({ ...toPlace("town", [names, latitude, longitude, 1], Number), postcode }),
      ),
      ...written.map(postcodeOf),
      ...stations.map((row) => toPlace("station", row, stationImportance)),
      ...byFame("airport", airports),
      ...byFame("hospital", hospitals),
      ...byFame("venue", venues),
      ...byFame("landmark", [...landmarks, ...campuses, ...malls, ...resorts]),
      ...byFame("metro", metroStops),
      ...byFame("street", streets),
    ];
  });
}

function toPlace(kind: PlaceKind, row: Row, importanceOf: (size: number) => number): KnownPlace {
  const [notation, latitude, longitude, size] = row;
  const named = readNames(notation);
  const id = `${kind}/${plainWords(named.names.local).join("-")}/${latitude}`;
  return { id, kind, ...named, latitude, longitude, importance: importanceOf(size) };
}

function postcodeOf(town: KnownPlace): KnownPlace {
  return { ...town, id: `${town.postcode}/${town.id}`, kind: "postcode", aliases: allNames(town) };
}

/** The largest first. */
function packagedTowns(): KnownPlace[] {
  return readExtract()
    .towns.map(({ name, latitude, longitude, inhabitants = villageInhabitants }) =>
      toPlace("town", [name, latitude, longitude, inhabitants], townImportance),
    )
    .sort((a, b) => b.importance - a.importance);
}

/** Sources put one town kilometres apart. Namesakes are further. */
const sameTownM = 10_000;

const spellingsOf = (town: KnownPlace) => phrasesOf(town).flatMap((phrase) => [phrase.joined, keyOf(phrase)]);

/** Finds which of these towns another source's town repeats. */
export function createTownFinder(towns: KnownPlace[]) {
  const bySpelling = new Map<string, KnownPlace[]>();
  for (const town of towns)
    for (const spelling of spellingsOf(town))
      bySpelling.set(spelling, [...(bySpelling.get(spelling) ?? []), town]);
  // A merged municipality, such as Libramont-Chevigny, has its seat in the town that it names first.
  const seatOf = (town: KnownPlace) =>
    (town.kind === "postcode" ? phrasesOf(town)[0]?.words.slice(0, 1) : []) ?? [];
  return (town: KnownPlace) =>
    [...spellingsOf(town), ...seatOf(town)]
      .flatMap((spelling) => bySpelling.get(spelling) ?? [])
      .find((other) => distanceM(other, town) < sameTownM);
}

/**
 * Reads the tables' notation: "nl|fr|de|en", then aliases after semicolons. A language that is empty
 * or left off uses the name marked with *, or else the first.
 */
function readNames(notation: string): { names: Names; aliases: string[] } {
  const [shown = "", ...aliases] = notation.split(";").map((part) => part.trim());
  const given = shown.split("|");
  const local = (given.find((name) => name.startsWith("*")) ?? given[0] ?? "").replace("*", "");
  const [nl, fr, de, en] = [0, 1, 2, 3].map((index) => given[index]?.replace("*", "") || local);
  return { names: { local, nl, fr, de, en }, aliases };
}
