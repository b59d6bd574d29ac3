import { singleton } from "@/lib/platform/singleton";
import { allNames, type KnownPlace, type PlaceKind, stationImportance, townImportance } from "../place";
import { phrasesOf } from "../text/place-phrases";
import { plainWords } from "../text/words";
import { readExtract } from "./extract";
import { airports, hospitals, landmarks, metroStops, streets, venues } from "./landmarks";
import { districtPostcodes } from "./postcodes";
import { type Row, readNames } from "./row";
import { createTownFinder } from "./same-town";
import { stations } from "./stations";
import { namedTowns, towns } from "./towns";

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
      ...byFame("landmark", landmarks),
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
