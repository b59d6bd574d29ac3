import { bucketStore } from "@/lib/listings/photos/bucket-store";
import { createPhotoStore, type PhotoStore } from "@/lib/listings/photos/photo-store";
import { photoName } from "@/lib/listings/photos/photo-url";
import { resizePhoto } from "@/lib/listings/photos/resize-photo";
import { drawingPrefix } from "@/lib/listings/photos/shown-photos";
import { randomId } from "@/lib/platform/ids-and-secrets";
import { visit } from "./check-services";
import { type DoctorContext, type Finding, fault, ok, orFault, warning } from "./finding";

const onePixel = Buffer.from("R0lGODlhAQABAIAAAP///wAAACwAAAAAAQABAAACAkQBADs=", "base64");

/** By the code in the bucket's answer. */
const bucketFixes: [RegExp, string][] = [
  [/NoSuchBucket/, "Create the bucket, or correct S3_BUCKET. S3_ENDPOINT must be that of its region."],
  [/InvalidAccessKeyId/, "The store does not know S3_ACCESS_KEY_ID."],
  [/SignatureDoesNotMatch/, "S3_SECRET_ACCESS_KEY does not belong to S3_ACCESS_KEY_ID."],
  [/AuthorizationHeaderMalformed|Redirect/, "Set S3_REGION and S3_ENDPOINT to the bucket's region."],
  [/RequestTimeTooSkewed/, "Set this machine's clock."],
  [/AccessDenied/, "Let this key put, get, list and delete in the bucket."],
];

const fixForBucket = (reason: string) =>
  bucketFixes.find(([code]) => code.test(reason))?.[1] ??
  "Check S3_*: this machine must reach S3_ENDPOINT, and the bucket must exist there.";

export async function checkPhotos(context: DoctorContext, isProduction: boolean): Promise<Finding[]> {
  const stored = context.settings.S3_BUCKET ? checkBucket(context) : checkDisk(context, isProduction);
  return (await Promise.all([stored, checkDecoder()])).flat();
}

function checkDecoder(): Promise<Finding[]> {
  const fix = "Let this user write to TMPDIR and start processes, and install Oprit on this very platform.";
  return orFault(fix, () => resizePhoto(onePixel, [320]).then(() => []));
}

function checkDisk({ settings }: DoctorContext, isProduction: boolean): Promise<Finding[]> {
  const { PHOTO_CDN_URL, dataDir } = settings;
  const text = `On this machine, in ${dataDir}.`;
  return orFault(`Let this user write to ${dataDir}.`, () =>
    withTrialFile(createPhotoStore(settings), async (name) => [
      isProduction ? warning(text, "Keep that directory, or set S3_* for several machines.") : ok(text),
      ...(PHOTO_CDN_URL ? await checkCdn(`${PHOTO_CDN_URL}/${name}`) : []),
    ]),
  );
}

async function checkBucket({ settings }: DoctorContext): Promise<Finding[]> {
  const { S3_ENDPOINT = "", S3_BUCKET, PHOTO_CDN_URL } = settings;
  // DigitalOcean shows the bucket's own address under the name "origin endpoint".
  if (S3_ENDPOINT.includes(`//${S3_BUCKET}.`) && /\.(digitaloceanspaces|amazonaws)\.com/.test(S3_ENDPOINT)) {
    const endpoint = S3_ENDPOINT.replace(`//${S3_BUCKET}.`, "//");
    return [fault("S3_ENDPOINT holds the bucket's name.", `Set it to ${endpoint}.`)];
  }
  return orFault(fixForBucket, async () => {
    const bucket = bucketStore(settings);
    return withTrialFile(bucket, async (name) => {
      const works = ok("The bucket stores, lists and deletes.");
      if (!PHOTO_CDN_URL) return [works];
      const cdn = await checkCdn(`${PHOTO_CDN_URL}/${name}`, bucket.refusesAcl() ? privateBucket : undefined);
      const [older] = cdn[0]?.level === "ok" ? await bucket.list(drawingPrefix) : [];
      if (!older || (await visit(`${PHOTO_CDN_URL}/${older}`)).status !== 403) return [works, ...cdn];
      const fix = `Make them public: s3cmd setacl --acl-public --recursive s3://${S3_BUCKET}`;
      return [
        works,
        fault("The CDN serves a new file, but answers 403 for older ones, which are private.", fix),
      ];
    });
  });
}

/** Stores a small file, reads it back, hands it to `check` and removes it. */
async function withTrialFile(store: PhotoStore, check: (name: string) => Promise<Finding[]>) {
  const name = photoName(`doctor-${randomId(8)}`, 320);
  await store.put(name, Buffer.from(name));
  try {
    if (!(await store.get(name)) || !(await store.list(name)).includes(name))
      throw new Error("A stored file did not come back.");
    return await check(name);
  } finally {
    await store.delete(name);
  }
}

const privateBucket = fault(
  "The CDN answers 403: the bucket refuses a public-read ACL, so its files are private.",
  "Let the CDN read them through the bucket's policy, or let this key set ACLs.",
);

const closedCdn = fault(
  "The CDN answers 403 for a public file.",
  "Check that PHOTO_CDN_URL is the CDN of these photos, and that it admits anyone.",
);

function checkCdn(url: string, forbidden = closedCdn): Promise<Finding[]> {
  const fix = "PHOTO_CDN_URL must serve the bucket, or PUBLIC_URL/photos of a running server.";
  return orFault(fix, async () => {
    const { status, headers } = await visit(url);
    if (status === 200) return [ok("The CDN serves a new file.")];
    if (status === 403) return [forbidden];
    const target = headers.get("location");
    return target
      ? [fault(`The CDN redirects to ${target}.`, "Set PHOTO_CDN_URL to the address that serves the files.")]
      : [fault(`The CDN answers ${status}.`, fix)];
  });
}
