import { expect, onTestFinished, test, vi } from "vitest";
import { checkPhotos } from "@/cli/doctor/check-photos";
import { drawingPrefix } from "@/lib/listings/photos/shown-photos";
import { startStrictBucket } from "../support/strict-bucket";

async function faultsWith(settings) {
  const findings = await checkPhotos({ settings }, true);
  return findings.filter(({ level }) => level !== "ok").map(({ text, fix }) => `${text} ${fix}`);
}

test("a bucket whose CDN serves only public files is in order, and is left empty", async () => {
  const { settings, files } = await startStrictBucket();
  expect(await faultsWith(settings)).toEqual([]);
  expect(files.size).toBe(0);
});

test.each([
  [{ aclError: [400, "AccessControlListNotSupported"] }, /refuses a public-read ACL.*bucket's policy/],
  [{ anyError: [404, "NoSuchBucket"] }, /Create the bucket/],
  [{ anyError: [403, "InvalidAccessKeyId"] }, /does not know S3_ACCESS_KEY_ID/],
  [{ anyError: [403, "SignatureDoesNotMatch"] }, /S3_SECRET_ACCESS_KEY does not belong/],
  [{ anyError: [400, "AuthorizationHeaderMalformed"] }, /Set S3_REGION/],
])("a bucket with %j is told its cause", async (behaviour, cause) => {
  const { settings } = await startStrictBucket(behaviour);
  expect(await faultsWith(settings)).toEqual([expect.stringMatching(cause)]);
});

test("files that were stored without an ACL are named, with the command that opens them", async () => {
  const { settings, files } = await startStrictBucket();
  files.set(`${drawingPrefix}garage-1/320.webp`, {});
  expect(await faultsWith(settings)).toEqual([expect.stringMatching(/older ones.*setacl.*s3:\/\/photos/)]);
});

test("an endpoint that holds the bucket's name is corrected before anything is sent", async () => {
  const S3_ENDPOINT = "https://photos.ams3.digitaloceanspaces.com";
  expect(await faultsWith({ S3_ENDPOINT, S3_BUCKET: "photos" })).toEqual([
    "S3_ENDPOINT holds the bucket's name. Set it to https://ams3.digitaloceanspaces.com.",
  ]);
});

test("so is a machine on which an upload has nowhere to wait", async () => {
  const { settings } = await startStrictBucket();
  vi.stubEnv("TMPDIR", `${import.meta.dirname}/missing`);
  onTestFinished(() => vi.unstubAllEnvs());
  expect(await faultsWith(settings)).toEqual([expect.stringMatching(/ENOENT.*TMPDIR/)]);
});
