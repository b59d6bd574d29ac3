import { allNames, type KnownPlace } from "../place";
import { type Phrase, toPhrase } from "./words";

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

/** The words under which an index files the place. */
export const searchWordsOf = (place: KnownPlace) => [
  ...new Set(phrasesOf(place).flatMap(({ words, joined }) => [...words, joined])),
];

const withoutUmlaut = (letter: string) => `${letter.normalize("NFD")[0]}e`;
