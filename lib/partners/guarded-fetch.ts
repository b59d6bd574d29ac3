import { lookup } from "node:dns";
import type { LookupFunction } from "node:net";
import type { FetchLike } from "@modelcontextprotocol/client";
import ipaddr from "ipaddr.js";
import { Agent, fetch, type RequestInit } from "undici";
import { singleton } from "@/lib/platform/singleton";
import manifest from "@/package.json" with { type: "json" };

export const requestLimits = { seconds: 20, answerBytes: 2 * 1024 * 1024 };

/**
 * The only way out to a partner, to an address that it names, or to an owner's calendar. It keeps to the address
 * rule, follows no redirect, and ends an answer that is too slow or too long.
 */
export function guardedFetch(
  partner: { url: string },
  {
    maxBytes = requestLimits.answerBytes,
    tooLong = () => new Error("The answer is too long"),
    purpose = "direct search; no language model",
  } = {},
): FetchLike {
  return async (target, init) => {
    const url = new URL(target);
    const network = allowedNetwork(url, partner.url);
    if (!network) throw new Error(`${url.origin} is not a public HTTPS address`);

    const headers = new Headers(init?.headers);
    headers.set("user-agent", `Oprit/${manifest.version} (${purpose})`);
    const deadline = new AbortController();
    setTimeout(() => deadline.abort(), requestLimits.seconds * 1000).unref();
    const answer = await fetch(url, {
      method: init?.method,
      body: init?.body as RequestInit["body"],
      headers: [...headers],
      signal: AbortSignal.any(init?.signal ? [deadline.signal, init.signal] : [deadline.signal]),
      redirect: "manual",
      dispatcher: singleton(
        `partner-agent:${network}`,
        () => new Agent({ connect: { lookup: lookUpWithin(network) } }),
      ),
    });
    const body = answer.body as ReadableStream<Uint8Array> | null;
    return new Response(body?.pipeThrough(atMost(maxBytes, tooLong)), {
      status: answer.status,
      headers: [...answer.headers],
    });
  };
}

/** The socket asks this itself, so the address that is checked is the one connected to. */
function lookUpWithin(network: Network): LookupFunction {
  return (hostname, options, done) =>
    lookup(hostname, { ...options, all: true }, (error, found) => {
      if (error) return done(error, []);
      const allowed = found.filter(({ address }) => networkOf(address) === network);
      const [first] = allowed;
      if (!first) return done(new Error(`${hostname} has no ${network} address`), []);
      return options.all ? done(null, allowed) : done(null, first.address, first.family);
    });
}

/** Counts after decompression, whatever length was announced. */
function atMost(maxBytes: number, tooLong: () => Error) {
  let bytes = 0;
  return new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      bytes += chunk.length;
      if (bytes > maxBytes) throw tooLong();
      stream.enqueue(chunk);
    },
  });
}

type Network = "public" | "loopback";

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
