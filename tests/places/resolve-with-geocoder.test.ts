import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { checkGeocoder, checkStreets } from "@/cli/doctor/check-places";
import { getPrivacyNotice } from "@/lib/legal/legal-documents";
import { locateAddress } from "@/lib/places/locate-address";
import { suggestPlaces } from "@/lib/places/suggest-places";
import { createPublicContext } from "@/lib/public-context";
import { suiteContext } from "../support/context";
import { nameOf, resolve } from "./support";

const feature = (latitude, longitude, properties) => ({
  type: "Feature",
  geometry: { type: "Point", coordinates: [longitude, latitude] },
  properties: { countrycode: "BE", type: "house", ...properties },
});
const inKortrijk = { postcode: "8500", city: "Kortrijk", state: "West-Vlaanderen" };
const barco = feature(50.8031, 3.2852, {
  name: "Barco",
  street: "Beneluxpark",
  housenumber: "21",
  ...inKortrijk,
});
const lane = { street: "Nieuwe Vaartlaan", ...inKortrijk };
const wholeLane = feature(50.83, 3.27, { type: "street", name: lane.street, ...inKortrijk });

const found =
  (...features) =>
  (response) =>
    response.end(JSON.stringify({ type: "FeatureCollection", features }));

let reply = found();
let asked = [];
/** Like Photon, it refuses a parameter or a language that it does not know. */
const photon = createServer(({ url }, response) => {
  const { pathname, searchParams } = new URL(url, "http://photon");
  const isKnown = [...searchParams.keys()].every((name) => ["q", "lang", "limit", "bbox"].includes(name));
  if (pathname !== "/api" || !isKnown || searchParams.get("lang") === "nl")
    return response.writeHead(400).end();
  asked.push(searchParams.get("q"));
  reply(response);
});
beforeAll(() => once(photon.listen(0, "127.0.0.1"), "listening"));
afterAll(() => photon.close().closeAllConnections());

const without = suiteContext();
const context = {};
beforeEach(() => {
  const settings = { ...without.settings, GEOCODER_URL: `http://127.0.0.1:${photon.address().port}` };
  Object.assign(context, createPublicContext({ ...without, settings }));
  [reply, asked] = [found(barco), []];
});
const wait = (seconds) => context.clock.set(new Date(context.clock.now().getTime() + seconds * 1000));

test("a company is found, under a name that leads back to it without the geocoder", async () => {
  const { place, note } = await resolve(context, "barco kortrijk", "nl");
  expect([place.name, note]).toEqual(["Barco, Kortrijk (50.8031, 3.2852)", null]);
  expect(await resolve(context, "Barco, Beneluxpark 21, 8500 Kortrijk")).toMatchObject({ place, note: null });
  expect((await resolve(without, place.name)).place).toEqual({ ...place, kind: "point" });
  expect((await suggestPlaces(context, { q: "Barco Kortrijk", language: "nl" })).places).toEqual([place]);
});

test.each([
  ["HOWEST Kortrijk", "Howest Campus Kortrijk Weide"],
  ["UKortrijk", "Universiteit Kortrijk"],
  ["hotel Damier Courtrai", "Damier"],
  ["Zwembad Weiden, 8500", "Zwembad Kortrijk Weide"],
])("%s is %s", async (destination, name) => {
  reply = found(barco, feature(50.824, 3.25, { name, ...inKortrijk }));
  expect(await nameOf(context, destination)).toContain(name);
});

test("it is not asked for what we find exactly, and only once a day for the rest", async () => {
  for (const destination of ["Gent", "Gare du Midi", "9000", "parking near Atomium", "50.8, 4.3"])
    await resolve(context, destination);
  await suggestPlaces(context, { q: "Kortr" });
  await Promise.all([resolve(context, "Barco Kortrijk", "nl"), resolve(context, "barco kortrijk", "fr")]);
  wait(3600);
  await resolve(context, "Barco Kortrijk");
  expect(asked).toEqual(["barco kortrijk"]);

  wait(24 * 3600);
  reply = (response) => response.writeHead(503).end();
  expect(await nameOf(context, "Barco Kortrijk")).toMatch(/^Barco/);
  expect(asked).toHaveLength(2);
});

test.each([
  ["only the town", "Bekaert Kortrijk", feature(50.83, 3.26, { type: "city", name: "Kortrijk" })],
  ["another company", "Bekaert Kortrijk", barco],
  ["another town", "Barco Hasselt", barco],
  [
    "any place for a hotel",
    "hotel Kortrijk",
    feature(50.83, 3.26, { name: "Kortrijk Bowling", ...inKortrijk }),
  ],
  ["another sort of street", "Nieuwe Vaartdreef 5, Kortrijk", wholeLane],
  ["another house", "Nieuwe Vaartlaan 5, Kortrijk", feature(50.83, 3.27, { ...lane, housenumber: "50" })],
  ["a place across the border", "Barco Kortrijk", feature(50.76, 3.2, { name: "Barco", countrycode: "FR" })],
  ["a point far away", "Barco, Kortrijk", feature(3.2852, 50.8031, { name: "Barco" })],
])("%s is no answer", async (_, destination, answer) => {
  reply = found(answer);
  expect(await resolve(context, destination)).toEqual(await resolve(without, destination));
  expect(asked).toHaveLength(1);
});

test("an address is at its house if the geocoder has it, and else in its street", async () => {
  reply = found(wholeLane, feature(50.831, 3.271, { ...lane, housenumber: "5 A" }));
  const locate = (houseNumber, postcode = "8500", city = "Kortrijk") =>
    locateAddress(context, { street: lane.street, houseNumber, postcode, city });
  expect(await locate("5a")).toEqual({ latitude: 50.831, longitude: 3.271, precision: "house" });
  expect(await locate("7")).toEqual({ latitude: 50.83, longitude: 3.27, precision: "street" });
  expect(await locate("5a", "8520", "Kuurne")).toBeUndefined();
  expect((await resolve(context, "Nieuwe Vaartlaan 7, Kortrijk")).note).toMatch(/where number 7 is/);
});

test.each([
  ["an error", (response) => response.writeHead(500).end()],
  ["a redirect", (response) => response.writeHead(302, { location: "/api?q=elsewhere" }).end()],
  ["a page", (response) => response.end("<html>Sign in</html>")],
  ["other JSON", (response) => response.end('{"features":[{"geometry":null}]}')],
  ["a cut reply", (response) => response.write('{"features":[', () => response.destroy())],
  ["silence", () => {}],
])("after %s we answer ourselves, leave it alone for a while, and then ask again", async (_, failure) => {
  reply = failure;
  expect(await resolve(context, "Barco Kortrijk")).toEqual(await resolve(without, "Barco Kortrijk"));
  await resolve(context, "Bekaert Kortrijk");
  expect(asked).toHaveLength(1);

  reply = found(barco);
  wait(11);
  expect(await nameOf(context, "Barco Kortrijk")).toMatch(/^Barco/);
});

test("the privacy notice names it only where it is used", () => {
  const notice = (site) => JSON.stringify(getPrivacyNotice(site, "en"));
  expect(notice(context)).toContain("address service at 127.0.0.1");
  expect(notice(without)).not.toContain("address service");
});

test("the doctor tries it, and warns of having neither it nor streets", async () => {
  expect(await checkGeocoder(context)).toMatchObject([{ level: "ok" }]);
  reply = found();
  expect(await checkGeocoder(context)).toMatchObject([
    { level: "warning", text: expect.stringMatching(/not know Brussels/) },
  ]);
  reply = (response) => response.end("[]");
  expect(await checkGeocoder(context)).toMatchObject([
    { level: "warning", text: "Its reply is not that of Photon." },
  ]);
  expect(await checkStreets(context, context.db, true)).toMatchObject([{ level: "ok" }]);
  expect(await checkStreets(without, context.db, true)).toMatchObject([
    { level: "warning", text: expect.stringMatching(/neither streets nor a geocoder/) },
  ]);
});
