import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { Font, GlyphRun } from "fontkit";
import { LRUCache } from "lru-cache";
import { packageFile } from "@/lib/platform/package-files";

export type Weight = "regular" | "bold";

export interface Fonts {
  /** The first font that has all of this text: the site's own, or one for other scripts. */
  find(text: string, weight: Weight): Font | undefined;
  /** Its empty box stands for a character that no font has. */
  lastResort(): Font;
}

/** Latin in the site's typeface, then Greek, Cyrillic, Arabic, Hebrew and more. */
const alphabets = {
  regular: [
    "@expo-google-fonts/figtree/400Regular/Figtree_400Regular.ttf",
    "dejavu-fonts-ttf/ttf/DejaVuSans.ttf",
  ],
  bold: [
    "@expo-google-fonts/figtree/700Bold/Figtree_700Bold.ttf",
    "dejavu-fonts-ttf/ttf/DejaVuSans-Bold.ttf",
  ],
} as const;

/** Chinese and Japanese come in a hundred files, with an index of which has what. */
const ideographs = "@fontsource-variable/noto-sans-sc";

/** Each file is read when a text first needs it, and then kept. */
export async function loadFonts(): Promise<Fonts> {
  const { create } = await import(/* turbopackIgnore: true */ "fontkit");
  const { resolve } = createRequire(packageFile("package.json"));
  const read = (file: string) => readFileSync(/* turbopackIgnore: true */ resolve(file));

  const opened = new Map<string, Font>();
  const open = (file: string): Font => {
    let font = opened.get(file);
    if (!font) {
      font = create(read(file)) as Font;
      if (file.startsWith(ideographs)) font = font.getVariation({ wght: 500 });
      opened.set(file, rememberLayouts(font));
    }
    return font;
  };

  let index: [file: string, range: RegExp][] | undefined;
  function* filesFor(text: string, weight: Weight) {
    yield* alphabets[weight];
    yield alphabets.regular[1];
    index ??= Object.entries<string>(JSON.parse(read(`${ideographs}/unicode.json`).toString())).map(
      ([part, ranges]) => [
        `${ideographs}/files/noto-sans-sc-${part.replace(/[[\]]/g, "")}-wght-normal.woff2`,
        new RegExp(`^[${ranges.replace(/,?(?:U\+)?([\da-f]+)/gi, "\\u{$1}")}]*$`, "u"),
      ],
    );
    for (const [file, range] of index) if (range.test(text)) yield file;
  }

  return {
    find(text, weight) {
      const visible = text.replace(/\p{Default_Ignorable_Code_Point}/gu, "");
      const codes = Array.from(visible, (character) => character.codePointAt(0) ?? 0);
      for (const file of filesFor(visible, weight)) {
        const font = open(file);
        if (codes.every((code) => font.hasGlyphForCodePoint(code))) return font;
      }
      return undefined;
    },
    lastResort: () => open(alphabets.regular[1]),
  };
}

/** Shaping words is most of a PDF's work, and PDFKit forgets them after each document. */
function rememberLayouts(font: Font): Font {
  const layout = font.layout.bind(font);
  const runs = new LRUCache<string, GlyphRun>({
    max: 2000,
    memoMethod(word) {
      // Without "fi" as one glyph, a search finds such words in every viewer.
      const run = layout(word, { liga: false });
      // A viewer turns a right-to-left line around letter by letter, also within a ligature.
      if (run.direction === "rtl")
        run.glyphs = run.glyphs.map(({ id, codePoints }) => font.getGlyph(id, [...codePoints].reverse()));
      return run;
    },
  });
  font.layout = (word: string) => {
    const run = runs.memo(word);
    // PDFKit scales the positions in place.
    const positions = run.positions.map((position) => ({ ...position }));
    return Object.assign(Object.create(Object.getPrototypeOf(run)), run, { positions });
  };
  return font;
}
