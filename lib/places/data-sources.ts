const licences = {
  ccBy: { name: "CC BY 4.0", url: "https://creativecommons.org/licenses/by/4.0/" },
  ccBySa: { name: "CC BY-SA 3.0", url: "https://creativecommons.org/licenses/by-sa/3.0/" },
  cc0: { name: "CC0 1.0", url: "https://creativecommons.org/publicdomain/zero/1.0/" },
  publicDomain: { name: "Public Domain", url: "https://www.naturalearthdata.com/about/terms-of-use/" },
  odbl: { name: "ODbL 1.0", url: "https://opendatacommons.org/licenses/odbl/1-0/" },
};

/** The open data that ships with Oprit or that `oprit places import` is made for. Their licences ask for credit. */
export const dataSources = [
  { id: "geonames", credit: "GeoNames", url: "https://www.geonames.org/", licence: licences.ccBy },
  {
    id: "irail",
    credit: "iRail, NMBS/SNCB",
    url: "https://github.com/iRail/stations",
    licence: licences.cc0,
  },
  {
    id: "best",
    credit: "BeST Address, FOD/SPF BOSA",
    url: "https://opendata.bosa.be/",
    licence: licences.ccBy,
  },
  {
    id: "osm",
    credit: "© OpenStreetMap contributors",
    url: "https://www.openstreetmap.org/copyright",
    licence: licences.odbl,
  },
  {
    id: "wikivoyage",
    credit: "Wikivoyage contributors",
    url: "https://www.wikivoyage.org/",
    licence: licences.ccBySa,
  },
  {
    id: "naturalEarth",
    credit: "Natural Earth",
    url: "https://www.naturalearthdata.com/",
    licence: licences.publicDomain,
  },
] as const;
