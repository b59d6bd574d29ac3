import { z } from "zod";
import type { Coordinates } from "@/lib/core/geo";
import type { Language } from "@/lib/core/language";
import { keyOf, type Phrase, toPhrase } from "./text/words";

export const placeKinds = [
  "town",
  "postcode",
  "station",
  "metro",
  "airport",
  "hospital",
  "venue",
  "landmark",
  "street",
] as const;
export type PlaceKind = (typeof placeKinds)[number];

export const placeSchema = z.object({
  name: z.string(),
  kind: z.enum([...placeKinds, "point"]),
  latitude: z.number(),
  longitude: z.number(),
});

/** A place as a caller sees it. */
export type Place = z.output<typeof placeSchema>;

/** A name, and what it is in the languages where that differs. */
export type Names = { local: string } & Partial<Record<Language, string>>;

/** A built-in or imported place, with everything that it is called. */
export interface KnownPlace extends Coordinates {
  id: string;
  kind: PlaceKind;
  /** For a postcode, those of its town. */
  names: Names;
  /** Understood, but never shown. */
  aliases: string[];
  /** From 0 to 1: how likely a driver is to mean this one of several with the same name. */
  importance: number;
  postcode?: string | null;
  municipality?: Names | null;
  /** For a municipality or postcode whose streets were imported: how far from here the furthest is. */
  streetsWithinM?: number;
  /** For a point on a street. It is estimated if the source lacks this number. */
  house?: { number: string; exact: boolean };
  /** Absent for Oprit's own places. */
  source?: "geocoder" | "listings";
}

export const nameIn = (names: Names, language: Language) => names[language] ?? names.local;

export const allNames = ({ names, aliases }: KnownPlace) => [
  ...new Set([...Object.values(names), ...aliases]),
];

/** Someone else's text as a name: without what would read as a link or as coordinates, and short enough to search for. */
export const asName = (text: string) =>
  (text.match(/[\p{L}\p{M}\p{N}'’&-]+/gu) ?? [])
    .join(" ")
    .replace(/(?<=\S) -(?=\S)/g, "-")
    .slice(0, 80);

const logScale = (value: number, low: number, high: number) =>
  Math.min(1, Math.max(0, Math.log(value / low) / Math.log(high / low)));

export const townImportance = (inhabitants: number) => logScale(inhabitants, 300, 1_000_000);

export const stationImportance = (weekdayBoardings: number) => logScale(weekdayBoardings, 10, 100_000);

const known = new WeakMap<KnownPlace, Phrase[]>();

/** Every way to write the place's names. */
export function phrasesOf(place: KnownPlace): Phrase[] {
  let phrases = known.get(place);
  if (!phrases) {
    const spellings = allNames(place).flatMap((name) => [name, name.replace(/[äöü]/g, withoutUmlaut)]);
    phrases = [...new Set(spellings)].map(toPhrase);
    known.set(place, phrases);
  }
  return phrases;
}

/** Whether one of the names is the same in both, however it is spelt. */
export function shareName(a: Names, b: Names): boolean {
  const keysOf = (names: Names) => Object.values(names).map((name) => keyOf(toPhrase(name)));
  const keys = keysOf(a);
  return keysOf(b).some((key) => keys.includes(key));
}

/** The words under which an index files the place. */
export const searchWordsOf = (place: KnownPlace) => [
  ...new Set(phrasesOf(place).flatMap(({ words, joined }) => [...words, joined])),
];

const withoutUmlaut = (letter: string) => `${letter.normalize("NFD")[0]}e`;
