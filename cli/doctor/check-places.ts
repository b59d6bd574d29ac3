import { eq } from "drizzle-orm";
import { askPhoton } from "@/lib/places/geocoder";
import { places } from "@/lib/places/tables";
import type { Database } from "@/lib/platform/database";
import { type DoctorContext, type Finding, ok, reasonOf, warning } from "./finding";

/** Only warnings, as searches go on without it. */
export async function checkGeocoder({ settings: { GEOCODER_URL } }: DoctorContext): Promise<Finding[]> {
  if (!GEOCODER_URL) return [];
  try {
    if ((await askPhoton(GEOCODER_URL, "Bruxelles")).length > 0)
      return [ok("Photon answers, and knows Belgium.")];
    return [warning("Photon answers, but does not know Brussels.", "Give it the data of Belgium.")];
  } catch (error) {
    return [
      warning(
        reasonOf(error as Error),
        "Check that Photon runs at GEOCODER_URL. Until then only Oprit's own places are found.",
      ),
    ];
  }
}

/** For production. A new database has no tables yet. */
export async function checkStreets(
  { settings }: DoctorContext,
  db: Database,
  hasTables: boolean,
): Promise<Finding[]> {
  const streets = hasTables ? await db.$count(places, eq(places.kind, "street")) : 0;
  if (streets > 0) return [ok(`Imported streets: ${streets}.`)];
  if (settings.GEOCODER_URL) return [ok("No streets are imported, so the geocoder finds addresses.")];
  return [
    warning(
      "There are neither streets nor a geocoder, so most addresses lead only to their town.",
      "Run `oprit places update`, or set GEOCODER_URL.",
    ),
  ];
}
