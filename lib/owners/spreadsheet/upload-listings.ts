import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import { and, eq, gt, isNotNull, lte } from "drizzle-orm";
import { z } from "zod";
import type { Actor } from "@/lib/core/actor";
import { userIdOf } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { hourMs } from "@/lib/core/brussels-time";
import type { Language } from "@/lib/core/language";
import type { PlacesContext } from "@/lib/places/gazetteer";
import type { Platform, Store } from "@/lib/platform/context";
import { randomId } from "@/lib/platform/ids-and-secrets";
import { limitRate } from "@/lib/platform/rate-limit";
import { asId } from "../own-spots";
import { requireDeclaration } from "../save-listings";
import { listingUploads } from "../tables";
import type { ImportInput } from "./import-listings";
import { importListings } from "./import-listings";
import type { ImportReport } from "./import-report";

type Context = Pick<Platform, "db" | "clock" | "settings"> & PlacesContext;

/** As many as she can check, and as a geocoder answers while she waits. */
export const maxUploadPins = 2000;
const keptHours = 24;

const uploadRate = { name: "listing-upload", limit: 30, windowSeconds: 600, shared: true };

const fileName = z
  .string()
  .transform((name) => name.replace(/\p{Cc}/gu, "").slice(0, 120))
  .catch("");

/** Previews an owner's own file, and keeps it with the pins that she is shown. Gives the upload's id. */
export async function uploadListings(
  context: Context,
  input: Pick<ImportInput, "actor" | "file" | "size" | "language"> & { name?: unknown },
): Promise<string> {
  const { actor, size, language } = input;
  const ownerId = userIdOf(actor);
  await limitRate(context, uploadRate, ownerId);
  const chunks: Uint8Array[] = [];
  async function* keeping() {
    for await (const chunk of input.file) {
      chunks.push(chunk);
      yield chunk;
    }
  }
  const options = { actor, size, language, maxPins: maxUploadPins };
  const report = await importListings(context, { ...options, file: keeping(), dryRun: true });
  const upload = {
    id: randomId(12),
    fileName: fileName.parse(input.name),
    file: report.counts.problems > 0 ? null : await promisify(gzip)(Buffer.concat(chunks)),
    report,
    createdAt: context.clock.now(),
  };
  await context.db
    .insert(listingUploads)
    .values({ ...upload, ownerId })
    .onConflictDoUpdate({ target: listingUploads.ownerId, set: upload });
  return upload.id;
}

interface UploadChoice {
  actor: Actor;
  id?: unknown;
}

const oldestKept = ({ clock }: Store) => new Date(clock.now().getTime() - keptHours * hourMs);

function isChosen(context: Store, { actor, id }: UploadChoice) {
  return and(
    eq(listingUploads.ownerId, userIdOf(actor)),
    eq(listingUploads.id, asId(id)),
    gt(listingUploads.createdAt, oldestKept(context)),
  );
}

/** Its preview, or what came of it once she confirmed. */
export async function viewUpload(
  context: Store,
  choice: UploadChoice,
): Promise<{ id: string; fileName: string; report: ImportReport } | undefined> {
  const { id, fileName, report } = listingUploads;
  const [upload] = await context.db
    .select({ id, fileName, report })
    .from(listingUploads)
    .where(isChosen(context, choice));
  return upload;
}

/** Saves the file with the very pins of its preview, once. It publishes only with her declaration. */
export async function confirmUpload(
  context: Context,
  input: UploadChoice & {
    language: Language;
    pins_checked?: unknown;
    publish?: unknown;
    declaration?: unknown;
  },
): Promise<void> {
  const { actor, language } = input;
  const [upload] = await context.db.select().from(listingUploads).where(isChosen(context, input));
  if (!upload) throw new AppError("invalid_input", "listing_upload_gone");
  if (!upload.file) return;
  const { pins } = upload.report;
  if (pins.length > 0 && !input.pins_checked)
    throw new AppError("invalid_input", "listing_pins_unchecked", { field: "pins_checked" });
  const publish = Boolean(input.publish);
  if (publish) requireDeclaration(input.declaration);

  const file = [await promisify(gunzip)(upload.file)];
  const report = await importListings(context, { actor, file, language, pins, publish, declared: publish });
  await context.db
    .update(listingUploads)
    .set({ file: null, report })
    // Of two confirmations at once, the second finds nothing left to change.
    .where(and(isChosen(context, input), isNotNull(listingUploads.file)));
}

export async function eraseOldUploads(context: Store): Promise<void> {
  await context.db.delete(listingUploads).where(lte(listingUploads.createdAt, oldestKept(context)));
}
