import { readFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { loadavg } from "node:os";
import { setTimeout as pause } from "node:timers/promises";
import { parseArgs } from "node:util";
import { eq } from "drizzle-orm";
import sharp from "sharp";
import { withCleanup } from "@/cli/cleanup";
import { startSandbox } from "@/demo/sandbox/start-sandbox";
import { createAuth } from "@/lib/auth/auth";
import { requestSignIn } from "@/lib/auth/request-sign-in";
import { signIn } from "@/lib/auth/sign-in";
import { maxPhotoBytes } from "@/lib/listings/photos/photo-limits";
import { listingDrafts } from "@/lib/owners/tables";
import { systemClock as clock } from "@/lib/platform/clock";
import { connect } from "@/lib/platform/database";
import { randomId } from "@/lib/platform/ids-and-secrets";
import { createLogger } from "@/lib/platform/log";
import { waitForMail } from "@/playwright/support/inbox";
import { startInstance } from "@/playwright/support/instance";
import { userActor } from "@/tests/support/actors";
import { startCluster } from "@/tests/support/cluster";
import { plainPhoto, saveStep } from "@/tests/support/owner-listings";
import { freePorts } from "@/tests/support/ports";
import { temporaryFolder } from "@/tests/support/processes";
import { count, machine, table, writeResults } from "./markdown";

const plain = (width, height, channels = 3) =>
  sharp({ create: { width, height, channels, background: "#5a782880" }, limitInputPixels: false });

const progressive = { progressive: true, chromaSubsampling: "4:4:4" };

/** Each format in its heaviest form, at sizes on both sides of the decoder's limit. */
const worstPhotos = [
  ["JPEG from a phone", 16_320, 12_240, (size) => plain(...size).jpeg({ optimiseCoding: false })],
  ["JPEG, progressive 4:4:4", 6800, 5000, (size) => plain(...size).jpeg(progressive)],
  [
    "PNG, interlaced, 16 bits",
    5000,
    4000,
    (size) =>
      plain(...size, 4)
        .toColourspace("rgb16")
        .png({ progressive: true, compressionLevel: 2 }),
  ],
  ["WebP, lossless", 8000, 6000, (size) => plain(...size, 4).webp({ lossless: true, effort: 0 })],
  ["AVIF, 4:4:4", 4000, 2700, (size) => plain(...size).avif({ effort: 0 })],
  ["GIF", 7500, 6000, (size) => plain(...size).gif({ effort: 1, dither: 0 })],
  ["JPEG, progressive 4:4:4", 12_000, 9900, (size) => plain(...size).jpeg(progressive)],
].map(([name, width, height, draw]) => ({
  name,
  width,
  height,
  /** Padded to the largest upload. */
  make: async () => Buffer.concat([await draw([width, height]).toBuffer()], maxPhotoBytes),
}));

const atOnce = 10;
const limitMb = 700;
const restSeconds = 30;
/** The collector moves an idle server by about this much. */
const keptLimitMb = 50;

const { values: options } = parseArgs({ options: { write: { type: "boolean" } } });

/** Nothing for a process that has just ended. */
function readProc(pid, file) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return "";
  }
}

const megabytes = (pid, field) =>
  Math.round((new RegExp(`${field}:\\s*(\\d+)`).exec(readProc(pid, "status"))?.[1] ?? 0) * 0.001024);

/** The most that the server's decoders held together while `work` ran. */
async function decoderPeak(pid, work) {
  let peak = 0;
  const sampling = setInterval(() => {
    const children = readProc(pid, `task/${pid}/children`).split(" ").filter(Boolean);
    const decoders = children.filter((child) => readProc(child, "cmdline").includes("decoder"));
    peak = Math.max(
      peak,
      decoders.reduce((sum, decoder) => sum + megabytes(decoder, "VmHWM"), 0),
    );
  }, 10);
  await work().finally(() => clearInterval(sampling));
  return peak;
}

const { rounds, before, after } = await withCleanup(async (defer) => {
  const { pid, upload } = await startSite(defer);
  await upload(await plainPhoto());
  const before = megabytes(pid, "VmRSS");
  const rounds = [];
  for (const { name, width, height, make } of worstPhotos) {
    const file = new Blob([await make()]);
    let statuses = [];
    const decoder = await decoderPeak(pid, async () => {
      statuses = await Promise.all(Array.from({ length: atOnce }, () => upload(file)));
    });
    const server = megabytes(pid, "VmHWM");
    const answers = [...new Set(statuses)].join(", ");
    rounds.push([name, `${count(width)} × ${count(height)}`, answers, server, decoder, server + decoder]);
    console.error(rounds.at(-1).join("  "));
  }
  await pause(restSeconds * 1000);
  return { rounds, before, after: megabytes(pid, "VmRSS") };
});

const results = [
  table(["Ten at once", "Pixels", "Answers", "Server, MB", "Decoder, MB", "Together, MB"], rounds),
  `The server held ${before} MB before, and ${after} MB ${restSeconds} seconds after the last photo.`,
  machine({ load: loadavg()[1], versions: [`libvips ${sharp.versions.vips}`] }),
].join("\n\n");
console.log(results);
if (options.write) await writeResults("photo", results);

const peak = Math.max(...rounds.map((round) => round.at(-1)));
if (peak >= limitMb) throw new Error(`The server and its decoder took ${peak} MB.`);
if (after - before > keptLimitMb) throw new Error(`The server kept ${after - before} MB.`);

/** `oprit start` on a new PostgreSQL, with a signed-in owner who adds each photo to a new draft. */
async function startSite(defer) {
  const [dataDir, port] = await Promise.all([temporaryFolder(), freePorts()]);
  defer(() => rm(dataDir, { recursive: true }));
  const postgres = await startCluster();
  defer(postgres.remove);
  const sandbox = await startSandbox({ port: 0, dataDir });
  defer(sandbox.close);
  const env = { DATABASE_URL: postgres.url, PUBLIC_URL: "http://localhost", APP_SECRET: randomId(40) };
  const server = startInstance({ port, dataDir, sandbox, env });
  defer(() => server.stop("SIGKILL"));
  await server.ready();

  const log = createLogger("warn");
  const { db, pool } = connect({ connectionString: postgres.url }, log);
  defer(() => pool.end());
  const settings = { ...env, mode: "production", dataDir };
  const platform = { db, pool, clock, log, settings };
  const context = { ...platform, auth: createAuth(platform) };
  const owner = await userActor(context);
  const [request, caller] = [{ email: owner.email, language: "en" }, { address: "127.0.0.1" }];
  await requestSignIn(context, request, caller);
  const [code] = /\d{6}/.exec((await waitForMail(sandbox, owner.email)).subject);
  const [cookie] = (await signIn(context, { ...request, code }, caller)).get("set-cookie").split(";");

  let uploads = 0;
  async function upload(body) {
    // Equal answers would give one draft, which the first upload to end would delete under the others.
    const { id } = await saveStep(context, owner, "new", "address", { house_number: String(++uploads) });
    const headers = { cookie, origin: server.url };
    const url = `${server.url}/api/uploads/listings/${id}/photos`;
    const { status } = await fetch(url, { method: "POST", headers, body });
    await db.delete(listingDrafts).where(eq(listingDrafts.id, id));
    if (status !== 201 && status !== 413) throw new Error(`An upload was answered with ${status}.`);
    return status;
  }
  return { pid: server.child.pid, upload };
}
