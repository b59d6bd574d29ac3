import { buffer } from "node:stream/consumers";
import { singleton } from "@/lib/platform/singleton";
import type { Weight } from "./fonts";
import { loadTypesetter } from "./typeset";

/** The site's, from app/globals.css. */
export const colours = {
  ink: "#14201b",
  muted: "#56635d",
  line: "#e1e6e3",
  sunken: "#f4f6f4",
  accent: "#0b7a55",
  accentSoft: "#e8f5ee",
  onAccent: "#ffffff",
};

export interface Paragraph {
  text: string | undefined;
  size?: number;
  weight?: Weight;
  colour?: keyof typeof colours;
  /** Room above it. */
  gap?: number;
}

/** Paragraphs under each other. All measures are in points. */
export interface Column {
  x: number;
  width: number;
  align?: "right";
  paragraphs: Paragraph[];
}

export type Sheet = Awaited<ReturnType<typeof openSheet>>;

const leading = 1.4;

/** An A4 PDF on which text in any script can be measured and drawn. */
export async function openSheet(about: { title: string; author: string; locale: string; date: Date }) {
  // PDFKit is slow to load and reads files beside its own, so it stays out of the bundles.
  const { default: PDFDocument } = await import(/* turbopackIgnore: true */ "pdfkit");
  const typeset = await singleton("typesetter", loadTypesetter);
  const pdf = new PDFDocument({
    size: "A4",
    margin: 0,
    // Or it would load Helvetica for each document.
    font: "",
    pdfVersion: "1.7",
    bufferPages: true,
    displayTitle: true,
    lang: about.locale,
    // The file's id is made from these, so none may come from the clock.
    info: { Title: about.title, Author: about.author, Creator: "Oprit", CreationDate: about.date },
  });
  let lacksCharacters = false;

  function place({ width, paragraphs }: Column) {
    let height = 0;
    const lines = paragraphs.flatMap(({ text, size = 9.5, weight = "regular", colour = "ink", gap = 0 }) => {
      if (!text) return [];
      height += gap;
      return typeset(text, weight, width / size).map((line) => {
        height += size * leading;
        return { ...line, size, colour, baseline: height - size * 0.35 };
      });
    });
    return { lines, height };
  }

  /** Viewers place a replacement by the font and the axes at its end, so it must end before PDFKit resets those. */
  function writeAs(actual: string, write: () => void): void {
    const { addContent } = pdf;
    pdf.addContent = (operator) => {
      if (operator === "ET") pdf.endMarkedContent();
      addContent.call(pdf, operator);
      return operator === "BT" ? pdf.markContent("Span", { actual }) : pdf;
    };
    write();
    pdf.addContent = addContent;
  }

  function drawColumn(column: Column, top: number): number {
    const { lines, height } = place(column);
    for (const { runs, width, size, colour, baseline } of lines) {
      let x = column.x + (column.align === "right" ? column.width - width * size : 0);
      pdf.fillColor(colours[colour]).fontSize(size);
      for (const run of runs) {
        lacksCharacters ||= run.isMissing === true;
        // PDFKit takes a parsed font, though its types do not say so.
        pdf.font(run.font as unknown as Buffer);
        const write = () =>
          pdf.text(run.text, x, top + baseline, { lineBreak: false, baseline: "alphabetic" });
        if (run.standsFor) writeAs(run.standsFor, write);
        else write();
        x += run.width * size;
      }
    }
    return height;
  }

  return {
    pdf,
    heightOf: (columns: Column[]) => Math.max(...columns.map((column) => place(column).height)),
    /** Draws columns side by side, and gives the height of the tallest. */
    draw: (columns: Column[], top: number) => Math.max(...columns.map((column) => drawColumn(column, top))),
    /** Whether a box has been drawn for a character that no font has. */
    lacksCharacters: () => lacksCharacters,
    finish(): Promise<Buffer> {
      pdf.end();
      return buffer(pdf);
    },
  };
}
