import { expect, test } from "vitest";
import { AppError } from "@/lib/core/app-error";
import { sharePlatform } from "@/lib/platform/context";
import { createLogger } from "@/lib/platform/log";
import { apiRoute, maxBodyBytes } from "@/lib/web/api";

sharePlatform({ log: createLogger("silent") });

const call = (handle, { query = "", params = {}, ...request } = {}) =>
  apiRoute(handle)(new Request(`https://oprit.test/api?${query}`, { method: "POST", ...request }), {
    params: Promise.resolve(params),
  });
const echo = async (input) => input;

test("the path goes before the body, and the body before the query", async () => {
  const body = JSON.stringify({ key: "body", plate: "body" });
  const response = await call(echo, {
    query: "key=query&plate=query&from=query",
    body,
    params: { key: "path" },
  });
  expect(await response.json()).toEqual({ key: "path", plate: "body", from: "query" });
});

test.each([
  [maxBodyBytes, 200],
  [maxBodyBytes + 1, 413],
])("a body of %i bytes that declares no length gets a %i", async (size, status) => {
  expect((await call(echo, { body: "{}".padEnd(size) })).status).toBe(status);
});

test.each(["[]", "null", "{"])("the body %s is refused", async (body) => {
  expect(await (await call(echo, { body })).json()).toMatchObject({ status: 422, code: "invalid_input" });
});

test("an error is in the language that was asked for, before the browser's", async () => {
  const refuse = () => Promise.reject(new AppError("not_found", "general"));
  const response = await call(refuse, { query: "language=fr", headers: { "accept-language": "de" } });
  expect([response.status, response.headers.get("content-language")]).toEqual([404, "fr"]);
});
