import { readdirSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import AxeCoverage from "@/playwright/support/axe-coverage";
import { viewAt, views } from "@/playwright/support/views";

const specs = readdirSync("playwright").filter((file) => file.endsWith(".spec.ts"));
const terms = "app/[locale]/terms/page.tsx";

function run({ checked = views.filter((file) => file !== terms), files = specs, argv = [] }) {
  const annotations = checked.map((description) => ({ type: "axe", description }));
  const reporter = new AxeCoverage();
  const tests = files.map((file) => ({ location: { file }, results: [{ annotations }] }));
  reporter.onBegin({ argv }, { allTests: () => tests });
  return reporter.onEnd({ status: "passed" });
}

test("a whole run fails for a page without a check, and names it", async () => {
  const said = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => said.mockRestore());
  expect(await run({})).toEqual({ status: "failed" });
  expect(said.mock.calls).toEqual([[`No spec calls expectAccessible on:\n${terms}`]]);
  expect(await run({ checked: views })).toBeUndefined();
});

test("a part of the specs is not held to every page", async () => {
  expect(await run({ files: specs.slice(1) })).toBeUndefined();
  expect(await run({ argv: ["test", "--grep-invert", "footer"] })).toBeUndefined();
});

test.each([
  ["/fr/terms?x=1", "Conditions", terms],
  ["/en/owner/listings/import", "Import", "app/[locale]/owner/listings/import/page.tsx"],
  ["/en/owner/listings/a/published", "Online", "app/[locale]/owner/listings/[id]/published/page.tsx"],
  ["/en/owner/listings/a/photos", "Photos", "app/[locale]/owner/listings/[id]/[step]/page.tsx"],
  ["/nl/staff/audit", "Deze pagina vinden we niet", "app/global-not-found.tsx"],
  ["/inbox", "Inbox", undefined],
])("a check of %s under the heading “%s” counts for %s", (path, heading, file) => {
  expect(viewAt(`http://localhost${path}`, heading)).toBe(file);
});
