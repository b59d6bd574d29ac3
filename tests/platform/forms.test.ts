import { createElement } from "react";
import { renderToString } from "react-dom/server";
import { expect, test } from "vitest";
import { FormStateContext } from "@/components/ui/action-form";
import { ChoiceInput, TextField } from "@/components/ui/fields";
import { isSecondTap } from "@/components/ui/submit-button";

/** As from a phone that counts every tap as a first. */
const tap = (timeStamp, clientX) =>
  isSecondTap({ nativeEvent: { pointerType: "touch", detail: 1, timeStamp, clientX, clientY: 0 } });

test("a tap is the second of two when it comes soon, and at the same place", () => {
  expect([tap(0, 100), tap(300, 110)]).toEqual([false, true]);
  expect([tap(799, 110), tap(1299, 110)]).toEqual([true, false]);
  expect([tap(1400, 139), tap(1500, 169)]).toEqual([true, false]);
});

test.each([
  ["a plain field", TextField, { label: "Price", defaultValue: "12" }, 'value="typed"'],
  ["a controlled field", TextField, { label: "Price", value: "12", onChange() {} }, 'value="typed"'],
  ["a choice", ChoiceInput, { type: "radio", value: "typed" }, 'checked=""'],
])("on the page of an error, %s shows what was sent", (_, Field, props, shown) => {
  const field = createElement(Field, { name: "price", ...props });
  const refused = { values: { price: "typed" } };
  expect(renderToString(createElement(FormStateContext, { value: refused }, field))).toContain(shown);
});
