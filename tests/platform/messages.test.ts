import { parse, TYPE } from "@formatjs/icu-messageformat-parser";
import { expect, test } from "vitest";
import { messages } from "@/lib/platform/translator";

function flatten(tree, prefix = "") {
  return Object.entries(tree).flatMap(([key, value]) =>
    typeof value === "string" ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  );
}

/** The values and tags that a message shows. A choice may serve one language's grammar alone. */
function placeholders(elements) {
  return elements.flatMap((element) => [
    ...([TYPE.literal, TYPE.pound, TYPE.select].includes(element.type) ? [] : [element.value]),
    ...placeholders(element.children ?? []),
    ...Object.values(element.options ?? {}).flatMap((option) => placeholders(option.value)),
  ]);
}

const outline = (language) =>
  Object.fromEntries(
    flatten(messages[language]).map(([key, text]) => [
      key,
      text.trim() ? [...new Set(placeholders(parse(text)))].sort().join(" ") : `empty in ${language}`,
    ]),
  );

test.each(["nl", "fr", "de"])("%s has every message, with the same placeholders as English", (language) => {
  expect(outline(language)).toEqual(outline("en"));
});

// "Geboekt" and "boeken" stay free for the ledger.
test('Dutch has one word for a booking, "reservatie", and one for a spot, "plaats"', () => {
  const strays = /boeking|reservering|\bboek\b|plek/i;
  expect(flatten(messages.nl).filter(([, text]) => strays.test(text))).toEqual([]);
});

test("the space that French puts before a colon stays out of number formats, which it would switch off", () => {
  expect(flatten(messages.fr).filter(([, text]) => /[\u00a0\u202f]::/.test(text))).toEqual([]);
});
