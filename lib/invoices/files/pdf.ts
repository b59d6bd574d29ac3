import type { Day } from "@/lib/core/brussels-time";
import { formatCompanyNumber } from "@/lib/core/company";
import { countryName } from "@/lib/core/countries";
import { formatDay } from "@/lib/core/format-stay";
import { locales, numberFormat } from "@/lib/core/language";
import { type Cents, currency, formatMoney } from "@/lib/core/money";
import { vatPercentOf } from "@/lib/core/vat";
import { type Messages, translator } from "@/lib/platform/translator";
import type { Buyer, DocumentLine, DocumentRow } from "../tables";
import { identifyParty } from "./identify-party";
import { legalWording } from "./legal-wording";
import { type Column, colours, openSheet, type Paragraph, type Sheet } from "./sheet";

const [left, right, top, bottom] = [50, 545, 46, 775];
const fullWidth = right - left;
const padding = 10;
/** Where the buyer and the totals begin. */
const middle = 308;

type Label = keyof Messages["documents"]["labels"];

interface Page {
  sheet: Sheet;
  document: DocumentRow;
  words: ReturnType<typeof wordsFor>;
  /** How far down it is filled. */
  y: number;
}

export async function writePdf(document: DocumentRow): Promise<Buffer> {
  const { number, issuedOn, content } = document;
  const words = wordsFor(document);
  const sheet = await openSheet({
    title: `${words.titles[0]} ${number}`,
    author: content.seller.name,
    locale: locales[content.language],
    date: new Date(`${issuedOn}T12:00Z`),
  });
  const page = { sheet, document, words, y: top };
  for (const draw of [drawHeader, drawParties, drawFacts, drawLines, drawTotals, drawNotes, drawFooters])
    draw(page);
  return sheet.finish();
}

/** What the law prescribes stands in the reader's language, and in that of the seller's region. */
function wordsFor({ kind, content: { language, legalLanguage, seller } }: DocumentRow) {
  const both = [...new Set([language, legalLanguage])].map(translator);
  const percent = vatPercentOf(seller.status);
  return {
    t: translator(language),
    titles: both.map((t) => t(`documents.kinds.${kind}`)),
    label: (key: Label) => [...new Set(both.map((t) => t(`documents.labels.${key}`, { percent })))],
    day: (day: Day) => formatDay(day, language, { day: "numeric", month: "short", year: "numeric" }),
    money: (amount: Cents) => formatMoney(amount, language),
  };
}

const caption = (text: string | undefined): Paragraph => ({ text, size: 8, colour: "muted" });

const across = (...paragraphs: Paragraph[]): Column[] => [{ x: left, width: fullWidth, paragraphs }];

/** Starts a new page unless this much still fits, and says whether it did. */
function makeRoom(page: Page, height: number): boolean {
  if (page.y + height <= bottom) return false;
  page.sheet.pdf.addPage();
  page.y = top;
  drawHeader(page);
  return true;
}

function drawRule({ sheet }: Page, y: number): void {
  sheet.pdf.moveTo(left, y).lineTo(right, y).lineWidth(0.75).stroke(colours.line);
}

function drawHeader(page: Page): void {
  const { sheet, document, words } = page;
  sheet.pdf
    .save()
    .translate(left - 2, top)
    .path(
      "M13.4 1.9a4 4 0 0 1 5.2 0l10 8.4a4 4 0 0 1 1.4 3V27a4 4 0 0 1-4 4H6a4 4 0 0 1-4-4V13.3a4 4 0 0 1 1.4-3z",
    )
    .fill(colours.accent)
    .path("M12.5 25V12H17a4.2 4.2 0 0 1 0 8.4h-4.5")
    .lineWidth(3.2)
    .lineCap("round")
    .lineJoin("round")
    .stroke(colours.onAccent)
    .restore();
  const [title, legalTitle] = words.titles;
  const brand: Paragraph = { text: "Oprit", size: 23, weight: "bold", colour: "accent" };
  const paragraphs: Paragraph[] = [
    { text: title, size: 20, weight: "bold", gap: 3 },
    { text: [legalTitle, document.number].filter(Boolean).join(" "), size: 11, colour: "muted" },
  ];
  const columns: Column[] = [
    { x: left + 37, width: 100, paragraphs: [brand] },
    { x: middle, width: right - middle, align: "right", paragraphs },
  ];
  page.y += sheet.draw(columns, page.y) + 28;
}

function drawParties(page: Page): void {
  const { sheet, document, words } = page;
  const { seller, buyer, language } = document.content;
  const column = (x: number, label: Label, party: Buyer): Column => ({
    x,
    width: right - middle,
    paragraphs: [
      caption(words.label(label).join(" · ")),
      { text: party.name, size: 12, weight: "bold", gap: 2 },
      { text: party.street, gap: 1 },
      { text: [party.postcode, party.city].join(" ").trim() },
      { text: buyer.country === seller.country ? undefined : countryName(party.country, language) },
      { text: numberLine(page, party), gap: 3 },
    ],
  });
  page.y += sheet.draw([column(left, "seller", seller), column(middle, "buyer", buyer)], page.y) + 22;
}

function numberLine({ words: { t } }: Page, { number, country }: Buyer): string | undefined {
  if (!number) return undefined;
  if (country === "BE")
    return t("documents.numbers.belgian", { number: formatCompanyNumber({ number, country }) });
  const { vatNumber } = identifyParty({ number, country });
  return t(`documents.numbers.${vatNumber ? "vat" : "other"}`, { number: vatNumber ?? number });
}

function drawFacts(page: Page): void {
  const { sheet, document, words } = page;
  const { kind, issuedOn, month, content } = document;
  const { period, corrects } = content;
  const facts: [Label, string, number][] = [
    ["issuedOn", words.day(issuedOn), 105],
    ["period", [...new Set([period.from, period.to])].map(words.day).join(" – "), 153],
    [kind === "invoice" && !month ? "paidOn" : "settledOn", words.day(content.paidOn), 125],
    ["reference", content.reference, 112],
  ];
  let x = left;
  const columns = facts.map(([label, text, width]): Column => {
    x += width;
    return {
      x: x - width,
      width: width - 4,
      paragraphs: [caption(words.label(label).join(" · ")), { text, weight: "bold", gap: 1 }],
    };
  });
  drawRule(page, page.y);
  page.y += sheet.draw(columns, page.y + padding) + 2 * padding;
  drawRule(page, page.y);

  const corrected =
    corrects &&
    words.t("documents.corrects", { number: corrects.number, date: words.day(corrects.issuedOn) });
  const about = across({ text: content.about, size: 11, weight: "bold" }, { text: corrected, gap: 2 });
  page.y += sheet.draw(about, page.y + 22) + 34;
}

const table = [
  { label: "description", x: left + padding, width: 200 },
  { label: "quantity", x: 262, width: 48, align: "right" },
  { label: "unitPrice", x: 314, width: 88, align: "right" },
  { label: "vatRate", x: 406, width: 40, align: "right" },
  { label: "lineAmount", x: 450, width: 85, align: "right" },
] as const;

function drawLines(page: Page): void {
  const { sheet, document, words } = page;
  const head = table.map(({ label, ...column }): Column => {
    const [own, legal] = words.label(label);
    return { ...column, paragraphs: [{ text: own, size: 8, weight: "bold" }, caption(legal)] };
  });
  const drawHead = () => {
    const height = sheet.heightOf(head) + 12;
    sheet.pdf.roundedRect(left, page.y, fullWidth, height, 5).fill(colours.sunken);
    sheet.draw(head, page.y + 6);
    page.y += height;
  };
  drawHead();
  for (const line of document.content.lines) {
    const cells = cellsOf(page, line);
    const row = table.map((column, index): Column => ({ ...column, paragraphs: cells[index] ?? [] }));
    const height = sheet.heightOf(row) + 14;
    if (makeRoom(page, height)) drawHead();
    sheet.draw(row, page.y + 7);
    page.y += height;
    drawRule(page, page.y);
  }
}

function cellsOf(
  { document, words }: Page,
  { name, detail, quantity, amount, vat }: DocumentLine,
): Paragraph[][] {
  const { language, seller, exemption } = document.content;
  // Prices are set with VAT, so without it a unit may need more than two decimals. Three would read as thousands.
  const minimumFractionDigits = (amount - vat) % quantity === 0 ? 2 : 4;
  const unitPrice = numberFormat(language, { style: "currency", currency, minimumFractionDigits });
  const rate = numberFormat(language, { style: "percent" }).format(vatPercentOf(seller.status) / 100);
  return [
    [{ text: name }, { text: detail, size: 8.5, colour: "muted" }],
    [{ text: String(quantity) }],
    [{ text: unitPrice.format((amount - vat) / quantity / 100) }],
    [{ text: exemption ? "–" : rate }],
    [{ text: words.money(amount - vat) }],
  ];
}

function drawTotals(page: Page): void {
  const { sheet, document, words } = page;
  const { kind, total, vat, content } = document;
  const row = (label: Paragraph[], amount: Paragraph, amountWidth: number): Column[] => [
    { x: middle, width: right - padding - middle - amountWidth, paragraphs: label },
    { x: right - padding - amountWidth, width: amountWidth, align: "right", paragraphs: [amount] },
  ];
  const part = (label: Label, amount: Cents) =>
    row([{ text: words.label(label).join(" · "), colour: "muted" }], { text: words.money(amount) }, 66);
  const [own, legal] = words.label(kind === "invoice" ? "total" : "totalCredited");
  const parts = [part("base", total - vat), part(content.exemption ? "exempt" : "vat", vat)];
  const sum = row(
    [{ text: own, size: 11, weight: "bold", gap: legal ? 2 : 8 }, caption(legal)],
    { text: words.money(total), size: 22, weight: "bold", colour: "accent" },
    132,
  );
  const boxHeight = sheet.heightOf(sum) + 16;
  makeRoom(page, parts.reduce((height, each) => height + sheet.heightOf(each) + 4, 18) + boxHeight);

  page.y += 12;
  for (const each of parts) page.y += sheet.draw(each, page.y) + 4;
  page.y += 6;
  sheet.pdf
    .roundedRect(middle - padding, page.y, right - middle + padding, boxHeight, 8)
    .fill(colours.accentSoft);
  sheet.draw(sum, page.y + 8);
  page.y += boxHeight + 20;
}

function drawNotes(page: Page): void {
  const { sheet, document, words } = page;
  const [settled, ...others] = document.content.notes;
  const notes: Paragraph[] = [
    { text: settled, weight: "bold" },
    ...legalWording(document.content).map((text) => ({ text })),
    ...others.map((text): Paragraph => ({ text, colour: "muted" })),
    caption(sheet.lacksCharacters() ? words.t("documents.missingCharacters") : undefined),
  ];
  for (const note of notes.filter(({ text }) => text)) {
    makeRoom(page, sheet.heightOf(across(note)));
    page.y += sheet.draw(across(note), page.y) + 4;
  }
}

function drawFooters(page: Page): void {
  const { sheet, document, words } = page;
  const { count } = sheet.pdf.bufferedPageRange();
  // A loose page must say whose series its number belongs to.
  const source = [document.number, numberLine(page, document.content.seller)].join(" · ");
  for (let index = 0; index < count; index++) {
    sheet.pdf.switchToPage(index);
    drawRule(page, bottom + 16);
    const paragraphs = [caption(words.t("documents.page", { page: index + 1, count }))];
    sheet.draw(
      [...across(caption(source)), { x: left, width: fullWidth, align: "right", paragraphs }],
      bottom + 22,
    );
  }
}
