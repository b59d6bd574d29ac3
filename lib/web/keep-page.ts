// A page may let the launcher keep its HTML, which cli/server/kept-pages.ts then sends to visitors without our cookies.
import type { ServerResponse } from "node:http";
import { randomSecret } from "@/lib/platform/ids-and-secrets";
import { singleton } from "@/lib/platform/singleton";
import { currentResponse } from "./next-internals";

/** All that a page shows besides its address, the minute and cookies, with the way to read that again. */
export interface PageSource<Input = unknown, Data = unknown> {
  read(input: Input): Promise<Data>;
  input: Input;
  /** What `read` gave for this answer. It is compared as JSON. */
  data: Data;
}

export interface PageNotes {
  source?: PageSource;
  secrets: string[];
}

/** The launcher adds each answer that it could keep. */
export const pageNotes = singleton("page-notes", () => new WeakMap<ServerResponse, PageNotes>());

function currentNotes(): PageNotes | undefined {
  const response = currentResponse.getStore();
  return response && pageNotes.get(response);
}

export const readsNothing: PageSource = { read: async () => null, input: null, data: null };

/** Lets this page be sent again within the minute, each time that `read` still gives the same data. */
export function keepPageWhileSame<Input, Data>(source: PageSource<Input, Data>): void {
  const notes = currentNotes();
  if (notes) notes.source = source;
}

/** A secret that no two answers share, also when the page is kept. */
export function secretOfThisAnswer(): string {
  const secret = randomSecret();
  currentNotes()?.secrets.push(secret);
  return secret;
}
