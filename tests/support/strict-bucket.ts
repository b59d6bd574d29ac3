import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/**
 * A bucket with a CDN that, as on DigitalOcean Spaces, serves only files with a public-read ACL.
 * `aclError` and `anyError` are a status and an S3 error code, for a request with an ACL and for any.
 */
export async function startStrictBucket({ aclError = undefined, anyError = undefined } = {}) {
  const files = new Map();
  const puts = [];
  async function answer(request) {
    const { pathname, searchParams } = new URL(request.url, "http://localhost");
    const [, area, name] = /^\/(\w+)\/?(.*)/.exec(pathname);
    const [acl, body] = [request.headers["x-amz-acl"], await buffer(request)];
    if (area === "cdn") return files.get(name)?.acl === "public-read" ? [200, files.get(name).body] : [403];
    if (request.method === "PUT") puts.push(acl);
    const [status, code] = anyError ?? (acl && aclError) ?? [];
    if (code) return [status, `<Error><Code>${code}</Code></Error>`];
    if (request.method === "PUT") files.set(name, { acl, body });
    if (request.method === "DELETE") files.delete(name);
    if (name) return [200, files.get(name)?.body];
    const listed = [...files.keys()].filter((key) => key.startsWith(searchParams.get("prefix")));
    return [200, listed.map((key) => `<Key>${key}</Key>`).join("")];
  }
  const server = createServer(async (request, response) => {
    const [status, body] = await answer(request);
    response.writeHead(status).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  const keys = { S3_ACCESS_KEY_ID: "key", S3_SECRET_ACCESS_KEY: "secret" };
  return {
    files,
    /** The ACL of each attempt to store a file. */
    puts,
    settings: { ...keys, S3_ENDPOINT: url, S3_BUCKET: "photos", PHOTO_CDN_URL: `${url}/cdn` },
  };
}
