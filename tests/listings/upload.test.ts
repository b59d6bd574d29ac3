import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { languages } from "@/lib/core/language";
import { spotSecrets, spots } from "@/lib/listings/tables";
import { listingTemplate } from "@/lib/owners/spreadsheet/export-listings";
import { uploadListings } from "@/lib/owners/spreadsheet/import-listings";
import { userActor, visitor } from "../support/actors";
import { suiteContext } from "../support/context";
import { bytesOf, sheet } from "./support";

const context = suiteContext();

const upload = (actor, content, options = {}) =>
  uploadListings(context, { actor, file: [Buffer.from(content)], ...options });

const savedBy = ({ userId }) =>
  context.db
    .select({ status: spots.status, declaredAt: spotSecrets.declaredAt })
    .from(spots)
    .innerJoin(spotSecrets, eq(spotSecrets.spotId, spots.id))
    .where(eq(spots.ownerId, userId));

test("an upload saves only once confirmed, and publishes only with her declaration", async () => {
  const actor = await userActor(context);
  expect(await upload(actor, sheet({}))).toMatchObject({ saved: false, counts: { created: 1 } });
  const publish = { confirm: "true", publish: "true", declaration: "false" };
  await expect(upload(actor, sheet({}), publish)).rejects.toThrow("listing_declaration");
  expect(await savedBy(actor)).toEqual([]);

  await upload(actor, sheet({}), { confirm: "true" });
  expect(await savedBy(actor)).toEqual([{ status: "draft", declaredAt: null }]);
  await upload(actor, sheet({}), { ...publish, declaration: "true" });
  expect(await savedBy(actor)).toEqual([{ status: "published", declaredAt: context.clock.now() }]);
});

test("a visitor cannot upload, and nobody can for another owner", async () => {
  await expect(upload(visitor, sheet({}))).rejects.toThrow("forbidden");
  const [actor, other] = [await userActor(context), await userActor(context)];
  await upload(actor, sheet({}), { confirm: "true", owner: other.email });
  expect(await savedBy(other)).toEqual([]);
});

test.each([...languages.map((language) => [language, "belgian"]), ["fr", "xlsx"]])(
  "the template imports as it is, in %s, as %s",
  async (language, format) => {
    const report = await upload(await userActor(context), await bytesOf(listingTemplate(language, format)));
    expect(report).toMatchObject({ problems: [], ignoredColumns: [], counts: { created: 1 } });
  },
);
