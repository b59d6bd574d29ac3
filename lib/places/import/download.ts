import { mkdir, open, readFile, rm, stat, writeFile } from "node:fs/promises";
import path from "node:path";
import { Agent, fetch, type Response } from "undici";
import { OperatorError } from "@/lib/platform/operator-error";
import { version } from "@/package.json";
import type { OnProgress } from "./open-file";

interface Download {
  url: string;
  /** Where it is saved. What an earlier try left there is continued, if the publisher's file is still the same. */
  file: string;
  /** The validator of a version that need not be fetched again. */
  unless?: string;
  /** How long the publisher may stay silent. */
  patienceMs: number;
  onProgress: OnProgress;
}

/** The largest file, that of Flanders, has about 150 MB. */
const maxMegabytes = 2000;

/** Saves the whole file and gives its validator, if it has one. Undefined if the file is still `unless`. */
export async function download(request: Download): Promise<{ validator?: string } | undefined> {
  const { patienceMs } = request;
  const dispatcher = new Agent({
    connectTimeout: patienceMs,
    headersTimeout: patienceMs,
    bodyTimeout: patienceMs,
  });
  try {
    return await fetchRest(request, dispatcher);
  } finally {
    await dispatcher.destroy();
  }
}

export async function discardDownload(file: string): Promise<void> {
  await rm(noteOf(file), { force: true });
  await rm(file, { force: true });
}

/** Beside an unfinished file stands which version it is a part of. */
const noteOf = (file: string) => `${file}.version`;

async function fetchRest(request: Download, dispatcher: Agent): Promise<{ validator?: string } | undefined> {
  const { url, file, unless } = request;
  const part = await readPart(request);
  const headers = {
    "user-agent": `Oprit/${version}`,
    // Ranges count the bytes as they are sent, so those must be the bytes that are saved.
    "accept-encoding": "identity",
    ...(unless && { [unless.startsWith('"') ? "if-none-match" : "if-modified-since"]: unless }),
    ...(part && { range: `bytes=${part.from}-`, "if-range": part.validator }),
  };
  const response = await fetch(url, { headers, dispatcher }).catch((error) => {
    throw new OperatorError(`The publisher cannot be reached: ${reasonOf(error, request)}.`);
  });
  const { status, statusText } = response;
  if (status === 304 && unless) return undefined;

  const validator = validatorOf(response);
  if (part && (status === 206 || status === 416)) {
    // Not every server heeds If-Range, so the answer itself must show that it is the rest of the same file.
    const isRest =
      response.headers.get("content-range") === `bytes ${part.from}-${part.size - 1}/${part.size}`;
    if (isRest && validator === part.validator) return save(response, request, part);
    await response.body?.cancel();
    await discardDownload(file);
    return fetchRest(request, dispatcher);
  }
  if (status !== 200) throw new OperatorError(`The publisher answered ${`${status} ${statusText}`.trim()}.`);

  const size = isEncoded(response) ? 0 : Number(response.headers.get("content-length"));
  if (size > maxMegabytes * 1e6) throw tooLarge();
  await discardDownload(file);
  await mkdir(path.dirname(file), { recursive: true });
  await writeFile(file, "");
  if (validator && size > 0) await writeFile(noteOf(file), [url, validator, size].join("\n"));
  return save(response, request, { from: 0, size, validator });
}

async function readPart({ url, file }: Download) {
  const note = await readFile(noteOf(file), "utf8").catch(() => "");
  const [source, validator, size] = note.split("\n");
  const saved = (await stat(file).catch(() => undefined))?.size;
  if (source !== url || !validator || !saved) return undefined;
  // Of a whole file the last byte is asked again, because an empty range would be refused.
  return { from: Math.min(saved, Number(size) - 1), size: Number(size), validator };
}

/** A weak ETag may stay the same while the bytes change. */
function validatorOf({ headers }: Response): string | undefined {
  const tag = headers.get("etag");
  return tag?.startsWith('"') ? tag : (headers.get("last-modified") ?? undefined);
}

const isEncoded = ({ headers }: Response) => (headers.get("content-encoding") ?? "identity") !== "identity";

/** A `size` of 0 is unknown. */
async function save(
  response: Response,
  request: Download,
  { from, size, validator }: { from: number; size: number; validator?: string },
): Promise<{ validator?: string }> {
  let saved = from;
  function brokenOff(reason: string): OperatorError {
    const next = validator && size > 0 ? "resume" : "start it afresh";
    const share = `${saved.toLocaleString("en")}${size > 0 ? ` of ${size.toLocaleString("en")}` : ""} bytes`;
    return new OperatorError(
      `The download broke off after ${share}: ${reason}. Run the command again to ${next}.`,
    );
  }
  async function* chunks(): AsyncGenerator<Uint8Array> {
    try {
      yield* response.body ?? [];
    } catch (error) {
      throw brokenOff(reasonOf(error as Error, request));
    }
  }

  const handle = await open(request.file, "r+");
  try {
    for await (const chunk of chunks()) {
      if (saved + chunk.length > maxMegabytes * 1e6) throw tooLarge();
      const { bytesWritten } = await handle.write(chunk, 0, chunk.length, saved);
      saved += bytesWritten;
      if (bytesWritten < chunk.length) throw brokenOff("the disk is full");
      request.onProgress(saved, size || saved);
    }
  } finally {
    await handle.close();
  }
  if (saved < size) throw brokenOff("the reply ended early");
  return { validator };
}

const tooLarge = () => new OperatorError(`The file is over ${maxMegabytes} MB, which no file of places is.`);

function reasonOf(error: Error, { patienceMs }: Download): string {
  const { code = "", message } = (error.cause ?? error) as NodeJS.ErrnoException;
  if (code.endsWith("_TIMEOUT")) return `nothing came for ${patienceMs / 1000} seconds`;
  return /SOCKET|CONTENT_LENGTH|ECONNRESET/.test(code) ? "the connection was closed" : message || code;
}
