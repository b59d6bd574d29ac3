import { stationImportance } from "../place";
import {
  abroad,
  fault,
  idOf,
  nameKey,
  namesFrom,
  noName,
  type PlaceFormat,
  pointFrom,
  tidyName,
} from "./format";

/** About how many people board for each stop that trains make, for a station with no count. */
const boardingsPerStop = 4;

const stationId = (uri: string) => idOf("station", uri.split("/").at(-1) ?? "");

export const irailStations: PlaceFormat = {
  name: "iRail stations",
  columns: ["uri", "name", "country_code", "latitude", "longitude"],
  read(row) {
    const point = abroad(row.cell("country_code")) ?? pointFrom(row, "latitude", "longitude");
    if ("skipped" in point) return point;
    // A bilingual name is joined by a slash, in any of the columns.
    const [name = [], nl = [], fr = [], de = [], en = []] = [
      "name",
      ...["nl", "fr", "de", "en"].map((language) => `alternative_${language}`),
    ].map((column) => row.cell(column).split("/"));
    const names = namesFrom(name[0] ?? "", {
      nl: nl[0] ?? "",
      fr: fr[0] ?? "",
      de: de[0] ?? "",
      en: en[0] ?? "",
    });
    if (!names) return noName;
    const aliases = [name, nl, fr, de, en].flatMap((spellings) => spellings.slice(1).map(tidyName));
    const stops = Number(row.cell("avg_stop_times").replace(",", ".")) || 0;
    const importance = stationImportance(stops * boardingsPerStop);
    return [
      {
        id: stationId(row.cell("uri") || names.local),
        kind: "station",
        names,
        aliases,
        ...point,
        importance,
      },
    ];
  },
};

export const irailBoardings: PlaceFormat = {
  name: "iRail passenger counts",
  columns: ["uri", "average_weekday_embarkments"],
  read(row) {
    if (!/\d$/.test(row.cell("uri"))) return fault("the URI must end in a station's number");
    const count = row
      .cell("average_weekday_embarkments")
      .replace(/^\d[.,]\d+E\+\d+$/i, (scientific) => String(Number(scientific.replace(",", "."))))
      .replace(/[.,]00?$/, "");
    if (!count) return { skipped: "no weekday count", fault: false };
    // The dot separates thousands. A spreadsheet that took it for a decimal point has made 5.240 into 5.24.
    const [, whole, rest] = /^(\d{1,6})(?:[.,\s](\d{3}|\d?[1-9]))?$/.exec(count) ?? [];
    if (!whole) return fault("average_weekday_embarkments must be a count, such as 794 or 58.344");
    return {
      name: nameKey(row.cell("nmbs_short_name") || row.cell("name")) || row.cell("uri"),
      stationId: stationId(row.cell("uri")),
      weekdayBoardings: Number(whole + (rest?.padEnd(3, "0") ?? "")),
    };
  },
};
