/** The copies of passes on this device. The pass page writes them, and the service worker reads them. */

export interface PassCopy {
  /** Without the access code. */
  html: string;
  withCode?: { html: string; until: number };
  /** When the server rendered it. */
  renderedAt: number;
  /** Absent for a booking that is cancelled or over. */
  needed?: { from: number; until: number; link: string };
}

/** Where a copy lists the device's other passes. */
const otherPassesSlot = '<div data-other-passes="">';

const openCache = () => caches.open("passes");
const keyOf = (pass: string) => `/saved-passes/${pass}`;

/** Tabs and the worker take turns, so that no stale write brings a code back. */
function change<Result>(work: (cache: Cache) => Promise<Result>): Promise<Result> {
  return navigator.locks.request("passes", async () => work(await openCache()));
}

async function read(cache: Cache, key: RequestInfo): Promise<PassCopy | undefined> {
  return (await cache.match(key))?.json();
}

export function savePass(pass: string, copy: PassCopy): Promise<void> {
  return change(async (cache) => {
    // The back button can show an older pass, from before it was cancelled.
    const saved = await read(cache, keyOf(pass));
    if (!saved || saved.renderedAt <= copy.renderedAt) await cache.put(keyOf(pass), Response.json(copy));
  });
}

export function erasePass(pass: string): Promise<boolean> {
  return change((cache) => cache.delete(keyOf(pass)));
}

export function eraseEndedCodes(): Promise<void> {
  return change(async (cache) => {
    for (const key of await cache.keys()) {
      const copy = await read(cache, key);
      if (!copy?.withCode || Date.now() < copy.withCode.until) continue;
      await cache.put(key, Response.json({ ...copy, withCode: undefined }));
    }
  });
}

export async function readPass(pass: string): Promise<string | undefined> {
  await eraseEndedCodes();
  const copy = await read(await openCache(), keyOf(pass));
  return copy && pageOf(copy);
}

/** The pass that is needed first, with links to those that follow. With none to come, the one seen last. */
export async function readNextPass(): Promise<string | undefined> {
  await eraseEndedCodes();
  const saved = await (await openCache()).matchAll();
  const copies = await Promise.all(saved.map((response): Promise<PassCopy> => response.json()));
  const coming = copies
    .flatMap((copy) => (copy.needed && Date.now() < copy.needed.until ? [{ copy, ...copy.needed }] : []))
    .sort((a, b) => a.from - b.from);
  const first = coming[0]?.copy ?? copies.sort((a, b) => b.renderedAt - a.renderedAt)[0];
  const links = coming.slice(1).map(({ link }) => link);
  return first && pageOf(first).replace(otherPassesSlot, (slot) => slot + links.join(""));
}

const pageOf = ({ html, withCode }: PassCopy) => withCode?.html ?? html;

/** Styles, fonts and photos. A copy is still readable without one. */
export async function saveFiles(urls: string[]): Promise<void> {
  const cache = await caches.open("pass-files");
  await Promise.allSettled(
    urls.map(async (url) => {
      if (await cache.match(url)) return;
      const response = await fetch(url, { mode: "no-cors" });
      if (response.ok || response.type === "opaque") await cache.put(url, response);
    }),
  );
}

export function readFile(url: string): Promise<Response | undefined> {
  return caches.match(url, { cacheName: "pass-files", ignoreVary: true });
}
