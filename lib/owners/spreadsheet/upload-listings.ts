import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import { and, eq, gt, isNotNull, lte } from "drizzle-orm";
import { z } from "zod";
import type { Actor } from "@/lib/core/actor";
import { userIdOf } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { hourMs } from "@/lib/core/brussels-time";
import type { Language } from "@/lib/core/language";
import { spots } from "@/lib/listings/tables";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { randomId } from "@/lib/platform/ids-and-secrets";
import { limitRate } from "@/lib/platform/rate-limit";
import { asId } from "../own-spots";
import { type DetailsInput, requireOwnerDetails } from "../owner-details";
import { requireDeclaration } from "../save-listings";
import { listingUploads } from "../tables";
import type { ImportInput } from "./import-listings";
import { importListings } from "./import-listings";
import type { ImportReport } from "./import-report";
import type { PlacingContext } from "./place-rows";

/** As many as she can check. */
export const maxUploadPins = 2000;
/** A proxy commonly gives up after a minute. */
const pinLimits = { maxPins: maxUploadPins, maxSeconds: 25 };
const keptHours = 24;

const uploadRate = { name: "listing-upload", limit: 30, windowSeconds: 600, shared: true };

const fileName = z
  .string()
  .transform((name) => name.replace(/\p{Cc}/gu, "").slice(0, 120))
  .catch("");

/** Previews an owner's own file, and keeps it with the pins that she is shown. Gives the upload's id. */
export async function uploadListings(
  context: PlacingContext,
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
  const options = { actor, size, language, pinLimits };
  const report = await importListings(context, { ...options, file: keeping(), dryRun: true });
  const upload = {
    id: randomId(12),
    fileName: fileName.parse(input.name),
    ...(report.counts.problems > 0
      ? finished(report)
      : { file: await promisify(gzip)(Buffer.concat(chunks)), report }),
    createdAt: context.clock.now(),
  };
  await context.db
    .insert(listingUploads)
    .values({ ...upload, ownerId })
    .onConflictDoUpdate({ target: listingUploads.ownerId, set: upload });
  return upload.id;
}

/** With nothing left to confirm, the file and the changed values go: both hold access codes. */
const finished = (report: ImportReport) => ({ file: null, report: { ...report, changed: [] } });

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

/**
 * Saves the file with the very pins of its preview, once. It publishes only with her declaration, name and
 * phone. If she has changed a spot since, the file might undo that unseen, so she gets a new preview instead.
 */
export async function confirmUpload(
  context: PlacingContext,
  input: UploadChoice &
    DetailsInput & {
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
  if (publish) {
    requireDeclaration(input.declaration);
    await requireOwnerDetails(context, input);
  }

  const { db, clock } = context;
  const sameFile = { actor, language, pins, file: [await promisify(gunzip)(upload.file)] };
  const keep = (outcome: Partial<typeof upload>) =>
    db
      .update(listingUploads)
      .set(outcome)
      // Of two confirmations at once, the second finds nothing left to change.
      .where(and(isChosen(context, input), isNotNull(listingUploads.file)));

  const changedSince = and(eq(spots.ownerId, upload.ownerId), gt(spots.updatedAt, upload.createdAt));
  if ((await db.$count(spots, changedSince)) > 0) {
    const createdAt = clock.now();
    const report = await importListings(context, { ...sameFile, dryRun: true });
    await keep(report.counts.problems > 0 ? finished(report) : { report, createdAt });
    throw new AppError("invalid_input", "listing_upload_outdated");
  }
  await keep(finished(await importListings(context, { ...sameFile, publish, declared: publish })));
}

/** For the export of her account. */
export async function exportUpload(db: Database, ownerId: string) {
  const [upload] = await db.select().from(listingUploads).where(eq(listingUploads.ownerId, ownerId));
  if (!upload) return null;
  const { fileName, file, report, createdAt } = upload;
  return {
    file_name: fileName,
    previewed_at: createdAt,
    file_gzip_base64: file?.toString("base64") ?? null,
    report,
  };
}

export async function eraseOldUploads(context: Store): Promise<void> {
  await context.db.delete(listingUploads).where(lte(listingUploads.createdAt, oldestKept(context)));
}
