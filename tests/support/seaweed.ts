import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { AwsClient } from "aws4fetch";
import { vi } from "vitest";
import { freePorts } from "./ports";

/** SeaweedFS on loopback with one empty bucket, and the settings that reach it. */
export async function startSeaweed() {
  const directory = await mkdtemp(path.join(tmpdir(), "oprit-s3-"));
  const [accessKey, secretKey] = ["test-key", "test-secret"];
  const identity = { name: "test", credentials: [{ accessKey, secretKey }], actions: ["Admin"] };
  await writeFile(path.join(directory, "s3.json"), JSON.stringify({ identities: [identity] }));
  const listeners = ["s3", "master", "volume", "filer"].flatMap((part) => [
    `${part}.port`,
    `${part}.port.grpc`,
  ]);
  const port = await freePorts(listeners.length);
  const flags = [
    "-dir=. -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false -master.raftHashicorp",
    "-master.volumeSizeLimitMB=16 -volume.max=20 -volume.minFreeSpace=0",
    "-s3 -s3.config=s3.json -s3.ip.bind=127.0.0.1 -s3.port.iceberg=0",
    "-s3.localSocket=s3.sock -filer.localSocket=filer.sock",
    ...listeners.map((listener, index) => `-${listener}=${port + index}`),
  ].flatMap((line) => line.split(" "));
  const server = spawn("weed", ["server", ...flags], { cwd: directory, stdio: "ignore" });
  await once(server, "spawn");
  const exited = once(server, "exit");
  async function stop() {
    server.kill("SIGKILL");
    await exited;
    await rm(directory, { recursive: true, force: true });
  }

  const endpoint = `http://127.0.0.1:${port}`;
  const client = new AwsClient({ accessKeyId: accessKey, secretAccessKey: secretKey, service: "s3" });
  async function createBucket() {
    const response = await client.fetch(`${endpoint}/photos`, { method: "PUT" });
    if (!response.ok) throw new Error(await response.text());
    // A new master holds one of the first writes for some 15 seconds, close to the store's time-out.
    for (const method of [...Array(8).fill("PUT"), "DELETE"]) {
      await client.fetch(`${endpoint}/photos/warm-up`, { method, body: method === "PUT" ? "x" : null });
    }
  }
  await vi.waitFor(createBucket, { timeout: 60_000, interval: 200 }).catch(async (error) => {
    await stop();
    throw error;
  });
  const settings = {
    S3_ENDPOINT: endpoint,
    S3_BUCKET: "photos",
    S3_ACCESS_KEY_ID: accessKey,
    S3_SECRET_ACCESS_KEY: secretKey,
  };
  return { settings, stop };
}
