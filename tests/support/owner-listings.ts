import sharp from "sharp";
import { addPhoto } from "@/lib/owners/listing/change-photos";
import { saveListingStep } from "@/lib/owners/listing/save-listing-step";

/** What an owner in Ghent types at each step, for the driveway that is free while she is at work. */
export const drivewaySteps = {
  address: {
    street: "Sint-Denijslaan",
    house_number: "147",
    postcode: "9000",
    city: "Gent",
    point: "51.03512, 3.70561",
  },
  space: { type: "driveway", spaces: "1", features: ["lit", "charger"] },
  photos: { name: "Oprit bij het station" },
  prices: { day_price: "12,00", hour_price: "2,50" },
  hours: { opening_hours: "Mo-Fr 08:00-17:30" },
  access: { directions: "Left of the hedge", access_code: "0614" },
};

export const saveStep = (context, actor, id, step, changes = {}) =>
  saveListingStep(context, { id, step, language: "en", ...drivewaySteps[step], ...changes, actor });

/** A draft with every step done, or those named. Gives its id. */
export async function addDraft(context, actor, steps = Object.keys(drivewaySteps)) {
  let id = "new";
  for (const step of steps) ({ id } = await saveStep(context, actor, id, step));
  return id;
}

export const plainPhoto = (background = "green") =>
  sharp({ create: { width: 60, height: 40, channels: 3, background } })
    .jpeg()
    .toBuffer();

export const addPlainPhoto = (context, actor, id) =>
  addPhoto(context, { actor, id, read: () => plainPhoto() });
