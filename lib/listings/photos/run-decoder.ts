import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { oneAtATime } from "@/lib/platform/one-at-a-time";
import { packageFile } from "@/lib/platform/package-files";
import { decoderLimits, maxPhotoMegapixels, maxPhotoSide } from "./photo-limits";
import type { PhotoWidth } from "./photo-url";

export interface DecoderJob {
  file: string;
  widths: readonly PhotoWidth[];
  maxPixels: number;
  maxSide: number;
  maxMemoryBytes: number;
  maxCpuSeconds: number;
}

export interface PhotoSize {
  width: PhotoWidth;
  webp: Uint8Array;
}

export type DecoderAnswer =
  | { sizes: PhotoSize[] }
  | { tooLarge: { width: number; height: number } }
  | { damage: string }
  | { tooHeavy: true };

/**
 * Decodes one photo at a time, each in a process of its own: that can be stopped at a limit, and
 * returns all its memory, which the allocator of a long-lived process does not.
 */
export function runDecoder(file: string, widths: readonly PhotoWidth[]): Promise<DecoderAnswer> {
  return oneAtATime("photos", () =>
    run({
      file,
      widths,
      maxPixels: maxPhotoMegapixels * 1e6,
      maxSide: maxPhotoSide,
      maxMemoryBytes: decoderLimits.megabytes * 1e6,
      maxCpuSeconds: decoderLimits.cpuSeconds,
    }),
  );
}

async function run(job: DecoderJob): Promise<DecoderAnswer> {
  const decoder = spawn(process.execPath, [packageFile("lib", "listings", "photos", "decoder.mjs")], {
    stdio: ["ignore", "ignore", "pipe", "ipc"],
    serialization: "advanced",
    // What an operator preloads into the server would use up the decoder's memory.
    env: { ...process.env, NODE_OPTIONS: "" },
  });
  let answer: DecoderAnswer | undefined;
  decoder.once("spawn", () => decoder.send(job));
  decoder.once("message", (message: DecoderAnswer) => {
    answer = message;
    decoder.kill("SIGKILL");
  });
  const [[, signal], complaint] = await Promise.all([
    once(decoder, "close"),
    decoder.stderr && text(decoder.stderr),
  ]);
  if (answer) return answer;
  if (signal === "SIGKILL") return { tooHeavy: true };
  throw new Error(`The photo decoder failed: ${complaint || signal}`);
}
