import { strictEqual } from "node:assert";
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";
import { resolvePlace } from "@/lib/places/resolve-place";
import { seededRandom } from "@/lib/platform/seeded-random";
import { launchDemo } from "@/playwright/support/demo";
import { checkAnswer, rightAnswer } from "./check";
import { contextOn } from "./searches";
import { interleave } from "./timing";
import { anyStay, cities } from "./world";

const name = "search_parking_spots";
const spotsPerCall = 10;

/** The whole request to the built app, from a client that does little, so that its own work hides nothing. */
export async function timeToolCalls({ world, postgres }, rounds) {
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

  const demo = await launchDemo({ empty: true, env: { DATABASE_URL: postgres.url } });
  const agent = new Agent({ keepAlive: true });
  const send = (path, options, body) =>
    new Promise((resolve, reject) => {
      const target = { host: "127.0.0.1", port: demo.port, path, agent, ...options };
      request(target, (response) => resolve(text(response)))
        .on("error", reject)
        .end(body);
    });

  const toolCall = (revision, _meta) => ({
    request: `\`tools/call\`, MCP ${revision}`,
    prepare: (round) => calls[round],
    run({ input }) {
      const headers = {
        "content-type": "application/json",
        accept: "application/json, text/event-stream",
        "mcp-protocol-version": revision,
        "mcp-method": "tools/call",
        "mcp-name": name,
      };
      const message = {
        jsonrpc: "2.0",
        id: 1,
        method: "tools/call",
        params: { name, arguments: input, _meta },
      };
      return send("/mcp", { method: "POST", headers }, JSON.stringify(message));
    },
    // The message is the whole body, or the one event in it.
    judge: (body, { expected }) =>
      checkAnswer(JSON.parse(body.slice(body.indexOf("{"))).result.structuredContent, expected),
  });

  const contenders = [
    {
      request: "`/api/health/live`",
      prepare: () => {},
      run: () => send("/api/health/live"),
      judge: (body) => strictEqual(JSON.parse(body).status, "alive"),
    },
    toolCall("2026-07-28", {
      "io.modelcontextprotocol/protocolVersion": "2026-07-28",
      "io.modelcontextprotocol/clientCapabilities": {},
    }),
    toolCall("2025-11-25"),
  ];
  try {
    return await interleave(contenders, { warmUp: rounds * 3, rounds });
  } finally {
    agent.destroy();
    await demo.stop();
  }
}
