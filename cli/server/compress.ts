import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from "node:http";
import type { Transform } from "node:stream";
import {
  brotliCompressSync,
  constants,
  createBrotliCompress,
  createGzip,
  gzipSync,
  type Zlib,
} from "node:zlib";

const chunkSize = 32 * 1024;
const quickBrotli = {
  chunkSize,
  params: { [constants.BROTLI_PARAM_QUALITY]: 2, [constants.BROTLI_PARAM_LGWIN]: 18 },
};
const quickGzip = { chunkSize, level: 3 };

export interface Encoding {
  name: string;
  pack(whole: Buffer): Buffer;
  stream(): Transform & Zlib;
  flush: number;
}

/** The better first. Each takes half the work of Next's gzip, and Brotli's pages are no larger. */
const encodings: Encoding[] = [
  {
    name: "br",
    pack: (whole) => brotliCompressSync(whole, quickBrotli),
    stream: () => createBrotliCompress(quickBrotli),
    flush: constants.BROTLI_OPERATION_FLUSH,
  },
  {
    name: "gzip",
    pack: (whole) => gzipSync(whole, quickGzip),
    stream: () => createGzip(quickGzip),
    flush: constants.Z_SYNC_FLUSH,
  },
];

export function encodingFor({ headers }: IncomingMessage): Encoding | undefined {
  const accepted = String(headers["accept-encoding"])
    .split(",")
    .map((entry) => entry.trim().split(/\s*;\s*q=/))
    .filter(([, weight = "1"]) => Number(weight) > 0);
  return encodings.find((encoding) => accepted.some(([name]) => name === encoding.name));
}

export function sendWhole(response: ServerResponse, body: Buffer, encoding: Encoding | undefined): void {
  const sent = encoding?.pack(body) ?? body;
  if (encoding) response.setHeader("content-encoding", encoding.name);
  response.setHeader("content-length", sent.length).end(sent);
}

/** How long a part of a page waits for the rest. Only a partner's spots take longer. */
const patienceMs = 20;

/**
 * Gathers what Next writes, which would compress, flush and send each of a page's dozens of pieces by itself.
 * `onEnd` gets the whole page as it was written.
 */
export function gatherPage(
  response: ServerResponse,
  encoding: Encoding | undefined,
  onEnd: (page: Buffer) => void,
): void {
  const [write, end, writeHead] = [
    response.write.bind(response),
    response.end.bind(response),
    response.writeHead.bind(response),
  ];
  const pieces: Uint8Array[] = [];
  let [sent, isEnded] = [0, false];
  let timer: NodeJS.Timeout | undefined;
  let packer: ReturnType<Encoding["stream"]> | undefined;

  function add(piece: unknown): void {
    if (typeof piece === "string") pieces.push(Buffer.from(piece));
    else if (piece instanceof Uint8Array) pieces.push(piece);
  }

  function takeUnsent(): Buffer {
    clearTimeout(timer);
    const unsent = Buffer.concat(pieces.slice(sent));
    [sent, timer] = [pieces.length, undefined];
    return unsent;
  }

  function sendSoFar(): void {
    if (!encoding) return void write(takeUnsent());
    packer ??= encoding
      .stream()
      .on("data", (packed) => write(packed))
      .once("end", () => end())
      .once("error", (error) => response.destroy(error));
    packer.write(takeUnsent());
    packer.flush(encoding.flush);
  }

  // Next leaves an answer alone that is already encoded.
  if (encoding) response.setHeader("content-encoding", encoding.name);
  response.once("close", () => {
    isEnded = true;
    clearTimeout(timer);
    packer?.destroy();
  });
  Object.assign(response, {
    flushHeaders() {},
    writeHead(status: number, headers?: OutgoingHttpHeaders) {
      response.removeHeader("content-length");
      return writeHead(status, headers);
    },
    write(piece: unknown) {
      if (isEnded) return true;
      add(piece);
      timer ??= setTimeout(sendSoFar, patienceMs);
      return true;
    },
    end(piece: unknown) {
      if (isEnded) return response;
      isEnded = true;
      add(piece);
      const [isWhole, rest] = [sent === 0, takeUnsent()];
      if (packer) packer.end(rest);
      else end(encoding?.pack(rest) ?? rest);
      onEnd(isWhole ? rest : Buffer.concat(pieces));
      return response;
    },
  });
}
