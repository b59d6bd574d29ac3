import { expect, test } from "vitest";
import { AppError } from "@/lib/core/app-error";
import { sharePlatform } from "@/lib/platform/context";
import { createLogger } from "@/lib/platform/log";
import { download, refuseDownload } from "@/lib/web/download";

sharePlatform({ log: createLogger("silent") });

test.each([
  ["a.csv", "text/csv; charset=utf-8"],
  ["a.ics", "text/calendar; charset=utf-8"],
  ["a.json", "application/json; charset=utf-8"],
])("%s arrives whole as %s, and no cache keeps it", async (filename, type) => {
  const response = download(filename, "\uFEFFLiège");
  expect(Object.fromEntries(response.headers)).toEqual({
    "content-type": type,
    "content-disposition": `attachment; filename="${filename}"`,
    "cache-control": "private, no-store",
  });
  expect(Buffer.from(await response.arrayBuffer()).toString()).toBe("\uFEFFLiège");
});

const backward = new AppError("invalid_input", "period_order", { field: "to" });
const refuse = (error, accept) =>
  refuseDownload(error, new Request("https://oprit.test/file", { headers: { accept } }), "nl", {
    path: "/nl/form?to=1",
    explains: ["invalid_input"],
  });

test("a program gets the problem", async () => {
  const response = await refuse(backward, "*/*");
  expect(await response.json()).toMatchObject({ status: 422, code: "invalid_input", field: "to" });
});

test("a person goes back to the page that explains it", async () => {
  const response = await refuse(backward, "text/html,*/*");
  expect([response.status, response.headers.get("location")]).toEqual([303, "/nl/form?to=1"]);
});

test("of any other failure a person reads the sentence", async () => {
  const response = await refuse(new AppError("not_found", "general"), "text/html,*/*");
  expect([response.status, response.headers.get("content-type")]).toEqual([404, "text/html; charset=utf-8"]);
  expect(await response.text()).toContain("<p>Dit bestaat niet of niet meer. Controleer de link.</p>");
});
