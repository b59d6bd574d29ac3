import { readFileSync } from "node:fs";
import { loadavg } from "node:os";
import { setTimeout as pause } from "node:timers/promises";
import { parseArgs } from "node:util";
import sharp from "sharp";
import { withCleanup } from "@/cli/cleanup";
import { plainPhoto } from "@/tests/support/owner-listings";
import { count, machine, table, writeResults } from "../markdown";
import { startSite } from "./start-site";
import { worstPhotos } from "./worst-photos";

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
