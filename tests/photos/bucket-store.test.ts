import { afterAll, beforeAll, expect, test } from "vitest";
import { bucketStore } from "@/lib/listings/photos/bucket-store";
import { createPhotoStore } from "@/lib/listings/photos/photo-store";
import { publishDrawings } from "@/lib/listings/photos/serve-photos";
import { describeWith } from "../support/describe-with";
import { startSeaweed } from "../support/seaweed";
import { startStrictBucket } from "../support/strict-bucket";

test("a stored file is public, so that a CDN in front of the bucket serves it", async () => {
  const { settings } = await startStrictBucket();
  await createPhotoStore(settings).put("one/320.webp", Buffer.from("pixels"));
  expect(await (await fetch(`${settings.PHOTO_CDN_URL}/one/320.webp`)).text()).toBe("pixels");
});

test.each([
  [400, "AccessControlListNotSupported"],
  [403, "AccessDenied"],
  [501, "NotImplemented"],
])("a bucket that answers %i %s to an ACL is offered one only once", async (...aclError) => {
  const { settings, files, puts } = await startStrictBucket({ aclError });
  const photos = createPhotoStore(settings);
  for (const name of ["one/320.webp", "two/320.webp"]) await photos.put(name, Buffer.from("pixels"));
  expect([files.size, puts]).toEqual([2, ["public-read", undefined, undefined]]);
});

test("an outage is not taken for a refusal of the ACL", async () => {
  const { settings, files } = await startStrictBucket({ aclError: [503, "SlowDown"] });
  await expect(createPhotoStore(settings).put("one/320.webp", Buffer.from("x"))).rejects.toThrow("503");
  expect(files.size).toBe(0);
});

describeWith("SeaweedFS", "a bucket", () => {
  const slow = { timeout: 90_000 };
  let seaweed: Awaited<ReturnType<typeof startSeaweed>>;
  beforeAll(async () => {
    seaweed = await startSeaweed();
  }, slow.timeout);
  afterAll(() => seaweed?.stop());

  test("puts, gets and deletes", slow, async () => {
    const photos = createPhotoStore(seaweed.settings);
    await photos.put("one/320.webp", Buffer.from("pixels"));
    expect(String(await photos.get("one/320.webp"))).toBe("pixels");
    await photos.delete("one/320.webp");
    await photos.delete("one/320.webp");
    expect(await photos.get("one/320.webp")).toBeUndefined();
  });

  test("lists past the first page", slow, async () => {
    const photos = bucketStore(seaweed.settings, { pageSize: 5 });
    const names = Array.from({ length: 13 }, (_, index) => `many-${index}/320.webp`);
    for (const name of names) await photos.put(name, Buffer.from("x"));
    expect((await photos.list("many-")).sort()).toEqual(names.sort());
  });

  test("a wrong secret is an error, not a missing photo", slow, async () => {
    const photos = createPhotoStore({ ...seaweed.settings, S3_SECRET_ACCESS_KEY: "wrong" });
    await expect(photos.get("one/320.webp")).rejects.toThrow("403");
  });

  test("publishing drawings goes on where it stopped, and only behind a CDN", slow, async () => {
    const photos = createPhotoStore(seaweed.settings);
    await publishDrawings({ photos, settings: seaweed.settings }, { maxFiles: 2 });
    expect(await photos.list("drawn-")).toEqual([]);
    const settings = { ...seaweed.settings, PHOTO_CDN_URL: "https://cdn.oprit.test" };
    await publishDrawings({ photos, settings }, { maxFiles: 2 });
    await publishDrawings({ photos, settings }, { maxFiles: 2 });
    expect(await photos.list("drawn-")).toHaveLength(4);
  });
});
