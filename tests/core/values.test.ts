import fc from "fast-check";
import { expect, test } from "vitest";
import { distanceM, formatDistance } from "@/lib/core/geo";
import { acceptedLanguage, languageOf } from "@/lib/core/language";
import { spotIdOf, spotSlug } from "@/lib/core/links";
import { fromDecimal, toDecimal } from "@/lib/core/money";

test("an amount survives the wire to the cent", () => {
  fc.assert(
    fc.property(fc.nat(1e9), (cents) => fromDecimal(toDecimal(cents)) === cents),
    { seed: 4 },
  );
  expect([toDecimal(5), toDecimal(-1250), fromDecimal("12,5"), fromDecimal("1.234")]).toEqual([
    "0.05",
    "-12.50",
    1250,
    undefined,
  ]);
});

test("an amount may be pasted with its euro sign, on either side", () => {
  expect(["€2.50", "€\u00a02,50", " 2,50\u00a0€ "].map(fromDecimal)).toEqual([250, 250, 250]);
  expect(["2€50", "€", "€2€"].map(fromDecimal)).toEqual([undefined, undefined, undefined]);
});

test("a tag counts as its language, and a header by its weights", () => {
  expect([languageOf("fr-BE"), languageOf("NL_be"), languageOf("es")]).toEqual(["fr", "nl", undefined]);
  expect(acceptedLanguage("es-ES, en;q=0.5, de-BE;q=0.8, fr;q=0")).toBe("de");
  expect(acceptedLanguage("*")).toBeUndefined();
});

test("any name gives a plain slug that ends in the id", () => {
  expect(spotSlug({ id: "k7m2p9", name: "Garage près du Midi" })).toBe("garage-pres-du-midi-k7m2p9");
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), (name) => {
      const slug = spotSlug({ id: "k7m2p9", name });
      expect(slug).toMatch(/^[a-z0-9-]+$/);
      expect(spotIdOf(slug)).toBe("k7m2p9");
    }),
    { seed: 5 },
  );
});

test("within 5 km, anywhere in Belgium, distances are within 2 m of the great circle", () => {
  const between = (min, max) => fc.double({ min, max, noNaN: true });
  const radians = (degrees) => (degrees * Math.PI) / 180;
  fc.assert(
    fc.property(
      between(49.5, 51.5),
      between(2.5, 6.4),
      between(-0.03, 0.03),
      between(-0.05, 0.05),
      (lat, lng, north, east) => {
        const haversine =
          Math.sin(radians(north) / 2) ** 2 +
          Math.cos(radians(lat)) * Math.cos(radians(lat + north)) * Math.sin(radians(east) / 2) ** 2;
        const measured = distanceM(
          { latitude: lat, longitude: lng },
          { latitude: lat + north, longitude: lng + east },
        );
        expect(Math.abs(measured - 2 * 6_371_008.8 * Math.asin(Math.sqrt(haversine)))).toBeLessThan(2);
      },
    ),
    { seed: 6 },
  );
});

test("a distance reads in tens of metres, then in kilometres", () => {
  expect([243, 996, 1240].map((metres) => formatDistance(metres, "fr"))).toEqual([
    "240\u00a0m",
    "1\u00a0km",
    "1,2\u00a0km",
  ]);
});
