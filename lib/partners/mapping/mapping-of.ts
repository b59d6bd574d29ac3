import { networkOfHost } from "../client/address-rule";
import type { Partner } from "../tables";
import type { Mapping } from "./mapping";

const catalog = "/mcp/catalog";
const language = "{language}";
const spotPaths = ["/{language}", ""].flatMap((start) => [
  `${start}/spots/{name}-{id}`,
  `${start}/spots/{id}`,
]);

/** The operator's mapping, or else the one that every Oprit answers to. */
export function mappingOf({ url, mapping }: Pick<Partner, "url" | "mapping">): Mapping {
  if (mapping) return mapping;
  const site = new URL(url);
  // A demo answers under each of these names, and writes its links with one.
  const names =
    networkOfHost(site) === "loopback" ? [site.hostname, "localhost", "127.0.0.1"] : [site.hostname];
  const sites = [...new Set(names)].map((hostname) => Object.assign(new URL(site), { hostname }));
  return {
    search: {
      tool: "search_parking_spots",
      arguments: {
        // It may not know the places that we imported.
        destination: "{point}",
        radius_km: "{radius_km}",
        from: "{from}",
        to: "{to}",
        start_time: "{start_time}",
        end_time: "{end_time}",
        language,
      },
      rows: "spots",
    },
    keywords: {
      tool: "list_spots",
      path: catalog,
      arguments: { keywords: "{keywords}", language },
      rows: "spots",
    },
    lookup: {
      tool: "get_spot",
      path: catalog,
      arguments: { spot_id: "{id}", language },
      fields: { photos: "photos.large_url" },
    },
    fields: {
      id: "id",
      name: "name",
      url: "url",
      address: "address",
      description: "description",
      photos: "photo_url",
      total: "price.total",
      currency: "price.currency",
      day_price: "day_price",
      distance_m: "distance_m",
    },
    prices_in: "euros",
    links: sites.flatMap(({ origin }) => spotPaths.map((path) => origin + path)),
    photo_hosts: sites.map(({ host }) => host),
  };
}
