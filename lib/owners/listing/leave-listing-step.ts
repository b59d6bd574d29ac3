import { eq } from "drizzle-orm";
import { z } from "zod";
import type { Actor } from "@/lib/core/actor";
import { isAppError } from "@/lib/core/app-error";
import { parseInput, text } from "@/lib/core/input";
import { checkListing } from "@/lib/listings/check-listing";
import type { PlacesContext } from "@/lib/places/resolve-place";
import type { Store } from "@/lib/platform/context";
import { changeOwnListing, findOwnListing } from "./own-listing";
import { type StepInput, saveListingStep, stepInput } from "./save-listing-step";
import { startDraft } from "./start-draft";
import { choiceFields, isStepAnswered, newListingId, type StepValues, stepFields } from "./steps";
import { listingDrafts } from "./tables";

/** Far more than any field allows, so that a text which is too long is kept for her to shorten. */
const typedText = text(20_000).optional();

/**
 * Keeps what she typed in a step that she leaves, right or wrong. The step stays open, so that none of
 * it is published unchecked. One that she had finished before is saved as usual if it can be.
 */
export async function leaveListingStep(
  context: Store & PlacesContext,
  actor: Actor,
  input: StepInput,
): Promise<void> {
  const { id, step } = parseInput(stepInput, input);
  const typed = readTyped(input);
  if (id === newListingId) {
    if (Object.values(typed).some(Boolean))
      await startDraft(context, actor, { answers: {}, unfinished: { [step]: typed } });
    return;
  }
  const { answers, spot } = await findOwnListing(context, actor, id);
  if (isStepAnswered(answers, step)) {
    try {
      return void (await saveListingStep(context, actor, input));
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

function readTyped(input: StepInput): StepValues {
  const { step, point } = parseInput(stepInput, input);
  const fields = stepFields[step];
  const choices = choiceFields.filter((field) => fields.includes(field));
  const texts = fields.filter((field) => !choices.some((choice) => choice === field));
  return {
    ...parseInput(z.object(Object.fromEntries(texts.map((field) => [field, typedText]))), input),
    ...checkListing(Object.fromEntries(choices.map((field) => [field, input[field]]))).values,
    point,
  };
}
