import { beforeAll } from "vitest";
import { POST } from "@/app/mcp/route";
import { sharePlatform } from "@/lib/platform/context";
import { suiteContext } from "../support/context";
import { connectClient, fetchFrom } from "../support/mcp-clients";

export const mcpUrl = "https://oprit.test/mcp";
export const fetchMcp = fetchFrom(POST);
export const connect = (options = {}) => connectClient(mcpUrl, { ...options, fetch: fetchMcp });

export const thursday = { destination: "Gare du Midi", from: "2027-04-22" };

/** Puts a test context behind the app's real routes. Once for each test file. */
export function routeContext(settings = {}) {
  const context = suiteContext({ settings });
  beforeAll(() => sharePlatform(context));
  return context;
}
