import type { Coordinates } from "@/lib/core/geo";
import { looksLikeDate } from "@/lib/platform/spreadsheet/converted-text";
import type { TableRow } from "@/lib/platform/spreadsheet/read-table";
import { houseKey } from "../house-numbers";
import type { KnownPlace, Names } from "../place";
import {
  areaId,
  fault,
  idOf,
  keywordOf,
  nameKey,
  namesFrom,
  noName,
  noPostcode,
  type PlaceFormat,
  pointFrom,
  postcodeFrom,
  withSmallParticles,
} from "./format";

/** Any other word is a damaged cell, whose row the operator wants to know. */
const otherStatuses = ["proposed", "reserved", "retired", "rejected"];

const [latitudeColumn, longitudeColumn] = ["epsg:4326_lat", "epsg:4326_lon"];

/** Villages rank below those of GeoNames, which therefore keep their own points. */
const importance = { street: 0.05, village: 0.08 };

/** A row is a house, or one of its boxes. Those of a street and postcode become one place in their middle. */
export const bestAddresses: PlaceFormat = {
  name: "BeST addresses",
  columns: [latitudeColumn, longitudeColumn, "street_id", "postcode", "status"],
  read(row) {
    const status = keywordOf(row.cell("status"));
    if (otherStatuses.includes(status)) return { skipped: "the status is not current", fault: false };
    if (status !== "current") return fault(`the status must be one of current, ${otherStatuses.join(", ")}`);
    const point = pointFrom(row, latitudeColumn, longitudeColumn);
    if ("skipped" in point)
      return lacksPosition(row) ? { skipped: "the address has no position", fault: false } : point;
    const postcode = postcodeFrom(row.cell("postcode"));
    if (!postcode) return noPostcode;
    const houseNumber = row.cell("house_number");
    if (looksLikeDate(houseNumber)) return fault("a spreadsheet has made house_number into a date or a time");
    const street = asDigits(row.cell("street_id")) || namesIn(row, "streetname")?.local;
    if (!street) return noName;
    return {
      latitude: point.latitude,
      longitude: point.longitude,
      streetKey: `${postcode} ${street}`,
      houseNumber: houseKey(asDigits(houseNumber)),
      readPlaces: () => placesIn(row, idOf("street", street, postcode), { ...point, postcode }),
    };
  },
};

/** A spreadsheet may save 1203 as "1.203" or "1203.0". */
const asDigits = (cell: string) =>
  /^\d{1,3}([.,\s]\d{3})+$/.test(cell) ? cell.replace(/\D/g, "") : cell.replace(/[.,]0+$/, "");

/** The publisher writes a missing position as Lambert's 0 and 0, which in degrees is a field in France. */
const lacksPosition = (row: TableRow) =>
  /^(49[.,]29\d* 2[.,]30\d*|[0.,]* [0.,]*)$/.test(`${row.cell(latitudeColumn)} ${row.cell(longitudeColumn)}`);

function placesIn(row: TableRow, id: string, at: Coordinates & { postcode: string }) {
  const names = namesIn(row, "streetname");
  if (!names) return noName;
  const municipality = namesIn(row, "municipality_name");
  const villages = villagesIn(row);
  // Villages that share a postal name cannot be told apart, so each is only a name of the postcode.
  const kinds = villages.length > 1 ? (["postcode"] as const) : (["postcode", "town"] as const);
  const municipalityKeys = Object.values(municipality ?? {}).map(nameKey);
  const areas = villages
    .filter(({ local }) => !municipalityKeys.includes(nameKey(local)))
    .flatMap((village) =>
      kinds.map((kind) => ({
        id: areaId(kind, at.postcode, village),
        kind,
        names: village,
        aliases: [],
        ...at,
        importance: importance.village,
      })),
    );
  const street: KnownPlace = {
    id,
    kind: "street",
    names,
    aliases: [],
    ...at,
    importance: importance.street,
    municipality,
  };
  return { street, areas };
}

function namesIn(row: TableRow, column: string) {
  // Flanders tells namesakes in one municipality apart with a suffix: Kerkstraat_01.
  const name = (language: string) => row.cell(`${column}_${language}`).replace(/_\w{1,4}$/, "");
  return namesFrom("", { fr: name("fr"), nl: name("nl"), de: name("de") });
}

/** The postal name may be several, and in capitals: "NIEUWPOORT/Ramskapelle". */
function villagesIn(row: TableRow): Names[] {
  const [fr = [], nl = []] = ["fr", "nl"].map((language) =>
    row
      .cell(`postname_${language}`)
      .split("/")
      .map((name) => withoutCapitals(name.replace(/\(.*\)/, "").replaceAll("_", " "))),
  );
  if (fr.length > 1 || nl.length > 1) return [...fr, ...nl].flatMap((name) => namesFrom(name) ?? []);
  const names = namesFrom("", { fr: fr[0] ?? "", nl: nl[0] ?? "" });
  return names ? [names] : [];
}

const withoutCapitals = (name: string) =>
  /\p{Ll}/u.test(name)
    ? name
    : withSmallParticles(name.replace(/(?<=\p{L})\p{L}+/gu, (rest) => rest.toLowerCase()));
