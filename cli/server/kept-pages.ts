import { hash } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { minuteMs } from "@/lib/core/brussels-time";
import type { Clock } from "@/lib/platform/clock";
import { cookiePrefix } from "@/lib/platform/cookie-name";
import { randomSecret } from "@/lib/platform/ids-and-secrets";
import { type PageNotes, type PageSource, pageNotes } from "@/lib/web/keep-page";
import { failureMark, isClick, routerHeaders } from "@/lib/web/next-internals";

/** About 130 pages. When it is full, all are dropped, and those that many ask for come back first. */
export const shelfBytes = 16_000_000;

/** A page without its nonce and other secrets. A number stands where one stood, and 0 is the nonce. */
type Template = (Buffer | number)[];

interface KeptPage extends Omit<PageSource, "data"> {
  digest: string;
  html: Template;
  secrets: number;
  /** Each value is cut at the nonce. */
  headers: [name: string, value: string[]][];
}

/** A click within the site gets only the part that differs from the page that it leaves, so those headers count. */
function keyOf({ url, headers }: IncomingMessage): string {
  const ofRouter = Object.entries(headers).filter(([name]) => routerHeaders.test(name));
  return hash("sha256", JSON.stringify([url, ofRouter]));
}

const digestOf = (data: unknown) => hash("sha1", JSON.stringify([data]));

const nonceOf = ({ headers }: IncomingMessage) =>
  /'nonce-([^']+)'/.exec(String(headers["content-security-policy"]))?.[1] ?? "";

/**
 * Spares the rendering of a page that many ask for, but never its reading: each visitor's own request reads the
 * data again, so no change has to be announced and no page can be stale.
 */
export function keepPages(clock: Clock) {
  const pages = new Map<string, KeptPage>();
  // Written over again and again. A buffer for each page would linger until the next full collection.
  const shelf = Buffer.allocUnsafeSlow(shelfBytes);
  let [minute, used] = [0, 0];

  function dropAll(): void {
    pages.clear();
    used = 0;
  }

  function shelve(html: Buffer): Buffer {
    if (used + html.length > shelfBytes) dropAll();
    const start = used;
    used += html.copy(shelf, start);
    return shelf.subarray(start, used);
  }

  /** Gives the HTML of a kept page and sets its headers, or else the function that may keep the page to come. */
  return async (request: IncomingMessage, response: ServerResponse) => {
    const { cookie, authorization } = request.headers;
    if (authorization || cookie?.includes(cookiePrefix)) return {};
    // Others' cookies, such as a CDN's, are hidden, so that no kept page can hold them.
    delete request.headers.cookie;
    const [key, asked] = [keyOf(request), Math.floor(clock.now().getTime() / minuteMs)];
    if (asked !== minute) dropAll();
    minute = asked;

    const page = pages.get(key);
    // While its data was read, it may have been dropped and written over.
    if (page && (await isCurrent(page)) && pages.get(key) === page)
      return { html: fillIn(page, request, response) };
    if (pages.get(key) === page) pages.delete(key);

    const notes: PageNotes = { secrets: [] };
    pageNotes.set(response, notes);
    // The launcher sets these anew on each answer.
    const ownHeaders = response.getHeaderNames().concat("content-encoding");
    function keep(html: Buffer): void {
      const { source, secrets } = notes;
      if (!source || asked !== minute || !isWhole(html, response) || response.hasHeader("set-cookie")) return;
      const kept = pageOf(shelve(html), source, secrets, ownHeaders, response);
      if (kept) pages.set(key, kept);
    }
    return { keep };
  };
}

/** A failure is left for the page to meet and to word. */
const isCurrent = ({ read, input, digest }: KeptPage) =>
  read(input).then(
    (data) => digestOf(data) === digest,
    () => false,
  );

function isWhole(html: Buffer, { statusCode, req }: ServerResponse): boolean {
  const hasEnded = isClick(req) || html.toString("latin1", html.length - 7) === "</html>";
  return statusCode === 200 && hasEnded && !html.includes(failureMark);
}

function pageOf(
  html: Buffer,
  source: PageSource,
  secrets: string[],
  ownHeaders: string[],
  response: ServerResponse,
): KeptPage | undefined {
  const nonce = nonceOf(response.req);
  const template = nonce && cutOut([nonce, ...secrets], html);
  if (!template) return undefined;
  return {
    read: source.read,
    input: source.input,
    digest: digestOf(source.data),
    html: template,
    secrets: secrets.length,
    headers: Object.entries(response.getHeaders())
      .filter(([name]) => !ownHeaders.includes(name))
      .map(([name, value]) => [name, [value].flat().join(", ").split(nonce)]),
  };
}

/** Undefined if a part of a secret would stay behind, as when Next has spread one over two scripts. */
function cutOut(secrets: string[], html: Buffer): Template | undefined {
  let template: Template = [html];
  for (const [number, secret] of secrets.entries())
    template = template.flatMap((piece) =>
      typeof piece === "number" ? piece : cutAt(secret, number, piece),
    );
  const halves = secrets.flatMap((secret) => [
    secret.slice(0, secret.length / 2),
    secret.slice(secret.length / 2),
  ]);
  const leaks = (piece: Template[number]) =>
    typeof piece !== "number" && halves.some((half) => piece.includes(half));
  return template.some(leaks) ? undefined : template;
}

function cutAt(secret: string, number: number, text: Buffer): Template {
  const pieces: Template = [];
  let start = 0;
  for (let found = text.indexOf(secret); found >= 0; found = text.indexOf(secret, start)) {
    pieces.push(text.subarray(start, found), number);
    start = found + secret.length;
  }
  return [...pieces, text.subarray(start)];
}

function fillIn(page: KeptPage, request: IncomingMessage, response: ServerResponse): Buffer {
  const nonce = nonceOf(request);
  const secrets = [nonce, ...Array.from({ length: page.secrets }, randomSecret)].map((text) =>
    Buffer.from(text),
  );
  for (const [name, value] of page.headers) response.setHeader(name, value.join(nonce));
  return Buffer.concat(
    page.html.map((piece) => (typeof piece === "number" ? (secrets[piece] as Buffer) : piece)),
  );
}
