import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { splitAddress } from "@/lib/owners/listing/import-from-partner";
import { allowedNetwork, networkOf } from "@/lib/partners/guarded-fetch";
import { readLink } from "@/lib/partners/links";
import { fillArguments, mappingOf } from "@/lib/partners/mapping";
import { readSpots } from "@/lib/partners/read-spots";

describe("the address rule, which contacts nothing", () => {
  test.each([
    ["public", ["93.184.216.34", "172.32.0.1", "2606:2800:220:1::1", "::ffff:93.184.216.34"]],
    ["loopback", ["127.0.0.1", "127.9.9.9", "::1", "::ffff:127.0.0.1"]],
    [
      undefined,
      ["10.0.0.1", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "0.0.0.0", "224.0.0.1"],
    ],
    [
      undefined,
      ["::", "fd00::1", "fe80::1", "fec0::1", "::ffff:10.0.0.1", "::a00:1", "64:ff9b::a00:1", "2002:a00:1::"],
    ],
  ])("%s: %j", (network, addresses) => {
    expect(addresses.map(networkOf)).toEqual(addresses.map(() => network));
  });

  test.each([
    ["https://cdn.example.com/a.jpg", "public", "public"],
    ["http://cdn.example.com/a.jpg", undefined, undefined],
    ["https://user:secret@cdn.example.com/a.jpg", undefined, undefined],
    ["https://192.168.1.1/a.jpg", undefined, undefined],
    ["https://[::ffff:10.0.0.1]/a.jpg", undefined, undefined],
    ["ftp://localhost/a.jpg", undefined, undefined],
    ["http://localhost:4000/a.jpg", undefined, "loopback"],
    ["https://[::1]/a.jpg", undefined, "loopback"],
    ["https://2130706433/a.jpg", undefined, "loopback"],
  ])("%s is %s to a public partner, and %s to one on loopback", (url, toPublic, toLocal) => {
    expect(allowedNetwork(new URL(url), "https://example.com/mcp")).toBe(toPublic);
    expect(allowedNetwork(new URL(url), "http://127.0.0.1:4000/mcp")).toBe(toLocal);
  });
});

const oprit = { url: "https://example.com/mcp", mapping: null, photoHosts: [] };

describe("a link", () => {
  const { links } = mappingOf(oprit);

  test("gives its language, name and id, and loses its tracking", () => {
    expect(
      readLink(links, "https://example.com/fr/spots/garage-du-midi-k7m2p9?utm_a=1&from=today&UTM_b=2"),
    ).toEqual({
      url: "https://example.com/fr/spots/garage-du-midi-k7m2p9?from=today",
      id: "k7m2p9",
      name: "garage du midi",
      language: "fr",
    });
    expect(readLink(links, "https://example.com/spots/k7m2p9/")).toMatchObject({
      id: "k7m2p9",
      name: undefined,
    });
    expect(
      readLink(["https://example.com/{any}/box.php?ref={id}"], "https://example.com/gent/box.php?x=1&ref=7")
        .id,
    ).toBe("7");
  });

  test.each([
    "http://example.com/fr/spots/a-1",
    "https://example.com.example.org/fr/spots/a-1",
    "https://example.com:8443/fr/spots/a-1",
    "https://name@example.com/fr/spots/a-1",
    "https://example.com/fr/spots/a-1/../../account",
    "https://example.com/fr/spots/a%2F1",
    "https://example.com/fr/spots/%E0",
    "blob:https://example.com/fr/spots/a-1",
    "javascript:void(0)",
    "/fr/spots/a-1",
  ])("%s does not fit", (link) => expect(readLink(links, link)).toBeUndefined());
});

test("arguments keep their types, a value stays text, and what is absent is left out", () => {
  const template = {
    q: "near {place}",
    at: ["{latitude}"],
    when: { from: "{from}", hour: "{start_time}" },
    max: 5,
  };
  expect(
    fillArguments(template, { place: '"{from}" $&', latitude: 51.05, from: "2027-04-22", start_time: null }),
  ).toEqual({
    q: 'near "{from}" $&',
    at: [51.05],
    when: { from: "2027-04-22" },
    max: 5,
  });
});

test.each([
  ["Rue de Mérode, 1060 Saint-Gilles", "Rue de Mérode", undefined, "1060", "Saint-Gilles"],
  ["Kouter 12 bus 3, B-9000 Gent, België", "Kouter", "12 bus 3", "9000", "Gent"],
  ["Chaussée de Waterloo 1151, 1180 Uccle", "Chaussée de Waterloo", "1151", "1180", "Uccle"],
  ["12A, rue Haute 1000 Bruxelles", "rue Haute", "12A", "1000", "Bruxelles"],
  ["11 Novemberlaan 4, Mol", "11 Novemberlaan", "4", undefined, "Mol"],
  ["9000 Gent", "", undefined, "9000", "Gent"],
  ["Kouter", "Kouter", undefined, undefined, undefined],
])("the address %s", (address, street, house_number, postcode, city) => {
  const split = splitAddress(address);
  expect({ ...split, postcode: split.postcode || undefined }).toEqual({
    street,
    house_number,
    postcode,
    city,
  });
});

test("whatever a row holds, the good row beside it is kept and no foreign link or photo gets through", () => {
  const good = {
    id: "good",
    name: "Garage",
    url: "https://example.com/en/spots/garage-good",
    photo_url: "https://example.com/a",
  };
  const field = fc.constantFrom(
    ...Object.keys(good),
    "address",
    "description",
    "price",
    "day_price",
    "distance_m",
  );
  const changes = fc.dictionary(field, fc.oneof(fc.jsonValue(), fc.webUrl(), fc.string({ unit: "binary" })));
  fc.assert(
    fc.property(changes, fc.jsonValue(), (changed, junk) => {
      const rows = [good, { ...good, id: "other", ...changed }, junk];
      const { spots } = readSpots(oprit, mappingOf(oprit).search, { spots: rows });
      expect(spots[0]).toMatchObject({ id: "good", photos: [good.photo_url] });
      for (const url of spots.flatMap((spot) => [spot.url, ...spot.photos]))
        expect(new URL(url).origin).toBe("https://example.com");
      for (const { name } of spots) expect(name).toMatch(/^[^\p{Cc}\p{Cs}]+$/u);
    }),
    { seed: 7, numRuns: 300 },
  );
});
