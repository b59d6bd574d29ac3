import type { Platform } from "@/lib/platform/context";
import { limitRate, type RateRule } from "@/lib/platform/rate-limit";

export const perVisitor: RateRule = { name: "visitor", limit: 600, windowSeconds: 60 };
/** Leaves room for an address's tool calls, each of which takes up to four requests in the 2025 protocol. */
export const perService: RateRule = { name: "service", limit: 12_000, windowSeconds: 60 };

const filesAndProbes = /^\/(_next|api\/health)(\/|$)/;
/** An assistant, a CDN or Stripe calls for many people from a few addresses. */
const forServices = /^\/(mcp|photos|api\/stripe)(\/|$)/;

/** One limit over all pages and routes. What costs money or sends mail has a stricter one of its own. */
export async function limitVisitor(platform: Platform, pathname: string, address: string): Promise<void> {
  if (filesAndProbes.test(pathname)) return;
  await limitRate(platform, forServices.test(pathname) ? perService : perVisitor, address);
}
