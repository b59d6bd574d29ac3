import ipaddr from "ipaddr.js";

export type Network = "public" | "loopback";

const globalUnicast = ipaddr.parseCIDR("2000::/3");

/** Undefined for every private, link-local or otherwise special address. */
export function networkOf(address: string): Network | undefined {
  const ip = ipaddr.process(address);
  if (ip.range() === "loopback") return "loopback";
  return ip.range() === "unicast" && (ip.kind() === "ipv4" || ip.match(globalUnicast)) ? "public" : undefined;
}

/** A name counts as public until it is resolved. */
export function networkOfHost({ hostname }: URL): Network | undefined {
  const address = hostname.replace(/^\[|\]$/g, "");
  if (ipaddr.isValid(address)) return networkOf(address);
  return hostname === "localhost" ? "loopback" : "public";
}

/**
 * The network on which `url` may be reached on a partner's word, if any: the public one over HTTPS, and
 * loopback only when the operator added the partner there.
 */
export function allowedNetwork(url: URL, partnerUrl: string): Network | undefined {
  if (url.username || url.password || !/^https?:$/.test(url.protocol)) return undefined;
  const network = networkOfHost(url);
  if (network === "loopback") return networkOfHost(new URL(partnerUrl)) === "loopback" ? network : undefined;
  return url.protocol === "https:" ? network : undefined;
}
