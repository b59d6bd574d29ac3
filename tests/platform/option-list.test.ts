import { expect, test } from "vitest";
import { optionList, optionsHtml } from "@/components/ui/option-list";

test("a list's texts stay text, and only the given value is selected", () => {
  const list = optionList([["", "–"], "08:00", ['a"b', "Trinidad & <Tobago>"]]);
  expect(optionsHtml(list, "08:00")).toBe(
    '<option value="">–</option><option selected="">08:00</option>' +
      '<option value="a&#34;b">Trinidad &#38; &#60;Tobago></option>',
  );
  expect(optionsHtml(list, "")).toMatch(/^<option selected="" value="">–<\/option><option>08:00/);
});
