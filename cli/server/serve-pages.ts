import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from "node:http";
import { constants, createGzip, gzipSync } from "node:zlib";
import { minuteMs } from "@/lib/core/brussels-time";
import { languages } from "@/lib/core/language";
import type { Platform } from "@/lib/platform/context";
import { pageLanguageHeader } from "@/lib/web/page-language";

type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

const withLanguage = new RegExp(`^/(${languages.join("|")})(?=[/?]|$)`);
const busiestPages = /^\/\w+(\/search|\/spots\/[^/?]+)?(\?|$)/;
const takesGzip = /\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))/;

/** A tenth larger than at zlib's usual level, for less than half the work. */
const packing = { level: 3, chunkSize: 32 * 1024 };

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
    if (!isBusy || !takesGzip.test(String(headers["accept-encoding"]))) return handle(request, response);

    // The home page reads nothing from the database: only its address, the time and cookies can change it.
    const isSameForAll = keepsHome && url === `/${language}` && !Object.keys(headers).some(makesPageHers);
    const minute = Math.floor(clock.now().getTime() / minuteMs);
    const kept = homePages.get(language);
    if (isSameForAll && kept?.minute === minute) return sendKept(kept, request, response);

    const ownHeaders = response.getHeaderNames();
    compressAtOnce(response, (body) => {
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

function sendKept(page: KeptPage, request: IncomingMessage, response: ServerResponse): void {
  const nonce = nonceOf(request);
  const body = gzipSync(Buffer.from(page.html.join(nonce), "latin1"), packing);
  for (const [name, value] of page.headers) response.setHeader(name, value.join(nonce));
  response.setHeader("content-length", body.length).end(body);
}

/** How long a part of a page waits for the rest. Only a partner's spots take longer. */
const patienceMs = 20;

/** Next would compress, flush and send each of a page's dozens of pieces by itself. It leaves an encoded answer alone. */
function compressAtOnce(response: ServerResponse, onEnd: (body: Buffer[]) => void): void {
  const [write, end, writeHead] = [
    response.write.bind(response),
    response.end.bind(response),
    response.writeHead.bind(response),
  ];
  const gzip = createGzip(packing);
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
    gzip.write(takeUnsent());
    gzip.flush(constants.Z_SYNC_FLUSH);
  }

  gzip.on("data", (packed) => write(packed));
  gzip.once("end", () => end());
  gzip.once("error", (error) => response.destroy(error));
  response.once("close", () => {
    isEnded = true;
    clearTimeout(timer);
    gzip.destroy();
  });
  Object.assign(response.setHeader("content-encoding", "gzip"), {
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
      gzip.end(takeUnsent());
      onEnd(body);
      return response;
    },
  });
}
