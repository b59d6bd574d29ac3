import { hash } from "node:crypto";
import { once } from "node:events";
import { readdir } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { zipSync } from "fflate";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { publishedFiles } from "@/lib/places/import/publishers";
import { updatePlaces } from "@/lib/places/import/update-places";
import { placeSources, places, placesRevision, placesSummary, streetHouses } from "@/lib/places/tables";
import { oprit, runOprit, startNode } from "../support/command-line";
import { suiteContext } from "../support/context";
import { freePorts } from "../support/ports";
import { bestHeader, bestText, generateStreets } from "./generated-best";
import { importText, nameOf } from "./support";

const streets = generateStreets({ count: 20, rows: 20, towns: 1 });
const zipOf = (files, level = 6) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])), {
      level,
      mtime: "2027-01-01",
    }),
  );
const addressZip = (text, level = 6) => zipOf({ "openaddress-bebru.csv": text }, level);
const [january, february] = [streets.slice(0, -1), streets.slice(1)].map((some) =>
  addressZip(bestText(some)),
);
const tagOf = (body) => `"${hash("sha1", body)}"`;

/** A publisher with ranges and validators. `serve` says what it has, and how it misbehaves. */
const publisher = { url: "", requests: [], serve: (_name) => ({}) };
const server = createServer((request, response) => {
  const {
    body,
    cutAt,
    stall,
    status,
    heedsIfRange = true,
    validators,
  } = publisher.serve(path.basename(request.url));
  if (!body) return stall || response.writeHead(status ?? 404).end();
  const headers = validators ?? { etag: tagOf(body) };
  const isCurrent = (name) => Object.values(headers).includes(request.headers[name]);
  const from = isCurrent("if-range") || !heedsIfRange ? Number(/\d+/.exec(request.headers.range) ?? 0) : 0;
  const unchanged = isCurrent("if-none-match") || isCurrent("if-modified-since");
  publisher.requests.push(unchanged ? "unchanged" : from);
  if (unchanged) return response.writeHead(304).end();
  const range = from > 0 && { "content-range": `bytes ${from}-${body.length - 1}/${body.length}` };
  response.writeHead(range ? 206 : 200, { ...headers, ...range, "content-length": body.length - from });
  if (!cutAt) return response.end(body.subarray(from));
  response.write(body.subarray(from, cutAt));
  // Later, since a client drops what it has not yet read when the connection fails.
  return stall || setTimeout(() => response.destroy(), 150);
});

beforeAll(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  publisher.url = `http://127.0.0.1:${server.address().port}/open-data/`;
});
afterAll(() => server.close().closeAllConnections());

describe("updating a publisher's file", () => {
  const context = suiteContext();
  const published = publishedFiles.find(({ name }) => name === "brussels");
  const everything = async () => [
    await context.db.select().from(places).orderBy(places.id),
    await context.db.select().from(streetHouses).orderBy(streetHouses.streetId),
    ...(await Promise.all(
      [placesRevision, placesSummary, placeSources].map((one) => context.db.select().from(one)),
    )),
  ];
  const streetNames = async () =>
    (await context.db.select().from(places)).map(({ names }) => names.local).sort();
  const namesOf = (some) => some.map(({ names }) => names.fr).sort();

  function update(reply, options = {}) {
    publisher.serve = () => reply;
    return updatePlaces(context, { published, mirror: publisher.url, ...options });
  }

  beforeEach(async () => {
    await context.db.delete(places);
    await update({ body: january }, { force: true });
    publisher.requests = [];
  });

  test("streets that are no longer listed go, and other places stay", async () => {
    await importText(context, "name,lat,lng,kind\nEigen Dreef,50.85,4.35,street");
    expect(await update({ body: february })).toMatchObject({ places: 19, removed: 1 });
    expect(await streetNames()).toEqual([...namesOf(streets.slice(1)), "Eigen Dreef"].sort());
    expect(await context.db.$count(streetHouses)).toBe(19);
    expect(await nameOf(context, `${streets[19].names.nl}, 1000`, "fr")).toContain(streets[19].names.fr);
    expect(await readdir(path.join(context.settings.dataDir, "downloads"))).toEqual([]);
  });

  test("so do those of a file that was imported by hand", async () => {
    await context.db.delete(places);
    await importText(context, bestText(streets));
    expect(await update({ body: february })).toMatchObject({ removed: 1 });
  });

  test("a file that is unchanged is not fetched again, and one that only looks new is not imported again", async () => {
    const [, , revision] = await everything();
    const dated = { body: january, validators: { "last-modified": "Fri, 01 Jan 2027 00:00:00 GMT" } };
    for (const reply of [{ body: january }, dated, dated, { body: january, validators: {} }])
      expect(await update(reply)).toBeUndefined();
    expect(publisher.requests).toEqual(["unchanged", 0, "unchanged", 0]);
    expect((await everything())[2]).toEqual(revision);
  });

  const march = addressZip(bestText(streets));
  const weak = { etag: 'W/"1"' };
  test.each([
    ["is resumed", {}, { body: february }, [0, 1000], streets.slice(1)],
    ["starts afresh if the file has changed", {}, { body: march }, [0, 0], streets],
    [
      "does so too if the server ignores If-Range",
      {},
      { body: march, heedsIfRange: false },
      [0, 1000, 0],
      streets,
    ],
    [
      "does so too with a weak validator",
      { validators: weak },
      { body: march, validators: weak },
      [0, 0],
      streets,
    ],
  ])("a cut download %s", async (_, first, second, requests, listed) => {
    const before = await everything();
    await expect(update({ body: february, cutAt: 1000, ...first })).rejects.toThrow(
      /broke off after 1,000 of [\d,]+ bytes: the connection was closed/,
    );
    expect(await everything()).toEqual(before);
    await update(second);
    expect(publisher.requests).toEqual(requests);
    expect(await streetNames()).toEqual(namesOf(listed));
  });

  test("a break while saving changes nothing, and the next try downloads nothing twice", async () => {
    const before = await everything();
    const progressOf = (step) => () => {
      if (step === "saving") throw new Error("Interrupted");
    };
    await expect(update({ body: february }, { progressOf })).rejects.toThrow("Interrupted");
    expect(await everything()).toEqual(before);
    expect(await update({ body: february })).toMatchObject({ removed: 1 });
    expect(publisher.requests).toEqual([0, february.length - 1]);
  });

  const withOtherDigit = Buffer.from(
    addressZip(bestText(streets), 0).toString("latin1").replace(",50.8", ",50.7"),
    "latin1",
  );
  test.each([
    ["an error", { status: 503 }, "answered 503 Service Unavailable"],
    ["silence", { stall: true }, "cannot be reached: nothing came for 0.3 seconds"],
    ["a stall", { body: february, cutAt: 500, stall: true }, /broke off after 500 .*nothing came/],
    ["a web page", { body: Buffer.from("\n<!doctype html><title>Onderhoud</title>") }, "a web page"],
    ["an empty file", { body: Buffer.alloc(0) }, "an empty file"],
    ["only a header", { body: addressZip(bestHeader) }, "nearly empty: 0 of its rows"],
    [
      "a new status",
      { body: addressZip(bestText(streets).replaceAll("current", "inUse")) },
      "the status must be",
    ],
    [
      "half the streets",
      { body: addressZip(bestText(streets.slice(10))) },
      "only 10 places, where there were 19",
    ],
    ["another table", { body: addressZip("name,lat,lng\nGent,51,3.7") }, "not a file of BeST addresses"],
    ["a zip without a table", { body: zipOf({ "readme.txt": "Moved" }) }, "holds 0"],
    ["half a zip", { body: february.subarray(0, 2000) }, "damaged or cut short"],
    ["a zip with a changed digit", { body: withOtherDigit }, "damaged or cut short"],
  ])("%s is named, and changes nothing", async (_, reply, message) => {
    const before = await everything();
    await expect(update(reply, reply.stall && { patienceMs: 300 })).rejects.toThrow(message);
    expect(await everything()).toEqual(before);
  });

  test("a publisher that is not there is named", async () => {
    const mirror = `http://127.0.0.1:${await freePorts()}`;
    await expect(update({}, { mirror })).rejects.toThrow(/cannot be reached: connect ECONNREFUSED/);
  });

  test("a far shorter file is taken when the operator insists", async () => {
    expect(await update({ body: addressZip(bestText(streets.slice(10))) }, { force: true })).toMatchObject({
      removed: 10,
    });
  });
});

describe("oprit places update", () => {
  const context = suiteContext();
  const rows = (write) => Array.from({ length: 100 }, (_, index) => write(index)).join("\n");
  const files = {
    "stations.csv": `URI,name,country-code,longitude,latitude\n${rows((n) => `NMBS/${n},Halte ${n},be,4.5,51`)}`,
    "embarkment_statistics.csv": `URI,name,average_weekday_embarkments\n${rows((n) => `NMBS/${n},Halte ${n},9`)}`,
    "BE.zip": zipOf({
      "readme.txt": "Postal codes",
      "BE.txt": rows((n) => `BE\t${6900 + n}\tHameau\t\t\t\t\t\t\t50.2\t5.3\t4`),
    }),
    "openaddress-bebru.zip": january,
    "openaddress-bevlg.zip": addressZip(bestText(streets).replaceAll(",1000,", ",9000,")),
  };

  test("runs alone, and after Ctrl-C imports every file that it can get and names the others", async () => {
    const args = ["places", "update", "--mirror", publisher.url, "--data-dir", context.settings.dataDir];
    const options = { env: { DATABASE_URL: context.pool.options.connectionString } };
    publisher.serve = () => ({ stall: true });
    const first = startNode([...oprit, ...args], options);
    await once(server, "request");

    publisher.serve = (name) => ({ body: files[name] && Buffer.from(files[name]) });
    const second = await runOprit(args, options);
    first.child.kill("SIGINT");
    await first.exited;
    expect(second).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("is running") });

    const { code, stdout, stderr } = await runOprit(args, options);
    expect(stdout.trim().split("\n")).toEqual([
      "stations: iRail stations, 100 rows used, 100 places saved.",
      "passengers: iRail passenger counts, 100 rows used.",
      "postcodes: GeoNames postcodes, 100 rows used, 200 places saved.",
      expect.stringMatching(/^brussels: BeST addresses, \d+ rows used, 19 places saved\.$/),
      expect.stringMatching(/^flanders: BeST addresses, \d+ rows used, 20 places saved\.$/),
    ]);
    expect(stderr).toContain("100% | saving brussels");
    expect(stderr).toContain(`wallonia (${publisher.url}openaddress-bewal.zip): The publisher answered 404`);
    expect(stderr).toContain("Not updated, and left as they were: wallonia.");
    expect(code).toBe(1);
  });
});
