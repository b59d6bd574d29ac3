import type { Platform } from "@/lib/platform/context";
import { limitRate, type RateRule } from "@/lib/platform/rate-limit";

export const perVisitor: RateRule = { name: "visitor", limit: 600, windowSeconds: 60 };

/** Files, probes, Stripe's webhook, and the MCP servers, which tell an assistant's many users apart. */
const notCounted = /^\/(_next|photos|mcp|api\/health|api\/stripe)(\/|$)/;

/** One limit over all pages and API routes. What costs money or sends mail has a stricter one of its own. */
export async function limitVisitor(platform: Platform, pathname: string, address: string): Promise<void> {
  if (!notCounted.test(pathname)) await limitRate(platform, perVisitor, address);
}
