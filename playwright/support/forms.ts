import { expect } from "@playwright/test";

/** What the browser prints for a request that a test has cut off. */
export const cutOffErrors = /ERR_INTERNET_DISCONNECTED|ERR_FAILED|Failed to fetch/;

export const connectionNotice = (page) => page.getByRole("alert").filter({ hasText: "No connection" });

/** Next adds this element once the page answers to input. */
export const hydrated = (page) => page.locator("next-route-announcer").waitFor({ state: "attached" });

/** All that stands in the page's fields. */
export const typedOn = (page) =>
  page
    .locator("main :is(input:not([type=hidden]), textarea, select)")
    .evaluateAll((fields) => fields.map(({ name, value, checked }) => ({ name, value, checked })));

/** Changes every field of a form, to what makes no sense as an amount or an address. */
export async function scribbleIn(form) {
  await form.evaluate((element) => {
    element.noValidate = true;
  });
  for (const choice of await form.locator("[type=checkbox]:visible, [type=radio]:visible").all())
    await choice.evaluate((input) => input.click());
  for (const select of await form.locator("select:visible").all())
    await select.selectOption({ index: (await select.locator("option").count()) - 1 });
  const texts = ":is(textarea, input:not([type]), [type=text], [type=search], [type=tel]):visible";
  for (const [index, field] of (await form.locator(texts).all()).entries()) await field.fill(`Text ${index}`);
  for (const day of await form.locator("[type=date]:visible").all()) await day.fill("2020-02-02");
}

export const unfold = (page) =>
  page.locator("main details").evaluateAll((folds) => {
    for (const fold of folds) fold.open = true;
  });

/** Presses a button with the network cut. The page must say so, and stay as it is. */
export async function expectSurvivesCut(page, button) {
  const before = [page.url(), await typedOn(page)];
  await page.context().setOffline(true);
  // As with the keyboard, which no open list of suggestions gets in the way of.
  await button.press("Enter");
  await expect(connectionNotice(page)).toBeVisible();
  await expect(button).toBeEnabled();
  expect([page.url(), await typedOn(page)]).toEqual(before);
  await connectionNotice(page).locator("..").getByRole("button", { name: "Close" }).click();
  await page.context().setOffline(false);
}

/** Fills in each form of the page in turn, and presses each of its buttons with the network cut. */
export async function cutEveryForm(page) {
  await hydrated(page);
  await unfold(page);
  const buttons = "button[type=submit]:enabled:visible:not([data-done])";
  const forms = await page.locator("form", { has: page.locator(buttons) }).all();
  expect(forms, `forms at ${page.url()}`).not.toEqual([]);
  for (const form of forms) {
    // Some fields send their form by themselves.
    await page.context().setOffline(true);
    await scribbleIn(form);
    for (const button of await form.locator(buttons).all()) await expectSurvivesCut(page, button);
  }
}
