import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from "node:http";
import { brotliCompressSync, constants, createBrotliCompress, createGzip, gzipSync } from "node:zlib";
import { minuteMs } from "@/lib/core/brussels-time";
import { languages } from "@/lib/core/language";
import type { Platform } from "@/lib/platform/context";
import { pageLanguageHeader } from "@/lib/web/page-language";

type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

const withLanguage = new RegExp(`^/(${languages.join("|")})(?=[/?]|$)`);
const busiestPages = /^\/\w+(\/search|\/spots\/[^/?]+)?(\?|$)/;

const chunkSize = 32 * 1024;
const quickBrotli = {
  chunkSize,
  params: { [constants.BROTLI_PARAM_QUALITY]: 2, [constants.BROTLI_PARAM_LGWIN]: 18 },
};
const quickGzip = { chunkSize, level: 3 };

/** The better first. Each takes half the work of Next's gzip, and Brotli's pages are no larger. */
const encodings = [
  {
    name: "br",
    pack: (page: Buffer) => brotliCompressSync(page, quickBrotli),
    stream: () => createBrotliCompress(quickBrotli),
    flush: constants.BROTLI_OPERATION_FLUSH,
  },
  {
    name: "gzip",
    pack: (page: Buffer) => gzipSync(page, quickGzip),
    stream: () => createGzip(quickGzip),
    flush: constants.Z_SYNC_FLUSH,
  },
];

type Encoding = (typeof encodings)[number];

function encodingFor({ headers }: IncomingMessage): Encoding | undefined {
  const accepted = String(headers["accept-encoding"])
    .split(",")
    .map((entry) => entry.trim().split(/\s*;\s*q=/))
    .filter(([, weight = "1"]) => Number(weight) > 0);
  return encodings.find((encoding) => accepted.some(([name]) => name === encoding.name));
}

/** Tells each page its language, and sends the busiest ones with less work than Next would. */
export function servePages(
  { clock }: Pick<Platform, "clock">,
  handle: Handler,
  { keepsHome = true } = {},
): Handler {
  const homePages = new Map<string, KeptPage & { minute: number }>();

  return async (request, response) => {
    const { url = "", method, headers } = request;
    const language = withLanguage.exec(url)?.[1];
    if (language) headers[pageLanguageHeader] = language;
    else delete headers[pageLanguageHeader];
    const isBusy = language && method === "GET" && busiestPages.test(url);
    const encoding = isBusy && encodingFor(request);
    if (!encoding) return handle(request, response);
    // Next leaves an answer alone that is already encoded.
    response.setHeader("content-encoding", encoding.name);

    // The home page reads nothing from the database: only its address, the time and cookies can change it.
    const isSameForAll = keepsHome && url === `/${language}` && !Object.keys(headers).some(makesPageHers);
    const minute = Math.floor(clock.now().getTime() / minuteMs);
    const kept = homePages.get(language);
    if (isSameForAll && kept?.minute === minute) return sendKept(kept, encoding, request, response);

    const ownHeaders = response.getHeaderNames();
    compressAtOnce(response, encoding, (body) => {
      const page = isSameForAll && keep(body, ownHeaders, request, response);
      if (page) homePages.set(language, { ...page, minute });
    });
    return handle(request, response);
  };
}

const makesPageHers = (header: string) => /^(cookie|authorization|rsc)$|^(x-)?next/.test(header);

/** Each is cut where the nonce stood, which no two answers may share. */
interface KeptPage {
  html: string[];
  headers: [name: string, value: string[]][];
}

const nonceOf = ({ headers }: IncomingMessage) =>
  /'nonce-([^']+)'/.exec(String(headers["content-security-policy"]))?.[1];

/** `ownHeaders` are those that the launcher sets anew on each answer. */
function keep(
  body: Buffer[],
  ownHeaders: string[],
  request: IncomingMessage,
  response: ServerResponse,
): KeptPage | undefined {
  const [html, nonce] = [Buffer.concat(body).toString("latin1"), nonceOf(request)];
  const isWhole = response.statusCode === 200 && html.endsWith("</html>");
  if (!nonce || !isWhole || response.hasHeader("set-cookie")) return undefined;
  return {
    html: html.split(nonce),
    headers: Object.entries(response.getHeaders())
      .filter(([name]) => !ownHeaders.includes(name))
      .map(([name, value]) => [name, [value].flat().join(", ").split(nonce)]),
  };
}

function sendKept(
  page: KeptPage,
  encoding: Encoding,
  request: IncomingMessage,
  response: ServerResponse,
): void {
  const nonce = nonceOf(request);
  const body = encoding.pack(Buffer.from(page.html.join(nonce), "latin1"));
  for (const [name, value] of page.headers) response.setHeader(name, value.join(nonce));
  response.setHeader("content-length", body.length).end(body);
}

/** How long a part of a page waits for the rest. Only a partner's spots take longer. */
const patienceMs = 20;

/** Next would compress, flush and send each of a page's dozens of pieces by itself. */
function compressAtOnce(response: ServerResponse, encoding: Encoding, onEnd: (body: Buffer[]) => void): void {
  const [write, end, writeHead] = [
    response.write.bind(response),
    response.end.bind(response),
    response.writeHead.bind(response),
  ];
  const packer = encoding.stream();
  const body: Buffer[] = [];
  let [sent, isEnded] = [0, false];
  let timer: NodeJS.Timeout | undefined;

  function takeUnsent(): Buffer {
    clearTimeout(timer);
    const unsent = Buffer.concat(body.slice(sent));
    [sent, timer] = [body.length, undefined];
    return unsent;
  }

  function add(piece: unknown): void {
    if (typeof piece === "string") body.push(Buffer.from(piece));
    else if (piece instanceof Uint8Array) body.push(piece as Buffer);
  }

  function sendSoFar(): void {
    packer.write(takeUnsent());
    packer.flush(encoding.flush);
  }

  packer.on("data", (packed) => write(packed));
  packer.once("end", () => end());
  packer.once("error", (error) => response.destroy(error));
  response.once("close", () => {
    isEnded = true;
    clearTimeout(timer);
    packer.destroy();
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
      packer.end(takeUnsent());
      onEnd(body);
      return response;
    },
  });
}
