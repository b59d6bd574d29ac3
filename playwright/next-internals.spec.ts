// One test for each assumption in lib/web/next-internals.ts.
import { failureMark, routerHeaders } from "@/lib/web/next-internals";
import { hydrated } from "./support/forms";
import { expect, test } from "./support/test";

test("a missing page is a 404 that reads without scripts, and the router still gets it", async ({
  request,
}) => {
  const path = "/en/spots/garage-zzzzzz";
  const document = await request.get(path);
  expect(document.status()).toBe(404);
  expect(await document.text()).toMatch(/<h1[^>]*>We cannot find this page/);

  const forRouter = await request.get(path, { headers: { rsc: "1" } });
  expect([forRouter.status(), forRouter.headers()["content-type"]]).toEqual([200, "text/x-component"]);
});

test("a form shows why the launcher refused its action", async ({ page, expectedErrors }) => {
  expectedErrors.push(/status of 413/);
  await page.goto("/en/bookings");
  await hydrated(page);
  await page.route("**/en/bookings", (route) => route.continue({ postData: "x".repeat(70_000) }));
  await page.getByLabel("E-mail address").fill("driver@example.com");
  await page.getByRole("button", { name: "Mail me the links" }).click();
  await expect(page.getByRole("main").getByRole("alert")).toContainText("The request is too large");
});

test("proxy.ts runs in the launcher's process, and so can read its settings", async ({ request }) => {
  const answer = await request.get("/en?driver=key", { maxRedirects: 0 });
  expect(answer.status()).toBe(307);
  expect(answer.headers()["set-cookie"]).toMatch(/^oprit_driver=key;/);
});

test("a page that redirects or throws tells the router so in its data, which a sound page never does", async ({
  request,
}) => {
  async function click(path) {
    const answer = await request.get(path, { headers: { rsc: "1" } });
    for (const header of answer.headers().vary.toLowerCase().split(/,\s*/))
      if (header !== "accept-encoding") expect(header).toMatch(routerHeaders);
    return [answer.status(), (await answer.text()).includes(failureMark)];
  }
  expect(await click("/en/account")).toEqual([200, true]);
  expect(await click("/en")).toEqual([200, false]);
});
