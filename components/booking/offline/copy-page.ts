import type { PassCopy } from "./saved-passes";

/**
 * The page as it stands, without the app's scripts, which could do nothing offline. Elements marked
 * `data-online-only` are left out, and those marked `data-offline-only` are shown.
 */
export function copyPage(codeUntil: number | undefined): Omit<PassCopy, "renderedAt"> {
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
export function linkToPage(label: string): string {
  const link = {
    href: location.pathname,
    textContent: label,
    className: "block py-1.5 font-semibold underline underline-offset-4",
  };
  return Object.assign(document.createElement("a"), link).outerHTML;
}

/** What the copy needs to look like the page. */
export async function filesOfPage(): Promise<string[]> {
  await document.fonts.ready;
  const links = document.querySelectorAll<HTMLLinkElement>("link[rel=stylesheet], link[rel=icon]");
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  return [
    // A browser asks for this one whenever it sees no icon link, as during a navigation.
    "/favicon.ico",
    ...Array.from(links, ({ href }) => href),
    ...Array.from(document.images, ({ src }) => src),
    ...loaded.filter((url) => url.includes(".woff2")),
  ];
}
