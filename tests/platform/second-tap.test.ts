import { expect, test } from "vitest";
import { isSecondTap } from "@/components/ui/second-tap";

/** As from a phone that counts every tap as a first. */
const tap = (timeStamp, clientX) =>
  isSecondTap({ nativeEvent: { pointerType: "touch" }, detail: 1, timeStamp, clientX, clientY: 0 });

test("a tap is the second of two when it comes soon, and at the same place", () => {
  expect([tap(0, 100), tap(300, 110)]).toEqual([false, true]);
  expect(tap(1000, 110)).toBe(false);
  expect(tap(1200, 200)).toBe(false);
});
