import { LRUCache } from "lru-cache";
import { z } from "zod";
import { belgiumBounds, isAroundBelgium } from "@/lib/core/geo";
import type { Platform } from "@/lib/platform/context";
import { pauseAfterFailure } from "@/lib/platform/pause-after-failure";
import { asName, type KnownPlace, type Names, type PlaceKind } from "./place";

export interface Geocoded {
  place: KnownPlace;
  /** OpenStreetMap's word for what it is, such as `hotel`. */
  sort: string;
  /** Its street, neighbourhood, town and province. */
  address: string;
}

/** What Photon finds in Belgium for these words. Nothing while it is slow, down or talks nonsense. */
export type Geocoder = (text: string) => Promise<Geocoded[]>;

const timeoutMs = 1500;
const keptMs = 24 * 3_600_000;

/** Undefined without `GEOCODER_URL`. */
export function createGeocoder({
  settings,
  clock,
  log,
}: Pick<Platform, "settings" | "clock" | "log">): Geocoder | undefined {
  const { GEOCODER_URL: url } = settings;
  if (!url) return undefined;
  const attempt = pauseAfterFailure({
    clock,
    firstMs: 10_000,
    longestMs: 60_000,
    report: (error) =>
      log.warn({ err: error }, "The geocoder did not answer, so only Oprit's own places are found"),
  });
  const answers = new LRUCache<string, Geocoded[]>({
    max: 5000,
    ttl: keptMs,
    ttlResolution: 0,
    perf: { now: () => clock.now().getTime() },
    ignoreFetchAbort: true,
    // An old answer is better than none. No answer is not kept.
    allowStaleOnFetchRejection: true,
    noDeleteOnFetchRejection: true,
    fetchMethod: async (text) =>
      (await attempt(() => askPhoton(url, text))) ?? Promise.reject(new Error("No answer")),
  });
  return async (text) => (await answers.fetch(text.toLowerCase()).catch(() => undefined)) ?? [];
}

const words = z.string().optional();
const featureSchema = z.object({
  geometry: z.object({ coordinates: z.tuple([z.number(), z.number()]) }),
  properties: z.object({
    type: words,
    osm_value: words,
    name: words,
    street: words,
    housenumber: words,
    postcode: words,
    locality: words,
    district: words,
    city: words,
    county: words,
    state: words,
    countrycode: words,
  }),
});
const replySchema = z.object({ features: z.array(featureSchema) });

export async function askPhoton(url: string, text: string): Promise<Geocoded[]> {
  const { west, south, east, north } = belgiumBounds;
  // Photon refuses a language that it did not import, as Dutch often is, and older ones refuse `countrycode`.
  const query = new URLSearchParams({
    q: text,
    lang: "default",
    limit: "10",
    bbox: [west, south, east, north].join(),
  });
  const response = await fetch(`${url}/api?${query}`, {
    redirect: "error",
    signal: AbortSignal.timeout(timeoutMs),
  });
  if (!response.ok) throw new Error(`It answers ${response.status}.`);
  // The parser's own error would quote the reply, and with it an address, in the log.
  const reply = replySchema.safeParse(await response.json().catch(() => undefined));
  if (!reply.success) throw new Error("Its reply is not that of Photon.");
  return reply.data.features.flatMap(readFeature);
}

/** Too large to park in. */
const regionLayers = ["county", "state", "country"];

/** By OpenStreetMap's word for it, or else by Photon's layer. */
const kinds = new Map<string, PlaceKind>([
  ["station", "station"],
  ["hospital", "hospital"],
  ["stadium", "venue"],
  ["postcode", "town"],
  ["street", "street"],
  ["district", "town"],
  ["city", "town"],
]);

/** A shop with an address is an answer to its name, and another to that address. */
function readFeature({ geometry, properties }: z.output<typeof featureSchema>): Geocoded[] {
  const { type = "", osm_value: sort = "", name, street, housenumber, postcode, countrycode } = properties;
  const { locality, district, city, county, state } = properties;
  const [longitude, latitude] = geometry.coordinates.map((degrees) => Number(degrees.toFixed(5))) as [
    number,
    number,
  ];
  if (
    countrycode?.toUpperCase() !== "BE" ||
    !isAroundBelgium({ latitude, longitude }) ||
    regionLayers.includes(type)
  )
    return [];

  const area = [locality, district, city, county, state].join(" ");
  const placeCalled = (called: string, kind: PlaceKind): KnownPlace => ({
    id: `geocoder/${called}/${latitude}/${longitude}`,
    kind,
    names: { local: asName(called) },
    aliases: halvesOf(called),
    latitude,
    longitude,
    importance: 0,
    postcode: postcode && asName(postcode),
    municipality: city ? townNames(city) : undefined,
    source: "geocoder",
  });
  const found: Geocoded[] = [];
  if (name) {
    const kind = kinds.get(sort) ?? kinds.get(type) ?? "landmark";
    const place = placeCalled(name, kind);
    if (housenumber) place.aliases.push(`${name} ${housenumber}`);
    found.push({ place, sort, address: `${street ?? ""} ${area}` });
  }
  if (street && housenumber) {
    const house = { number: asName(housenumber.replaceAll(" ", "")).toUpperCase(), exact: true };
    found.push({ place: { ...placeCalled(street, "street"), house }, sort, address: area });
  }
  return found;
}

/** In Brussels OpenStreetMap writes "Rue Haute - Hoogstraat". */
const halvesOf = (name: string) => name.split(" - ").map(asName);

function townNames(name: string): Names {
  const [local = "", nl] = halvesOf(name);
  return nl ? { local, nl } : { local };
}
