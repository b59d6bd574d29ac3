import { AwsClient } from "aws4fetch";
import type { PhotoSettings, PhotoStore } from "./photo-store";
import { photoHeaders } from "./photo-url";

const timeoutMs = 20_000;

/** Any S3-compatible store, addressed as `endpoint/bucket/name`. */
export function bucketStore(settings: PhotoSettings, { pageSize = 1000 } = {}): PhotoStore {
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
    throw new Error(`The photo bucket answered ${response.status} to ${method} ${target}: ${body}`);
  }

  return {
    async put(name, bytes) {
      await send("PUT", `/${name}`, { body: new Uint8Array(bytes), headers: photoHeaders });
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
