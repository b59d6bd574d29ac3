import { expect, test } from "vitest";
import { findImportBreaches } from "@/scripts/import-rules";

const value = (from) => `import { a } from "${from}";`;
const type = (from) => `import type { A } from "${from}";`;

test.each([
  ["imports-point-down", { "lib/search/a.ts": type("@/lib/bookings/b"), "lib/bookings/b.ts": "" }],
  ["imports-point-down", { "lib/core/a.ts": 'await import("../platform/b");', "lib/platform/b.ts": "" }],
  ["every-folder-has-a-layer", { "app/page.tsx": value("@/lib/misc/b"), "lib/misc/b.ts": "" }],
  ["no-next-below-the-entry-points", { "lib/search/a.ts": value("next/headers") }],
  ["core-runs-in-a-browser", { "lib/core/a.ts": value("node:fs") }],
  ["the-product-ships-without-its-tools", { "cli/a.ts": value("@/tests/support/spots") }],
  [
    "only-the-demo-starts-the-sandbox",
    { "lib/web/a.ts": value("@/demo/sandbox/b"), "demo/sandbox/b.ts": "" },
  ],
  [
    "the-sandbox-knows-no-feature",
    { "demo/sandbox/a.ts": value("@/lib/bookings/b"), "lib/bookings/b.ts": "" },
  ],
  ["the-widget-stands-alone", { "widget/a.tsx": value("@/components/ui/b"), "components/ui/b.tsx": "" }],
  ["no-cycles", { "lib/search/a.ts": value("./b"), "lib/search/b.ts": value("./a") }],
  [
    "no-cycles-between-folders",
    {
      "lib/places/a.ts": value("@/lib/listings/b"),
      "lib/listings/b.ts": "",
      "lib/listings/c.ts": value("@/lib/places/d"),
      "lib/places/d.ts": "",
    },
  ],
  [
    "public-mcp-cannot-reach-money-or-accounts",
    {
      "app/mcp/route.ts": value("@/lib/web/b"),
      "lib/web/b.ts": value("@/lib/payments/c"),
      "lib/payments/c.ts": "",
    },
  ],
  [
    "components-have-no-data-access",
    {
      "components/ui/a.tsx": `${value("@/lib/search/b")} export const A = () => <p>It’s JSX</p>;`,
      "lib/search/b.ts": value("@/lib/listings/tables"),
      "lib/listings/tables.ts": "",
    },
  ],
  [
    "public-mcp-runs-without-next",
    { "app/mcp/route.ts": value("@/lib/web/b"), "lib/web/b.ts": value("next/headers") },
  ],
  ["no-entry-point-holds-sql", { "app/api/route.ts": value("drizzle-orm") }],
])("a planted breach of %s is found", async (rule, sources) => {
  const found = (await findImportBreaches(sources)).map((breach) => breach.split(":")[0]);
  expect([...new Set(found)]).toEqual([rule]);
});

test("a component may use the type of what a use case returns", async () => {
  const sources = { "components/ui/a.tsx": type("@/lib/listings/tables"), "lib/listings/tables.ts": "" };
  expect(await findImportBreaches(sources)).toEqual([]);
});
