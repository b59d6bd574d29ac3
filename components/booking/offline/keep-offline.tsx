"use client";

import { type ReactNode, useEffect, useState } from "react";
import type { PassCopy } from "./saved-passes";
import { saveFiles, savePass } from "./saved-passes";

interface KeepOfflineProps {
  pass: string;
  renderedAt: number;
  /** Names the booking among others. */
  label: string;
  startsAt: number;
  /** Until when the pass is of use at the gate. Absent once it is not. */
  accessUntil?: number;
  /** Until when the copy may hold the code. Absent while the page does not show it. */
  codeUntil?: number;
  /** Shown once the copy is saved. */
  children: ReactNode;
}

/** Saves the pass on this device each time that it is shown. */
export function KeepOffline(props: KeepOfflineProps) {
  const { pass, renderedAt, label, startsAt, accessUntil, codeUntil, children } = props;
  const [savedAt, setSavedAt] = useState<number>();

  useEffect(() => {
    async function save() {
      const needed = accessUntil
        ? { from: startsAt, until: accessUntil, link: linkToPage(label) }
        : undefined;
      await Promise.all([
        savePass(pass, { ...copyPage(codeUntil), renderedAt, needed }),
        filesOfPage().then(saveFiles),
        startWorker(),
      ]);
      setSavedAt(renderedAt);
    }
    // A browser that refuses storage, as in a private window, is just not told that the pass is saved.
    save().catch(() => setSavedAt(undefined));
  }, [pass, renderedAt, label, startsAt, accessUntil, codeUntil]);

  return <div data-online-only>{savedAt === renderedAt && children}</div>;
}

/**
 * The page as it stands, without the app's scripts, which could do nothing offline. Elements marked
 * `data-online-only` are left out, and those marked `data-offline-only` are shown.
 */
function copyPage(codeUntil: number | undefined): Omit<PassCopy, "renderedAt"> {
  const page = document.documentElement.cloneNode(true) as HTMLElement;
  const all = (selector: string) => page.querySelectorAll(selector);
  for (const element of all("script, link[rel=preload], [data-online-only]")) element.remove();
  for (const element of all("[data-offline-only]")) element.removeAttribute("hidden");
  // Another size of the photo would not be on the device.
  for (const image of page.querySelectorAll("img")) image.removeAttribute("srcset");
  const write = () => `<!DOCTYPE html>${page.outerHTML}`;
  if (!codeUntil) return { html: write() };

  const withCode = { html: write() + removeCodeAt(codeUntil), until: codeUntil };
  for (const element of all("[data-access-code]")) element.remove();
  return { html: write(), withCode };
}

/** For a copy that is still on the screen when the code's time is up. */
function removeCodeAt(until: number): string {
  return `<script>(function check() {
    if (Date.now() < ${until}) setTimeout(check, 1000);
    else document.querySelector("[data-access-code]").remove();
  })()</script>`;
}

/** A link to this page, as markup for the copy of another pass. */
function linkToPage(label: string): string {
  const link = {
    href: location.pathname,
    textContent: label,
    className: "block py-1.5 font-semibold underline underline-offset-4",
  };
  return Object.assign(document.createElement("a"), link).outerHTML;
}

/** What the copy needs to look like the page. */
async function filesOfPage(): Promise<string[]> {
  await document.fonts.ready;
  const links = document.querySelectorAll<HTMLLinkElement>("link[rel=stylesheet], link[rel=icon]");
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  return [
    // A browser asks for this one whenever it sees no icon link, as during a navigation.
    "/favicon.ico",
    ...Array.from(links, ({ href }) => href),
    ...[...document.images].filter((image) => !image.closest("[data-online-only]")).map(({ src }) => src),
    ...loaded.filter((url) => url.includes(".woff2")),
  ];
}

/** Resolves once the worker answers for passes in every language, and for links that name none. */
async function startWorker(): Promise<void> {
  // The bundler finds a worker and its scope only when both are spelled out in the call.
  const registrations = await Promise.all([
    navigator.serviceWorker.register(new URL("./pass-worker.ts", import.meta.url), { scope: "/bookings" }),
    navigator.serviceWorker.register(new URL("./pass-worker.ts", import.meta.url), { scope: "/nl/bookings" }),
    navigator.serviceWorker.register(new URL("./pass-worker.ts", import.meta.url), { scope: "/fr/bookings" }),
    navigator.serviceWorker.register(new URL("./pass-worker.ts", import.meta.url), { scope: "/de/bookings" }),
    navigator.serviceWorker.register(new URL("./pass-worker.ts", import.meta.url), { scope: "/en/bookings" }),
  ]);
  for (const { active, waiting, installing } of registrations) {
    const worker = active ?? waiting ?? installing;
    while (worker?.state !== "activated") {
      await new Promise((changed) => worker?.addEventListener("statechange", changed, { once: true }));
    }
  }
}
