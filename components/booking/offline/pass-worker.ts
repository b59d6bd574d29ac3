import { eraseEndedCodes, erasePass, readFile, readNextPass, readPass } from "./saved-passes";

/** TypeScript's worker library cannot be loaded beside its DOM library. */
interface FetchEvent extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
  waitUntil(work: Promise<unknown>): void;
}

/** In a garage a phone often has a signal over which nothing arrives. */
const patienceMs = 5000;

self.addEventListener("fetch", (fired) => {
  const event = fired as FetchEvent;
  const { request } = event;
  if (request.method !== "GET") return;
  if (["style", "font", "image"].includes(request.destination)) {
    return event.respondWith(liveOrSaved(fetch(request), () => readFile(request.url)));
  }
  const [, passPath, pass, rest] =
    /^((?:\/\w\w)?\/bookings(?:\/([^/]+))?)(\/.*)?$/.exec(new URL(request.url).pathname) ?? [];
  if (request.mode !== "navigate" || !passPath) return;
  event.waitUntil(eraseEndedCodes());
  if (!pass) return event.respondWith(liveOrSaved(fetch(request), () => readNextPass().then(asPage)));
  event.respondWith(rest ? openStep(request, pass, passPath) : openPass(request, pass));
});

function openPass(request: Request, pass: string): Promise<Response> {
  const live = fetch(request).then(async (response) => {
    if (response.status === 404) await erasePass(pass);
    return response;
  });
  return liveOrSaved(live, () => readPass(pass).then(asPage));
}

function asPage(html: string | undefined): Response | undefined {
  const headers = { "content-type": "text/html; charset=utf-8", "referrer-policy": "same-origin" };
  return html ? new Response(html, { headers }) : undefined;
}

/** Changing a booking needs the server, so without it these pages lead back to the pass. */
function openStep(request: Request, pass: string, passPath: string): Promise<Response> {
  return fetch(request).catch(async () =>
    (await readPass(pass)) ? Response.redirect(passPath) : Response.error(),
  );
}

/** The server's answer, unless that fails or is slow and there is a saved one. */
async function liveOrSaved(
  live: Promise<Response>,
  saved: () => Promise<Response | undefined>,
): Promise<Response> {
  const slow = new Promise<undefined>((resolve) => setTimeout(resolve, patienceMs));
  const answer = await Promise.race([live, slow]).catch(() => undefined);
  return answer && answer.status < 500 ? answer : ((await saved()) ?? live);
}
