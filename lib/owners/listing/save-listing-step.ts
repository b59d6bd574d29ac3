import { eq } from "drizzle-orm";
import { z } from "zod";
import { type Actor, userIdOf } from "@/lib/core/actor";
import { languageInput, optional, parseInput, type RawInput, text } from "@/lib/core/input";
import { isRefusal, Refusal } from "@/lib/core/refusal";
import { checkListing, type TypedListing } from "@/lib/listings/check-listing";
import type { Listing } from "@/lib/listings/listing";
import type { PlacesContext } from "@/lib/places/resolve-place";
import { translator } from "@/lib/platform/translator";
import { saveListings } from "../save-listings";
import { affectedBookingsRefusal } from "./affected-bookings";
import { noHours } from "./hour-rules";
import { locateAddress } from "./locate-address";
import { changeOwnListing, type Store } from "./own-listing";
import { startDraft } from "./start-draft";
import { firstOpenStep, type ListingStep, listingSteps, newListingId, stepFields } from "./steps";
import { listingDrafts } from "./tables";
import { readTypedPoint } from "./typed-point";

const stepInput = z.object({
  id: z.string(),
  step: z.enum(listingSteps),
  point: optional(text(100)),
  language: languageInput,
});

type Input = RawInput<typeof stepInput> & TypedListing;

/** Saves one step: into the draft, or straight into a spot. Gives the step to go on with, if any. */
export async function saveListingStep(
  context: Store & PlacesContext,
  actor: Actor,
  input: Input,
): Promise<{ id: string; next?: ListingStep }> {
  userIdOf(actor);
  const { id, step, language } = parseInput(stepInput, input);
  const values = await readStep(context, actor, input);
  if (id === newListingId)
    return { id: await startDraft(context, actor, { answers: values }), next: firstOpenStep(values) };

  return changeOwnListing(context, actor, id, async (store, { spot, ownerId, answers: before }) => {
    if (spot) {
      const listings = [{ ...values, reference: spot.reference }];
      const { broken } = await saveListings(store, { ownerId, listings });
      if (broken.length > 0) throw await affectedBookingsRefusal(store, broken, language);
      return { id: spot.id };
    }
    const answers = { ...before, ...values };
    await store.db.update(listingDrafts).set({ answers }).where(eq(listingDrafts.id, id));
    // A finished draft goes back to its preview.
    return { id, next: firstOpenStep(answers) && listingSteps[listingSteps.indexOf(step) + 1] };
  });
}

async function readStep(context: PlacesContext, actor: Actor, input: Input): Promise<Partial<Listing>> {
  const { step, point, language } = parseInput(stepInput, input);
  if (input.opening_hours === noHours) throw new Refusal("invalid_input", "listing_no_days");
  // A form sends nothing for boxes that are not ticked, so an absent field is an empty one.
  const typedFields = stepFields[step].filter((field) => field !== "latitude" && field !== "longitude");
  const { values, problems } = checkListing(
    Object.fromEntries(typedFields.map((field) => [field, input[field]])),
  );
  const [problem] = problems;
  if (problem) {
    const { details } = problem;
    const label = typedFields.find((field) => field === details.field);
    if (label) details.params = { ...details.params, field: translator(language)(`listing.fields.${label}`) };
    throw problem;
  }
  if (step !== "address") return values;

  const pin = point ? readTypedPoint(point) : await locateAddress(context, actor, { ...values, language });
  if (!pin) throw new Refusal("invalid_input", "listing_point", { field: "point" });
  if (isRefusal(pin)) throw pin;
  return { ...values, ...checkListing({ latitude: pin.latitude, longitude: pin.longitude }).values };
}
