import { z } from "zod";
import { type Actor, userIdOf } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { languageInput, optional, parseInput, type RawInput } from "@/lib/core/input";
import type { Platform } from "@/lib/platform/context";
import { limitRate } from "@/lib/platform/rate-limit";
import { type ImportInput, importListings } from "./import-listings";
import type { ImportReport } from "./import-report";

const uploadRate = { name: "listing-upload", limit: 30, windowSeconds: 600, shared: true };

const flag = optional(z.stringbool());
const uploadInput = z.object({
  confirm: flag,
  publish: flag,
  declaration: flag,
  language: optional(languageInput),
});

/** An owner's own import. It is a preview until she confirms, and publishes only with her declaration. */
export async function uploadListings(
  context: Pick<Platform, "db" | "clock" | "settings">,
  input: RawInput<typeof uploadInput> & Pick<ImportInput, "file" | "size"> & { actor: Actor },
): Promise<ImportReport> {
  const { actor, file, size } = input;
  await limitRate(context, uploadRate, userIdOf(actor));
  const { confirm, publish, declaration, language } = parseInput(uploadInput, input);
  if (publish && !declaration)
    throw new AppError("invalid_input", "listing_declaration", { field: "declaration" });
  return importListings(context, {
    actor,
    file,
    size,
    language,
    publish,
    declared: publish,
    dryRun: !confirm,
  });
}
