import {
  abroad,
  areaId,
  namesFrom,
  noName,
  noPostcode,
  type PlaceFormat,
  pointFrom,
  postcodeFrom,
  withSmallParticles,
} from "./format";

/** Below every built-in town, since the file gives no sizes. */
const importance = 0.1;

/** The publisher's BE.txt has no header. These are the headings of its CSV edition. */
export const geonamesText = {
  delimiter: "\t",
  quoted: false,
  columns: [
    "country_code",
    "zipcode",
    "place",
    "state",
    "state_code",
    "province",
    "province_code",
    "community",
    "community_code",
    "latitude",
    "longitude",
    "accuracy",
  ],
};

export const geonamesPostcodes: PlaceFormat = {
  name: "GeoNames postcodes",
  columns: ["country_code", "zipcode", "place", "latitude", "longitude"],
  read(row) {
    const point = abroad(row.cell("country_code")) ?? pointFrom(row, "latitude", "longitude");
    if ("skipped" in point) return point;
    const [names, postcode] = [
      namesFrom(withSmallParticles(row.cell("place"))),
      postcodeFrom(row.cell("zipcode")),
    ];
    if (!names) return noName;
    if (!postcode) return noPostcode;
    return (["postcode", "town"] as const).map((kind) => ({
      id: areaId(kind, postcode, names),
      kind,
      names,
      aliases: [],
      ...point,
      importance,
      postcode,
    }));
  },
};
