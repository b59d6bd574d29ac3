import { expect, test } from "vitest";
import { renderMail } from "@/lib/platform/mail-layout";
import { example } from "./example";

test("the plain text says everything that the HTML does", () => {
  const { html, text } = renderMail({
    ...example,
    code: "061442",
    links: [{ label: "Itinéraire", url: "https://oprit.test/go" }],
  });
  for (const said of [
    example.heading,
    ...example.paragraphs,
    ...example.notes,
    "061442",
    "12,50 €",
    "Ouvrir mon pass",
    "https://oprit.test/go",
  ]) {
    expect(text).toContain(said);
    expect(html).toContain(said);
  }
});

test("markup stays text in every field", () => {
  const typed = `"><marquee>Tom & Co</marquee>`;
  const link = { label: typed, url: `https://oprit.test/${typed}` };
  const { html, text } = renderMail({
    ...example,
    subject: typed,
    heading: typed,
    paragraphs: [`${typed}\nnext line`],
    code: typed,
    facts: [{ label: typed, value: typed }],
    button: link,
    links: [link],
    notes: [typed],
  });
  expect(html).not.toContain("<marquee");
  expect(html).toContain("&#34;&#62;&#60;marquee&#62;Tom &#38; Co&#60;/marquee&#62;<br>next line");
  expect(text).toContain(typed);
});
