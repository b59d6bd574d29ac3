import { eq } from "drizzle-orm";
import { z } from "zod";
import type { Actor } from "@/lib/core/actor";
import { userIdOf } from "@/lib/core/actor";
import { AppError, isAppError } from "@/lib/core/app-error";
import type { RawInput } from "@/lib/core/input";
import { isAbsent, languageInput, optional, parseInput, text } from "@/lib/core/input";
import type { Listing, TypedListing } from "@/lib/listings/listing";
import { checkListing } from "@/lib/listings/listing";
import type { PlacesContext } from "@/lib/places/gazetteer";
import type { Store } from "@/lib/platform/context";
import { translator } from "@/lib/platform/translator";
import { brokenBookingsError } from "../broken-bookings";
import { saveListings } from "../save-listings";
import { listingDrafts } from "../tables";
import { choosePin } from "./choose-pin";
import { startDraft } from "./drafts";
import { noHours } from "./hour-rules";
import { changeOwnListing, findOwnListing } from "./own-listing";
import type { ListingStep, StepValues } from "./steps";
import { choiceFields, firstOpenStep, isStepAnswered, listingSteps, newListingId, stepFields } from "./steps";

const stepInput = z.object({
  id: z.string(),
  step: z.enum(listingSteps),
  point: optional(text(100)),
  /** The pin that the form showed as Oprit's own. */
  suggested_point: optional(text(100)),
  pin_kept: z.unknown().optional(),
  by_month: optional(z.enum(["yes", "no"])),
  language: languageInput,
});

type StepInput = RawInput<typeof stepInput> & TypedListing;

/** Saves one step: into the draft, or straight into a spot. Gives the step to go on with, if any. */
export async function saveListingStep(
  context: Store & PlacesContext,
  { actor, ...input }: { actor: Actor } & StepInput,
): Promise<{ id: string; next?: ListingStep }> {
  const ownerId = userIdOf(actor);
  const { id, step, language } = parseInput(stepInput, input);
  const values = await readStep(context, actor, input);
  if (id === newListingId)
    return {
      id: await startDraft(context, ownerId, { answers: values }),
      next: firstOpenStep({ answers: values }),
    };

  return changeOwnListing(context, actor, id, async (store, listing) => {
    const { spot } = listing;
    if (spot) {
      const listings = [{ ...values, reference: spot.reference }];
      const { broken } = await saveListings(store, { ownerId, listings });
      if (broken.length > 0) throw await brokenBookingsError(store, broken, language);
      return { id: spot.id };
    }
    const answers = { ...listing.answers, ...values };
    const unfinished = { ...listing.unfinished, [step]: undefined };
    await store.db.update(listingDrafts).set({ answers, unfinished }).where(eq(listingDrafts.id, id));
    // A finished draft goes back to its preview.
    return {
      id,
      next: firstOpenStep({ answers, unfinished }) && listingSteps[listingSteps.indexOf(step) + 1],
    };
  });
}

/**
 * Keeps what she typed in a step that she leaves, right or wrong. The step stays open, so that none of
 * it is published unchecked. One that she had finished before is saved as usual if it can be.
 */
export async function leaveListingStep(
  context: Store & PlacesContext,
  { actor, ...input }: { actor: Actor } & StepInput,
): Promise<void> {
  const { id, step } = parseInput(stepInput, input);
  const typed = readTyped(input);
  if (id === newListingId) {
    if (Object.values(typed).some(Boolean))
      await startDraft(context, userIdOf(actor), { answers: {}, unfinished: { [step]: typed } });
    return;
  }
  const { answers, spot } = await findOwnListing(context, actor, id);
  if (isStepAnswered(answers, step)) {
    try {
      return void (await saveListingStep(context, { ...input, actor }));
    } catch (error) {
      if (spot || !isAppError(error)) throw error;
    }
  }
  await changeOwnListing(context, actor, id, async ({ db }, { unfinished }) => {
    await db
      .update(listingDrafts)
      .set({ unfinished: { ...unfinished, [step]: typed } })
      .where(eq(listingDrafts.id, id));
  });
}

async function readStep(
  context: Store & PlacesContext,
  actor: Actor,
  input: StepInput,
): Promise<Partial<Listing>> {
  const { id, step, point, suggested_point, pin_kept, language } = parseInput(stepInput, input);
  if (input.opening_hours === noHours) throw new AppError("invalid_input", "listing_no_days");
  if (input.by_month === "yes" && isAbsent(input.month_price))
    throw new AppError("invalid_input", "listing_month_price", { field: "month_price" });
  // A form sends nothing for boxes that are not ticked, so an absent field is an empty one.
  const typedFields = stepFields[step].filter((field) => field !== "latitude" && field !== "longitude");
  const { values, problems } = checkListing(
    Object.fromEntries(typedFields.map((field) => [field, asChosen(input)[field]])),
  );
  const [problem] = problems;
  if (problem) {
    const { details } = problem;
    const label = typedFields.find((field) => field === details.field);
    if (label) details.params = { ...details.params, field: translator(language)(`listing.fields.${label}`) };
    throw problem;
  }
  if (step !== "address") return values;

  const listing = id === newListingId ? undefined : await findOwnListing(context, actor, id);
  const pin = await choosePin(context, actor, {
    listing,
    address: values,
    point,
    isSuggested: point === suggested_point,
    isPinKept: Boolean(pin_kept),
    language,
  });
  return { ...values, ...checkListing({ latitude: pin.latitude, longitude: pin.longitude }).values };
}

/** The month price's field is hidden, but still sent, once she chooses not to let by the month. */
const asChosen = (input: StepInput): StepInput =>
  input.by_month === "no" ? { ...input, month_price: "" } : input;

/** Far more than any field allows, so that a text which is too long is kept for her to shorten. */
const typedText = text(20_000).optional();

function readTyped(input: StepInput): StepValues {
  const { step, point, suggested_point } = parseInput(stepInput, input);
  const fields = stepFields[step];
  const choices = choiceFields.filter((field) => fields.includes(field));
  const texts = fields.filter((field) => !choices.some((choice) => choice === field));
  return {
    ...parseInput(z.object(Object.fromEntries(texts.map((field) => [field, typedText]))), asChosen(input)),
    ...checkListing(Object.fromEntries(choices.map((field) => [field, input[field]]))).values,
    // Oprit's own pin is found again, for the address as she leaves it.
    point: point === suggested_point ? undefined : point,
  };
}
