import { z } from "zod";
import { addDays, today } from "@/lib/core/brussels-time";
import { orderFor, paidBooking } from "@/tests/support/bookings";
import { company, spotOf } from "@/tests/support/invoices";
import { findEntryPoints } from "./support/find-entry-points";
import { expect, test } from "./support/test";

test("every route's real answer matches the OpenAPI document, and holds nothing more", async ({
  demo,
  request,
}) => {
  const document = await (await request.get("/api/v1/openapi.json")).json();
  const context = demo.context();
  const spot = await spotOf(context, "vat", { latitude: 49.9, longitude: 5.3, spaces: 4, monthPrice: 15000 });
  const from = addDays(today(new Date()), 5);
  const { pass } = await paidBooking(context, { spot, from, company });
  const monthly = await paidBooking(context, { spot, from, monthly: true });
  const calls = {
    "/api/v1/search": [
      { destination: "49.9, 5.3", from },
      { destination: "49.9, 5.4", from },
    ],
    "/api/v1/places": [{ q: "Gent" }],
    "/api/v1/spots/{id}": [{}, { from }],
    "/api/v1/checkouts": [await orderFor(context, spot, { from })],
    "/api/v1/bookings/{token_or_pass}": [{}],
    "/api/v1/bookings/{pass}/move": [
      { from, to: addDays(from, 1), expected_total: "24.00" },
      { from: addDays(from, 1), expected_total: "12.00" },
    ],
    "/api/v1/bookings/{pass}/cancel": [{ expected_refund: "12.00" }],
    "/api/v1/bookings/{pass}/stop": [{}],
    "/api/v1/bookings/{pass}/invoices": [{}],
    "/api/v1/bookings/{pass}/company": [{ company }],
    "/api/health": [{}],
  };
  expect(Object.keys(document.paths)).toEqual(Object.keys(calls));

  for (const [path, inputs] of Object.entries(calls)) {
    const [[method, { responses, requestBody }]] = Object.entries(document.paths[path]);
    const url = path
      .replace("{id}", spot.id)
      .replace(/\{\w+\}/, path.endsWith("/stop") ? monthly.pass : pass);
    for (const input of inputs) {
      if (requestBody) expectToMatch(input, requestBody.content["application/json"].schema);
      const response = await request[method](url, requestBody ? { data: input } : { params: input });
      expectToMatch(await response.json(), responses[response.status()].content["application/json"].schema);
    }
  }

  const refused = await request.get("/api/v1/search?destination=Brusselsz%20Norway&from=today");
  expect(refused.headers()["content-type"]).toBe("application/problem+json");
  expectToMatch(await refused.json(), document.components.schemas.Problem);
  expect(await (await request.get("/api/v1/spot")).json()).toMatchObject({ status: 404, code: "not_found" });
  const required = document.paths["/api/v1/search"].get.parameters.filter((parameter) => parameter.required);
  expect(required.map(({ name }) => name)).toEqual(["destination", "from"]);
});

test("the OpenAPI document names every route under /api/v1", async ({ request }) => {
  const { paths } = await (await request.get("/api/v1/openapi.json")).json();
  const described = Object.entries(paths)
    .filter(([path]) => path.startsWith("/api/v1/"))
    .flatMap(([path, methods]) => Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`));
  const served = findEntryPoints(/^app\/api\/v1\/(?!openapi|\[\[)/).map(({ name }) => name);
  const unnamed = (routes) => routes.map((route) => route.replace(/[[{]\w+[\]}]/, "*")).sort();
  expect(unnamed(described)).toEqual(unnamed(served));
});

/** Closing each object makes a field that the document does not name a failure. */
function expectToMatch(value, schema) {
  const closed = JSON.parse(JSON.stringify(schema), (_name, part) =>
    part?.type === "object" ? { additionalProperties: false, ...part } : part,
  );
  expect(z.fromJSONSchema(closed).safeParse(value).error).toBeUndefined();
}
