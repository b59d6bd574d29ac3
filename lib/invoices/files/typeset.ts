// PDFKit sets a text in one font and one direction. A name can need several of each.

import createBidi from "bidi-js";
import type { Font } from "fontkit";
import { LRUCache } from "lru-cache";
import { type Fonts, loadFonts, type Weight } from "./fonts";

/** Text in one font and one direction. */
export interface Run {
  text: string;
  font: Font;
  /** As in Unicode's bidirectional algorithm: an odd one reads from right to left. */
  level: number;
  /** What a search or a copy must find, where that is not what is drawn. */
  standsFor?: string;
  /** No font has it. */
  isMissing?: boolean;
}

/** From left to right. Widths are in ems. */
export interface TextLine {
  runs: (Run & { width: number })[];
  width: number;
}

export type Typeset = (text: string, weight: Weight, maxWidth: number) => TextLine[];

export async function loadTypesetter(): Promise<Typeset> {
  const fonts = await loadFonts();
  const bidi = createBidi();
  const known = new LRUCache<string, TextLine[]>({ max: 2000 });
  return (text, weight, maxWidth) => {
    const key = `${weight} ${maxWidth} ${text}`;
    const lines = known.get(key) ?? wrap(spell(text, weight, fonts, bidi), maxWidth).map(arrange);
    known.set(key, lines);
    return lines;
  };
}

/** A line may break after a space, and between ideographs. */
const wordPattern = /[^ \p{Ideographic}]+ ?|.\p{M}* ?/gu;
const letterPattern = /.[\p{M}\p{Default_Ignorable_Code_Point}]*/gu;

/** A text's words, each as a run for every letter. */
function spell(typed: string, weight: Weight, fonts: Fonts, bidi: ReturnType<typeof createBidi>): Run[][] {
  const text = typed.replace(/[ \p{Cc}\p{Zl}\p{Zp}]+/gu, " ").trim();
  const { levels } = bidi.getEmbeddingLevels(text);
  return Array.from(text.matchAll(wordPattern), ({ 0: found, index: start }) => {
    // Spaces that do not break have done their work, and not every font has them.
    const word = found.replace(/\p{Zs}/gu, " ");
    const wordFont = fonts.find(word, weight);
    return Array.from(word.matchAll(letterPattern), ({ 0: letter, index }): Run => {
      const level = levels[start + index] ?? 0;
      const font = wordFont ?? fonts.find(letter, weight);
      if (!font) return { text: "□", font: fonts.lastResort(), level, standsFor: letter, isMissing: true };
      const mirrored = level % 2 === 1 && bidi.getMirroredCharacter(letter);
      return mirrored ? { text: mirrored, font, level, standsFor: letter } : { text: letter, font, level };
    });
  });
}

function wrap(words: Run[][], maxWidth: number): Run[][] {
  const parts = words.flatMap((word) => (widthOf(word) > maxWidth ? word.map((letter) => [letter]) : [word]));
  const lines: Run[][] = [];
  let room = 0;
  for (const part of parts) {
    const last = lines.at(-1);
    if (last && widthOf(withoutEndSpace(part)) <= room) last.push(...part);
    else {
      lines.push([...part]);
      room = maxWidth;
    }
    room -= widthOf(part);
  }
  return lines.map(withoutEndSpace);
}

const withoutEndSpace = (letters: Run[]) => (letters.at(-1)?.text === " " ? letters.slice(0, -1) : letters);

const widthOf = (letters: Run[]) => join(letters).reduce((sum, run) => sum + measure(run), 0);

/** Word by word, as PDFKit will draw it. */
const measure = ({ text, font }: Run) =>
  text.split(/(?<= )/).reduce((sum, word) => sum + font.layout(word).advanceWidth, 0) / font.unitsPerEm;

/** A font turns a word around by its script alone, which is wrong for the signs between words and for Arabic digits. */
const standsAlone = ({ text, level, standsFor }: Run) =>
  standsFor !== undefined || (level % 2 === 1 ? !/^\p{L}/u.test(text) : /^[\u0600-\u06ff]/.test(text));

function join(letters: Run[]): Run[] {
  const runs: Run[] = [];
  for (const letter of letters) {
    const last = runs.at(-1);
    if (last?.font === letter.font && last.level === letter.level && ![last, letter].some(standsAlone))
      last.text += letter.text;
    else runs.push({ ...letter });
  }
  return runs;
}

/** From the deepest level up, each stretch at that level or deeper is turned around. */
function arrange(letters: Run[]): TextLine {
  const runs = join(letters).map((run) => ({ ...run, width: measure(run) }));
  for (let level = Math.max(...runs.map((run) => run.level)); level > 0; level--) {
    let start = 0;
    for (let end = 0; end <= runs.length; end++) {
      if ((runs[end]?.level ?? 0) >= level) continue;
      runs.splice(start, end - start, ...runs.slice(start, end).reverse());
      start = end + 1;
    }
  }
  return { runs, width: runs.reduce((sum, { width }) => sum + width, 0) };
}
