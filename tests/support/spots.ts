import { ensureUser } from "@/lib/auth/users";
import { readOpeningHours } from "@/lib/core/typed-hours";
import { publicLocation } from "@/lib/listings/public-spot";
import { spotSecrets, spots } from "@/lib/listings/tables";
import { randomId } from "@/lib/platform/ids-and-secrets";

/** A published garage near the Gare du Midi at €12 a day. Any column can be overridden. */
export async function addSpot({ db }, overrides = {}) {
  const {
    id = randomId(6),
    ownerEmail = "owner@example.com",
    latitude = 50.83412,
    longitude = 4.33871,
    openingHours = null,
    houseNumber = "147",
    directions = "Second gate on the left",
    accessCode = "0614",
    ...columns
  } = overrides;
  const [spot] = await db
    .insert(spots)
    .values({
      id,
      ownerId: columns.ownerId ?? (await ensureUser({ db }, ownerEmail)),
      reference: id,
      status: "published",
      name: "Garage près du Midi",
      type: "garage",
      street: "Rue de Mérode",
      postcode: "1060",
      city: "Saint-Gilles",
      spaces: 1,
      dayPrice: 1200,
      weeklyHours: readOpeningHours(openingHours),
      ...publicLocation({ latitude, longitude }),
      ...columns,
    })
    .returning();
  await db
    .insert(spotSecrets)
    .values({ spotId: id, houseNumber, latitude, longitude, directions, accessCode });
  return spot;
}
