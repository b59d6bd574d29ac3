import { addDays, today, weekdayOf } from "@/lib/core/brussels-time";

/** A Thursday that is one to two weeks away, whenever the tests run. */
export const thursday = addDays(today(new Date()), 14 - ((weekdayOf(today(new Date())) + 4) % 7));
export const friday = addDays(thursday, 1);
export const monday = addDays(thursday, -3);

export const queryOf = (page) => Object.fromEntries(new URL(page.url()).searchParams);

/** Opens the calendar of an English page and taps days, turning pages where needed. */
export async function tapDays(page, ...days) {
  await page.getByRole("button", { name: /^When/ }).click();
  const sheet = page.getByRole("dialog");
  await sheet.getByRole("grid").first().waitFor();
  for (const day of days) {
    const cell = sheet.locator(`[data-day="${day}"]:visible`);
    while ((await cell.count()) === 0) await sheet.getByRole("button", { name: "Next" }).first().click();
    await cell.click();
  }
  return sheet;
}
