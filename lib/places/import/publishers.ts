import { bestAddresses } from "./best-address";
import type { PlaceFormat } from "./format";
import { geonamesPostcodes } from "./geonames";
import { irailBoardings, irailStations } from "./irail";

/** A file that its publisher keeps up to date at one address. */
export interface PublishedFile {
  /** What the operator calls it, and what marks the places that it lists. */
  name: string;
  folder: string;
  fileName: string;
  format: PlaceFormat;
}

const irail = "https://raw.githubusercontent.com/iRail/stations/master/";
const geonames = "https://download.geonames.org/export/zip/";
const best = "https://opendata.bosa.be/download/best/";

/** The smallest first, so that a new site soon has something. */
export const publishedFiles: PublishedFile[] = [
  { name: "stations", folder: irail, fileName: "stations.csv", format: irailStations },
  { name: "passengers", folder: irail, fileName: "embarkment_statistics.csv", format: irailBoardings },
  { name: "postcodes", folder: geonames, fileName: "BE.zip", format: geonamesPostcodes },
  { name: "brussels", folder: best, fileName: "openaddress-bebru.zip", format: bestAddresses },
  { name: "wallonia", folder: best, fileName: "openaddress-bewal.zip", format: bestAddresses },
  { name: "flanders", folder: best, fileName: "openaddress-bevlg.zip", format: bestAddresses },
];
