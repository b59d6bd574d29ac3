import { type Language, languageOf } from "@/lib/core/language";
import { placeholder } from "./mapping";

export const maxLinkLength = 1000;

export interface Link {
  /** Without tracking parameters. */
  url: string;
  id: string;
  /** The words in the link, with spaces between them. */
  name?: string;
  language?: Language;
}

/** An id takes as little as it can, so it ends at the first dash in `{id}-{name}` and starts at the last in `{name}-{id}`. */
const shapes: Record<string, string> = {
  language: "([a-z]{2}(?:[-_][A-Za-z]{2})?)",
  name: "([^/]+)",
  id: "([^/]+?)",
  any: "([^/]+)",
};

/** Undefined unless the link fits one of the partner's patterns. */
export function readLink(patterns: string[], given: string): Link | undefined {
  const url = given.length <= maxLinkLength ? URL.parse(given) : null;
  if (!url || url.username || url.password) return undefined;
  const parts = patterns.map((pattern) => match(new URL(pattern), url)).find((found) => found?.id);
  if (!parts?.id) return undefined;
  for (const name of [...url.searchParams.keys()]) if (/^utm_/i.test(name)) url.searchParams.delete(name);
  return {
    url: url.href,
    id: parts.id,
    name: parts.name?.replace(/[-_+]+/g, " "),
    language: languageOf(parts.language),
  };
}

function match(pattern: URL, url: URL): Record<string, string | undefined> | undefined {
  const [template, path] = [pattern, url].map(({ pathname }) => decoded(pathname.replace(/\/$/, "")));
  if (`${pattern.protocol}${pattern.host}` !== `${url.protocol}${url.host}`) return undefined;
  if (template === undefined || path === undefined) return undefined;
  // Every second piece is a placeholder's name.
  const pieces = template.split(placeholder);
  const source = pieces.map((piece, at) => (at % 2 ? shapes[piece] : piece.replace(/\W/g, "\\$&")));
  const found = new RegExp(`^${source.join("")}$`).exec(path);
  if (!found) return undefined;
  const inPath = pieces.filter((_, at) => at % 2).map((name, at) => [name, found[at + 1]]);
  const inQuery = [...pattern.searchParams].map(([key, value]) => [
    value.replace(placeholder, "$1"),
    url.searchParams.get(key) ?? undefined,
  ]);
  return Object.fromEntries([...inPath, ...inQuery]);
}

function decoded(path: string): string | undefined {
  try {
    return decodeURIComponent(path);
  } catch {
    return undefined;
  }
}

const amongWords = /(?:[a-z]+:\/\/|\bwww\.)[^\s<>]+/i;
const withoutScheme = /^(?:[\w.-]+\.[a-z]{2,}|localhost|[\d.]{7,})(?::\d+)?\/\S*$/i;
const closingPunctuation = /[.,;:!?)\]"'”“’»]+$/;

/**
 * The addresses that a pasted link may stand for, or none if the text holds no link. A share button puts
 * words around a link, and an address bar hides its scheme and its `www.`.
 */
export function pastedLinks(text: string): string[] {
  const [link] = amongWords.exec(text) ?? withoutScheme.exec(text) ?? [];
  if (!link) return [];
  const bare = link.replace(closingPunctuation, "").replace(/^(https?:\/\/)?(www\.)?/i, "");
  return ["https://", "https://www.", "http://", "http://www."].map((start) => start + bare);
}
