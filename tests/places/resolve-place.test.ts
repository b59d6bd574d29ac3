import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { distanceM } from "@/lib/core/geo";
import { languages } from "@/lib/core/language";
import { builtInPlaces } from "@/lib/places/built-in/built-in-places";
import { mainPlaces } from "@/lib/places/built-in/main-places";
import { suggestPlaces } from "@/lib/places/suggest-places";
import { explainAppError } from "@/lib/platform/explain-error";
import { searchSpots } from "@/lib/search/search-spots";
import { suiteContext } from "../support/context";
import { hasOpenData, misses, openDataFile } from "./open-data";
import { expectRight, importText, nameOf, resolve } from "./support";

const context = suiteContext();
const errorOf = (destination) =>
  resolve(context, destination).then(
    () => expect.unreachable(),
    (error) => error,
  );
const suggested = async (q) =>
  (await suggestPlaces(context, { q, language: "nl" })).places.map(({ name }) => name);

describe("with an empty database", () => {
  test.each([
    ["Gare du Midi", "fr", "Bruxelles-Midi"],
    ["Gare du Midi", "nl", "Brussel-Zuid"],
    ["Brüssel Südbahnhof", "en", "Brussels-South"],
    ["station Luik", "fr", "Liège-Guillemins"],
    ["Ath station", "fr", "Gare d’Ath"],
    ["gare de Louvain", "nl", "Station Leuven"],
    ["gare de Liège", "fr", "Liège-Guillemins"],
    ["Mons", "nl", "Bergen"],
    ["1050 Bruxelles", "fr", "1050 Ixelles"],
    [9000, "fr", "9000 Gand"],
    ["Antw", "de", "Antwerpen"],
    ["6700 Arlon, Luxembourg", "fr", "6700 Arlon"],
    ["Limbourg", "fr", "Limbourg"],
    ["Sportpaleis/AFAS Dome", "nl", "AFAS Dome"],
    ["AFAS Dome (Sportpaleis), Antwerpen", "nl", "AFAS Dome"],
    ["Sportpaleis / Lotto Arena", "nl", "AFAS Dome"],
    ["Bruxelles-Midi/Brussel-Zuid", "nl", "Brussel-Zuid"],
    ["Rue de la Loi - Wetstraat 16, 1000 Bruxelles - Brussel", "nl", "Wetstraat, Brussel"],
    ["Grote Markt Mechelen", "nl", "Grote Markt Mechelen"],
  ])("%s, in %s, is %s", async (destination, language, name) => {
    expect(await nameOf(context, destination, language)).toBe(name);
  });

  test.each([
    [92, "unseen"],
    [16, "outings"],
    [367, "tuned"],
  ])("at least %i of the %s queries are answered rightly", (least, name) =>
    expectRight(context, name, least),
  );

  test.skipIf(!hasOpenData)("all 60 reference queries resolve", async () => {
    expect(await misses(context, openDataFile("place-queries.tsv"))).toEqual([]);
  });

  test("an ambiguous name takes the likeliest place and offers the others", async () => {
    const others = async (name) => (await resolve(context, name, "fr")).others.map((place) => place.name);
    expect(await others("Berchem")).toContain("Berchem-Sainte-Agathe");
    expect(await others("Zaventem")).toEqual(["Brussels Airport"]);
    expect(await others("Gare du Midi")).toEqual([]);
    for (const name of ["Grote Markt", "Grand-Place"])
      expect(await others(name)).toEqual([
        "Grand-Place d'Anvers",
        "Grand-Place de Bruges",
        "Grand-Place de Mons",
      ]);
    expect(await others("sportpalijs, Antwerpen")).toEqual(["AFAS Dome"]);
  });

  test("a town that shares its name is told apart by a town beside it", async () => {
    expect((await resolve(context, "Halle", "nl")).others[0].name).toBe("Halle, Zandhoven");
  });

  test("an unknown street falls back to its town, and says so", async () => {
    const search = (destination) => searchSpots(context, { destination, from: "tomorrow", language: "nl" });
    const { destination, destination_note } = await search("Onbekendestraat 12, Aalst");
    expect(destination).toBe("Aalst");
    expect(destination_note).toBe(
      "We vinden “Onbekendestraat 12” niet, dus zoeken we rond het centrum van Aalst.",
    );
    expect(await search("Aalst")).not.toHaveProperty("destination_note");
  });

  test.each([
    ["UTienen Diepenbeek", "Diepenbeek", "UTienen"],
    ["Middelkerke-Bad", "Middelkerke", "Bad"],
    ["gare de Boitsfort", "Watermael-Boitsfort", "gare"],
    ["Musée National, Bruxelles", "Brussels", "Musée National"],
    ["parking près de la Rue de l’Église 3 à Mons", "Mons", "Rue de l’Église 3"],
    ["Rue de Mons 3, Mons", "Mons", "Rue de Mons 3"],
    ["Mons, Rue de Mons 3", "Mons", "Rue de Mons 3"],
    ["Hôtel de Ville, Namur", "Namur", "Hôtel de Ville"],
    ["concert Sportpaleis Antwerpen", "AFAS Dome", "concert"],
    ["concert Sportpaleis Gent", "Ghent", "concert Sportpaleis"],
    ["hotel Atomium 12", "Atomium", "hotel … 12"],
    ["9000 Antwerpen", "Antwerp", "9000"],
    ["Onbekendesteenweg 1234, Gent", "Ghent", "Onbekendesteenweg 1234"],
    ["Meir 5, 1831", "Meir, Antwerp", "1831"],
    ["<b>{name}</b> $& x, Gent", "Ghent", "b>{name}</b> $& x"],
  ])("%s is %s, with a note on “%s”", async (destination, name, words) => {
    const { place, note } = await resolve(context, destination);
    expect(place.name).toBe(name);
    expect(note.split(/[“”]/).slice(1)).toEqual([words, expect.stringContaining(name)]);
  });

  test.each([
    "parking near the centre of Ghent please",
    "Leuven centrum",
    "Antwerpn",
    "Place Rogier",
    "Atomium, 1020 Bruxelles, Belgique",
    "1050 Bruxelles",
    "2600 Antwerpen",
    "Heverlee, Leuven",
    "Herstal, Liège",
    "Paleis 12",
    "stade Lotto Park",
    "UHasselt Diepenbeek",
    "Nieuport plage",
  ])("%s needs no note", async (destination) => {
    expect((await resolve(context, destination)).note).toBeNull();
  });

  test.each([
    ["Leuven 9999", "Leuven", /^We do not know postcode 9999, so we are going by the name of the town.$/],
    ["Gravensteen, 9999 Gent", "Gravensteen", /^We do not know postcode 9999/],
    ["Onbekendestraat 5, 1831 Diegem", "Diegem", /“Onbekendestraat 5”.* postcode 1831/],
    ["1930 Brussel", "1930 Zaventem", /not in Brussels.$/],
    ["Wemmel, Brussel", "Wemmel", /not in Brussels.$/],
  ])("%s is %s, and the note says what does not fit", async (destination, name, note) => {
    expect(await resolve(context, destination)).toMatchObject({
      place: { name },
      note: expect.stringMatching(note),
    });
  });

  test.each([
    ["Knokke-Zoute", "Het Zoute"],
    ["Knokke-le-Zoute", "Het Zoute"],
    ["Zoute", "Het Zoute"],
    ["Heist strand", "Strand Heist"],
    ["Waasten", "Waasten"],
  ])("%s is not the centre of its municipality", async (destination, name) => {
    expect(await resolve(context, destination, "nl")).toMatchObject({ place: { name }, note: null });
  });

  test.each(["Chaussée de Louvain 12", "Fresque dessinée"])(
    "%s is not in the town that it seems to end in",
    async (text) => {
      expect((await errorOf(text)).code).toBe("place_not_found");
    },
  );

  test("each main place's names find it", async () => {
    for (const { names, latitude, longitude } of mainPlaces())
      for (const language of languages)
        expect((await resolve(context, names[language], language)).place, names[language]).toMatchObject({
          latitude,
          longitude,
        });
  });
});

describe("four digits in an address", () => {
  test.each([
    ["Chaussée de Mons 1420, Anderlecht", "Anderlecht"],
    ["1420 Chaussée de Mons, Anderlecht", "Anderlecht"],
    ["Chaussée de Waterloo 1150 Uccle", "Ukkel"],
    ["Chaussée de Waterloo 1410, Bruxelles", "Brussel"],
    ["Kortrijksesteenweg 1000, Gent", "Gent"],
    ["Gent Kortrijksesteenweg 1000", "Gent"],
    ["9000 Gent, Kortrijksesteenweg 1000", "9000 Gent"],
    ["Dries 1000, Gent", "Gent"],
    ["Chaussée de Waterloo 1050 Bruxelles", "1050 Elsene"],
    ["Kerkstraat 5, 2440", "2440 Geel"],
    ["Avenue Prince de Liège 5100", "5100 Jambes"],
    ["1000, Rue de Namur", "1000 Brussel"],
  ])("%s is in %s", async (destination, name) => {
    expect(await nameOf(context, destination, "nl")).toBe(name);
  });

  test("no house number leads away from the town that she named", async () => {
    const codes = builtInPlaces().flatMap(({ kind, postcode }) => (kind === "postcode" ? [postcode] : []));
    const towns = mainPlaces().filter(({ kind }) => kind === "town");
    const street = fc.constantFrom("Onbekendesteenweg", "Chaussée de Mons", "Avenue Inconnue");
    const address = fc.tuple(street, fc.constantFrom(...codes), fc.constantFrom(...towns));
    const property = fc.asyncProperty(address, async ([name, number, town]) => {
      const { place } = await resolve(context, `${name} ${number}, ${town.names.nl}`);
      expect(distanceM(place, town)).toBeLessThan(5000);
    });
    await fc.assert(property, { seed: 7, numRuns: 60 });
  });

  test.each([
    ["Kortrijksesteenweg 1000", ["1000 Brussels"]],
    ["Kerkstraat 5, 1000 Gent", ["1000 Brussels", "Ghent"]],
  ])("%s is a question that offers %j", async (destination, suggestions) => {
    expect((await errorOf(destination)).details.suggestions).toEqual(suggestions);
  });
});

describe("beside streets that are called after other places", () => {
  const context = suiteContext();
  beforeAll(() => {
    const streets = ["Rue d'Ardenne", "Rue de Liège", "Rue de Paris", "Rue de Flandre", "Avenue Zénobe"];
    const rows = streets.map((name, index) => `${name},50.8${index},4.35`);
    return importText(context, ["name,lat,lng", ...rows].join("\n"));
  });

  test.each([
    ["Rue d'Ardenne", /^Rue d'Ardenne/],
    ["Rue de Liège", /^Rue de Liège/],
    ["Rue Zénobe", /^Avenue Zénobe/],
    ["Avenue Zénobe 1420", /^Avenue Zénobe/],
    ["Rue Zénobe 5, 2440", /^2440 Geel$/],
    ["Marché de Liège", /^Liège$/],
    ["Rue du Marché, Liège", /^Liège$/],
  ])("%s is %s", async (destination, name) => {
    expect(await nameOf(context, destination, "fr")).toMatch(name);
  });

  test.each(["Marché Flandre", "Marché Paris", "gare Ardennes", "Plage en Ardenne"])(
    "%s gets a question",
    (destination) => expect(resolve(context, destination)).rejects.toThrow("place_not_found"),
  );

  test("Marche en Ardenne gets a question that offers the town", async () => {
    await expect(resolve(context, "Marche en Ardenne")).rejects.toMatchObject({
      details: { suggestions: expect.arrayContaining(["Marche-en-Famenne"]) },
    });
  });
});

describe("coordinates", () => {
  test.each([
    "50.8357, 4.3365",
    "50,8357, 4,3365",
    "50,8357;4,3365",
    "50.8357 4.3365",
    "50,8357,4,3365",
    "(50.8357° N, 4.3365° E)",
    `50°50'08.52"N 4°20'11.4"E`,
    "50° 50,142′ N, 4° 20,19′ O",
    "geo:50.8357,4.3365",
    "GEO:50.8357,4.3365,20;u=35",
    "geo:0,0?q=50.8357,4.3365 (Gare du Midi)",
    "https://www.google.com/maps/@50.8357,4.3365,17z",
    "maps.google.com/?q=50.8357,+4.3365",
    "https://www.google.com/maps/search/?api=1&query=50.8357%2C4.3365",
    `https://www.google.be/maps/place/Midi/@50.84,4.31,13z/data=!8m2!3d50.8357!4d4.3365?g_ep=${"E".repeat(200)}`,
    "https://www.google.com/maps/dir/51.05,3.72/50.8357,4.3365/@50.94,4.02,10z",
    "https://www.google.com/maps/dir/Gent/Midi/@50.94,4.02,10z/data=!2m2!1d3.72!2d51.05!2m2!1d4.3365!2d50.8357",
    "https://maps.apple.com/?saddr=51.05,3.72&daddr=50.8357,4.3365",
    "https://maps.apple.com/place?coordinate=50.8357,4.3365&name=Midi",
    "Rendez-vous ici : https://waze.com/ul?ll=50.8357%2C4.3365&navigate=yes",
    "https://www.openstreetmap.org/#map=17/50.8357/4.3365",
    "https://www.openstreetmap.org/?mlat=50.8357&mlon=4.3365#map=12/50.9/4.4",
    "https://www.bing.com/maps?cp=50.8357~4.3365&lvl=16",
    "https://share.here.com/l/50.8357,4.3365",
  ])("%s is read", async (text) => {
    const { place } = await resolve(context, text);
    expect(place).toEqual({ name: "50.8357, 4.3365", kind: "point", latitude: 50.8357, longitude: 4.3365 });
  });

  test("swapped ones are refused by name, with the right order", async () => {
    const error = await errorOf("4.3365, 50.8357");
    expect(explainAppError(error, "en").detail).toMatch(/swapped. Do you mean 50.8357, 4.3365\?/);
    expect(error.details.suggestions).toEqual(["50.8357, 4.3365"]);
  });
});

describe("a question back, never a guess", () => {
  test.each([
    [undefined, "destination_required.missing"],
    ["  ", "destination_required.missing"],
    ["a".repeat(201), "invalid_input.too_long"],
    [{ name: "Gent" }, "invalid_input.unreadable"],
    ["Gent\0", "invalid_input.unreadable"],
    ["0000", "place_not_found.unknown"],
    ["50,8357", "place_not_found.unknown"],
    ["'; drop table places; --", "place_not_found.unknown"],
    ["constructor", "place_not_found.unknown"],
    ["la gare", "place_not_found.vague"],
    ["au bureau", "place_not_found.vague"],
    ["1831", "place_not_found.postcode"],
    ["Kerkstraat 5, 1831", "place_not_found.postcode"],
    ["Bergen, Norway", "place_not_found.abroad"],
    ["Markt 1, 4000 CK Maastricht", "place_not_found.abroad"],
    ["Lille Flandres", "place_not_found.abroad"],
    ["de Ardennen", "place_not_found.region"],
    ["Limburg provincie", "place_not_found.region"],
    ["la côte belge", "place_not_found.region"],
    ["12 34 e", "place_not_found.unknown"],
    ["48.8566, 2.3522", "place_not_found.point_abroad"],
    ["geo:48.8566,2.3522", "place_not_found.point_abroad"],
    ["https://maps.app.goo.gl/Gent4xQ", "place_not_found.link_without_point"],
    ["https://www.google.com/maps/dir/51.05,3.72/Namur/@50.7,4.3,9z", "place_not_found.link_without_point"],
    ["Gent/Antwerpen", "place_not_found.near_matches"],
  ])("%j is %s", async (destination, reason) => {
    expect((await errorOf(destination)).message).toBe(reason);
  });

  test("a small town with two wrong letters is found, unless they take it too far", async () => {
    expect(await nameOf(context, "Zautleuw")).toBe("Zoutleeuw");
    expect((await errorOf("Jemblouz")).details.suggestions).toContain("Gembloux");
  });

  test("near matches are in the sentence and in the suggestions", async () => {
    const error = await errorOf("test");
    expect(error.details.suggestions).toContain("Testelt");
    expect(explainAppError(error, "fr").detail).toMatch(/Vouliez-vous dire .*Testelt/);
  });
});

describe("suggestions", () => {
  test("complete a half-typed word", async () => {
    expect(await suggested("Br")).toEqual(expect.arrayContaining(["Brussel", "Brugge"]));
    expect((await suggested("gare du m"))[0]).toBe("Brussel-Zuid");
    expect(await suggested("Gent")).toEqual(expect.arrayContaining(["Gent", "Gent-Sint-Pieters"]));
  });

  test.each([
    ["sportpalijs", "AFAS Dome"],
    ["koninklijk palijs", "Koninklijk Paleis"],
  ])("offer what %s looks like, as its search does", async (q, name) => {
    expect(await suggested(q)).toEqual([name]);
    await expect(resolve(context, q, "nl")).rejects.toMatchObject({ details: { suggestions: [name] } });
  });

  test("offer the busiest stations for the word alone", async () => {
    expect((await suggested("Gare")).slice(0, 2)).toEqual(["Brussel-Zuid", "Brussel-Noord"]);
  });

  test.each(["", "0000", "au bureau", "Bergen, Norway"])("are empty for %j", async (q) => {
    expect(await suggested(q)).toEqual([]);
  });
});

describe("the gazetteer's memory", () => {
  test("a caller who is still waiting when the next check starts gets her answer", async () => {
    context.gazetteer.refresh();
    const waiting = nameOf(context, "Gent");
    context.clock.set(new Date(context.clock.now().getTime() + 2000));
    expect(await Promise.all([waiting, nameOf(context, "Gent")])).toEqual(["Ghent", "Ghent"]);
  });

  test("keeps an answer, and no failure", async () => {
    const { remember } = await context.gazetteer.current();
    await expect(remember("key", () => Promise.reject(new Error("Away")))).rejects.toThrow("Away");
    expect(await remember("key", async () => ["first"])).toEqual(["first"]);
    expect(await remember("key", async () => ["second"])).toEqual(["first"]);
  });
});
