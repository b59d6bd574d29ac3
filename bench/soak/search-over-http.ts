import { setTimeout as pause } from "node:timers/promises";
import { languages } from "@/lib/core/language";
import { anyStay, cities } from "../world";

/** The spots to search, and those to book, which can fill a whole page at Bruxelles-Midi. */
const anySpotName = /near the centre|Garage près du Midi/;

const entryPoints = {
  api: (search) => [`/api/v1/search?${new URLSearchParams(search)}`],
  page: ({ language, ...search }) => [`/${language}/search?${new URLSearchParams(search)}`],
  mcp: (search) => [
    "/mcp",
    {
      method: "POST",
      headers: { "content-type": "application/json", accept: "application/json, text/event-stream" },
      body: JSON.stringify({
        jsonrpc: "2.0",
        id: 1,
        method: "tools/call",
        params: { name: "search_parking_spots", arguments: search },
      }),
    },
  ],
};

/** One search after another, until the traffic `isOver`. Each must find a spot: no city is ever full. */
export async function searchOverHttp(traffic, random) {
  while (!traffic.isOver) {
    const entryPoint = random.pick(["api", "api", "mcp", "mcp", "page"]);
    const { from, to } = anyStay(random);
    const search = { destination: random.pick(cities).name, from, to, language: random.pick(languages) };
    const [path, init] = entryPoints[entryPoint](search);
    await traffic.request(path, { ...init, expected: anySpotName }).catch(() => pause(100));
  }
}
