import type { TableRow } from "@/lib/platform/spreadsheet/read-table";
import {
  fault,
  idOf,
  keywordOf,
  namesFrom,
  noName,
  noPostcode,
  type PlaceFormat,
  pointFrom,
  postcodeFrom,
} from "./format";

/** Any other word is a damaged cell, whose row the operator wants to know. */
const otherStatuses = ["proposed", "reserved", "retired", "rejected"];

/** A row is one house. Those of a street and postcode share an id, and so become one place in their middle. */
export const bestAddresses: PlaceFormat = {
  name: "BeST addresses",
  columns: ["epsg:4326_lat", "epsg:4326_lon", "street_id", "postcode", "status"],
  read(row) {
    const status = keywordOf(row.cell("status"));
    if (otherStatuses.includes(status)) return { skipped: "the status is not current", fault: false };
    if (status !== "current") return fault(`the status must be one of current, ${otherStatuses.join(", ")}`);
    const point = pointFrom(row, "epsg:4326_lat", "epsg:4326_lon");
    if ("skipped" in point) return point;
    const [names, postcode] = [namesIn(row, "streetname"), postcodeFrom(row.cell("postcode"))];
    if (!names) return noName;
    if (!postcode) return noPostcode;
    const id = idOf("street", row.cell("street_id").replace(/\.0+$/, "") || names.local, postcode);
    const municipality = namesIn(row, "municipality_name");
    return [{ id, kind: "street", names, aliases: [], ...point, importance: 0.05, postcode, municipality }];
  },
};

function namesIn(row: TableRow, column: string) {
  // Flanders tells namesakes in one municipality apart with a suffix: Kerkstraat_01.
  const name = (language: string) => row.cell(`${column}_${language}`).replace(/_\w{1,4}$/, "");
  return namesFrom("", { fr: name("fr"), nl: name("nl"), de: name("de") });
}
