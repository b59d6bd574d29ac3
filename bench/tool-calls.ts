import { strictEqual } from "node:assert";
import { resolvePlace } from "@/lib/places/resolve-place";
import { seededRandom } from "@/lib/platform/seeded-random";
import { checkAnswer, rightAnswer } from "./check";
import { clientOf, toolResultOf } from "./client";
import { contextOn } from "./searches";
import { startSite } from "./site";
import { interleave } from "./timing";
import { anyStay, cities } from "./world";

const name = "search_parking_spots";
const spotsPerCall = 10;

/** The whole request to the built app. */
export async function timeToolCalls({ world, postgres }, rounds, { present, serverUrl, defer }) {
  console.error("Timing tools/call");
  const random = seededRandom(6);
  const context = contextOn(postgres);
  const calls = [];
  for (let round = 0; round < rounds; round++) {
    const [destination, stay] = [random.pick(cities).name, anyStay(random)];
    const { place } = await resolvePlace(context, { destination, language: "en" });
    calls.push({
      input: { destination, ...stay },
      expected: rightAnswer(world, { centre: place, stay }, spotsPerCall),
    });
  }

  const env = { DATABASE_URL: postgres.url, LOG_LEVEL: "warn" };
  const client = clientOf((await startSite(present, { serverUrl, defer, env })).url, defer);
  const toolCall = (revision) => ({
    request: `\`tools/call\`, MCP ${revision}`,
    prepare: (round) => calls[round],
    run: ({ input }) => client.callTool("/mcp", name, input, revision),
    judge: (body, { expected }) => checkAnswer(toolResultOf(body), expected),
  });

  const contenders = [
    {
      request: "`/api/health/live`",
      prepare: () => {},
      run: () => client.get("/api/health/live"),
      judge: (body) => strictEqual(JSON.parse(body).status, "alive"),
    },
    toolCall("2026-07-28"),
    toolCall("2025-11-25"),
  ];
  return interleave(contenders, { warmUp: rounds * 3, rounds });
}
