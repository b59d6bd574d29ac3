import { gunzipSync } from "node:zlib";
import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { languages } from "@/lib/core/language";
import { spotSecrets, spots } from "@/lib/listings/tables";
import { listingTemplate } from "@/lib/owners/spreadsheet/export-listings";
import { importListings } from "@/lib/owners/spreadsheet/import-listings";
import { eraseOldUploads, viewUpload } from "@/lib/owners/spreadsheet/upload-listings";
import { listingUploads } from "@/lib/owners/tables";
import { userActor, visitor } from "../support/actors";
import { suiteContext } from "../support/context";
import { exportAccount } from "../support/streamed";
import { bytesOf, sheet, upload } from "./support";

const context = suiteContext();

const savedBy = ({ userId }) =>
  context.db
    .select({ status: spots.status, declaredAt: spotSecrets.declaredAt })
    .from(spots)
    .innerJoin(spotSecrets, eq(spotSecrets.spotId, spots.id))
    .where(eq(spots.ownerId, userId));

test("an upload saves only once confirmed, and publishes only with her declaration", async () => {
  const actor = await userActor(context);
  const { report, confirm } = await upload(context, actor, sheet({}));
  expect(report).toMatchObject({ saved: false, counts: { created: 1 } });
  await expect(confirm({ publish: "on" })).rejects.toThrow("listing_declaration");
  expect(await savedBy(actor)).toEqual([]);

  await confirm();
  expect(await savedBy(actor)).toEqual([{ status: "draft", declaredAt: null }]);
  await (await upload(context, actor, sheet({}))).confirm({ publish: "on", declaration: "on" });
  expect(await savedBy(actor)).toEqual([{ status: "published", declaredAt: context.clock.now() }]);
});

test("confirming again keeps the first outcome, and the file is gone", async () => {
  const { id, confirm } = await upload(context, await userActor(context), sheet({}));
  await confirm();
  expect(await confirm()).toMatchObject({ saved: true, counts: { created: 1 } });
  expect(await context.db.select().from(listingUploads).where(eq(listingUploads.id, id))).toMatchObject([
    { file: null },
  ]);
});

test("an upload is in her export while it waits, and keeps no access code once it is saved or refused", async () => {
  const actor = await userActor(context);
  const kept = async () => (await exportAccount(context, { actor })).as_owner.last_spreadsheet;
  expect(await kept()).toBeNull();
  await (await upload(context, actor, sheet({ access_code: "SECRET-1" }))).confirm();
  const content = sheet({ access_code: "SECRET-2" });
  const { confirm } = await upload(context, actor, content, { name: "boxes.csv" });
  const waiting = await kept();
  expect(waiting.file_name).toBe("boxes.csv");
  expect(gunzipSync(Buffer.from(waiting.file_gzip_base64, "base64")).toString()).toBe(content);

  await confirm();
  const saved = await kept();
  await upload(context, actor, sheet({ access_code: "SECRET-3" }, { reference: "G-2", day_price: "" }));
  for (const done of [saved, await kept()]) {
    expect(done).toMatchObject({ file_gzip_base64: null, report: { counts: { changed: 1 } } });
    expect(JSON.stringify(done)).not.toContain("SECRET");
  }
});

test("a file undoes a change made since its preview only after a new preview", async () => {
  const actor = await userActor(context);
  const save = (row) => importListings(context, { actor, file: [Buffer.from(sheet(row))] });
  await save({ access_code: "OLD" });
  const { id, confirm } = await upload(context, actor, sheet({ access_code: "OLD", day_price: "9" }));
  context.clock.advance({ hours: 1 });
  await save({ access_code: "NEW" });

  await expect(confirm()).rejects.toThrow("listing_upload_outdated");
  expect((await viewUpload(context, { actor, id })).report.changed[0].values).toMatchObject([
    { field: "day_price" },
    { field: "access_code", before: "NEW", after: "OLD" },
  ]);
  expect(await confirm()).toMatchObject({ saved: true, counts: { changed: 1 } });
});

test("a preview ends with the next one, or after a day", async () => {
  const actor = await userActor(context);
  const first = await upload(context, actor, sheet({}));
  const second = await upload(context, actor, sheet({ reference: "G-2" }));
  await expect(first.confirm()).rejects.toThrow("listing_upload_gone");
  const isKept = async () => {
    await eraseOldUploads(context);
    return (await context.db.$count(listingUploads, eq(listingUploads.id, second.id))) === 1;
  };
  context.clock.advance({ hours: 23 });
  expect(await isKept()).toBe(true);
  context.clock.advance({ hours: 1 });
  await expect(second.confirm()).rejects.toThrow("listing_upload_gone");
  expect(await isKept()).toBe(false);
});

test("a visitor cannot upload, and nobody can see or confirm another's upload, or send one for her", async () => {
  await expect(upload(context, visitor, sheet({}))).rejects.toThrow("forbidden");
  const [actor, other] = [await userActor(context), await userActor(context)];
  const { id, confirm } = await upload(context, actor, sheet({}), { owner: other.email });
  expect(await viewUpload(context, { actor: other, id })).toBeUndefined();
  await expect(confirm({ actor: other })).rejects.toThrow("listing_upload_gone");
  await confirm({ owner: other.email });
  expect(await savedBy(other)).toEqual([]);
});

test("a report keeps whatever characters the file held", async () => {
  const actor = await userActor(context);
  const { report } = await upload(context, actor, sheet({ "a\0b": "" }), { name: "a\0.csv" });
  expect(report.ignoredColumns).toEqual(["a\0b"]);
});

test.each([...languages.map((language) => [language, "belgian"]), ["fr", "xlsx"]])(
  "the template imports as it is, in %s, as %s",
  async (language, format) => {
    const { report } = await upload(
      context,
      await userActor(context),
      await bytesOf(listingTemplate(language, format)),
    );
    expect(report).toMatchObject({ problems: [], ignoredColumns: [], counts: { created: 1 } });
  },
);
