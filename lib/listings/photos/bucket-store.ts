import { AwsClient } from "aws4fetch";
import type { PhotoSettings, PhotoStore } from "./photo-store";
import { photoHeaders } from "./photo-url";

const timeoutMs = 20_000;

/** S3 answers 400 where ACLs are off and 403 where public ones are blocked. Other stores answer 501. */
const aclErrors = [400, 403, 501];

class BucketError extends Error {
  readonly status: number;
  constructor(status: number, request: string, body: Buffer) {
    super(`The photo bucket answered ${status} to ${request}: ${body}`);
    this.status = status;
  }
}

interface BucketStore extends PhotoStore {
  /** Whether a file could be stored only without a public-read ACL. */
  refusesAcl(): boolean;
}

/** Any S3-compatible store, addressed as `endpoint/bucket/name`. */
export function bucketStore(settings: PhotoSettings, { pageSize = 1000 } = {}): BucketStore {
  const { S3_ENDPOINT, S3_BUCKET, S3_ACCESS_KEY_ID: accessKeyId, S3_SECRET_ACCESS_KEY: secret } = settings;
  if (!S3_ENDPOINT || !accessKeyId || !secret) {
    throw new Error("With S3_BUCKET, also set S3_ENDPOINT, S3_ACCESS_KEY_ID and S3_SECRET_ACCESS_KEY.");
  }
  const region = settings.S3_REGION ?? "us-east-1";
  const client = new AwsClient({ accessKeyId, secretAccessKey: secret, region, service: "s3" });

  async function send(method: string, target: string, init: RequestInit = {}) {
    const { url, headers } = await client.sign(`${S3_ENDPOINT}/${S3_BUCKET}${target}`, { method, ...init });
    // The body goes as bytes: inside a signed Request it may become a stream, whose length S3 misses.
    const response = await fetch(url, { ...init, method, headers, signal: AbortSignal.timeout(timeoutMs) });
    const body = Buffer.from(await response.arrayBuffer());
    if (response.ok) return body;
    if (response.status === 404 && body.includes("NoSuchKey")) return undefined;
    throw new BucketError(response.status, `${method} ${target}`, body);
  }

  let refusesAcl = false;
  return {
    refusesAcl: () => refusesAcl,
    async put(name, bytes) {
      const putWith = (headers: Record<string, string>) =>
        send("PUT", `/${name}`, { body: new Uint8Array(bytes), headers: { ...photoHeaders, ...headers } });
      try {
        // Without this, a file in DigitalOcean Spaces is private, also to its CDN.
        await putWith(refusesAcl ? {} : { "x-amz-acl": "public-read" });
      } catch (error) {
        if (refusesAcl || !(error instanceof BucketError && aclErrors.includes(error.status))) throw error;
        await putWith({});
        refusesAcl = true;
      }
    },
    get: (name) => send("GET", `/${name}`),
    async delete(name) {
      await send("DELETE", `/${name}`);
    },
    async list(prefix) {
      const names: string[] = [];
      for (;;) {
        const query = new URLSearchParams({
          "list-type": "2",
          "max-keys": String(pageSize),
          prefix,
          "start-after": names.at(-1) ?? "",
        });
        const page = String(await send("GET", `?${query}`));
        // Our names hold no character that XML escapes.
        names.push(...(page.match(/(?<=<Key>)[^<]+/g) ?? []));
        if (!page.includes("<IsTruncated>true")) return names;
      }
    },
  };
}
