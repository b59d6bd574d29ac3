import "@/scripts/build-widget";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { readWidget } from "@/lib/mcp/search/widget-resource";
import { messages } from "@/lib/platform/translator";
import { eras } from "../support/mcp-clients";
import { connect, routeContext } from "./route";

routeContext({ PHOTO_CDN_URL: "https://cdn.example.com/oprit" });

const uri = "ui://oprit/cards-v1.html";
const oneDayRule = /the same date twice.*never the next day/;

describe.each(eras)("through the %s client", (era) => {
  test("there is one tool, which only reads, needs no login and names the widget", async () => {
    const { tools } = await (await connect({ era })).listTools();
    expect(tools).toMatchObject([
      {
        name: "search_parking_spots",
        annotations: {
          readOnlyHint: true,
          destructiveHint: false,
          idempotentHint: true,
          openWorldHint: false,
        },
        _meta: {
          ui: { resourceUri: uri },
          "openai/outputTemplate": uri,
          securitySchemes: [{ type: "noauth" }],
        },
      },
    ]);
    expect(Object.keys(tools[0].inputSchema.properties).join(" ")).toBe(
      "destination from to start_time end_time weekdays except monthly radius_km vehicle_length_cm " +
        "vehicle_width_cm vehicle_height_cm features type max_total sort language",
    );
  });

  test("the descriptions carry the one-day rule and the parts of the day", async () => {
    const [{ description, inputSchema }] = (await (await connect({ era })).listTools()).tools;
    const { from, to, start_time, end_time } = inputSchema.properties;
    for (const text of [description, from.description, to.description]) expect(text).toMatch(oneDayRule);
    for (const field of [start_time, end_time])
      expect(field.description).toMatch(
        /morning is 08:00–12:00.*afternoon is 12:00–18:00.*evening is 18:00–24:00/,
      );
  });

  test("the prompt carries the rule too, in the driver's language", async () => {
    const client = await connect({ era });
    const prompt = async (given) =>
      (await client.getPrompt({ name: "find-parking", arguments: given })).messages[0].content.text;
    expect((await client.listPrompts()).prompts).toMatchObject([{ name: "find-parking" }]);
    expect(await prompt(undefined)).toMatch(oneDayRule);
    expect(await prompt({ destination: "Gand", when: "jeudi", language: "fr" })).toMatch(
      /Gand.*jeudi.*deux fois la même date/s,
    );
  });

  test("both of the widget's policies admit the photo origin and nothing else", async () => {
    const client = await connect({ era });
    expect((await client.listResources()).resources).toMatchObject([{ uri }]);
    const [{ mimeType, _meta }] = (await client.readResource({ uri })).contents;
    expect(mimeType).toBe("text/html;profile=mcp-app");
    expect(_meta.ui.csp).toEqual({ resourceDomains: ["https://cdn.example.com"], connectDomains: [] });
    expect(_meta["openai/widgetCSP"]).toEqual({
      resource_domains: ["https://cdn.example.com"],
      connect_domains: [],
      redirect_domains: ["https://oprit.test"],
    });
    expect(_meta.ui).not.toHaveProperty("domain");
  });

  test("a host's cached widget outlives a deploy: a fixed URI, and no outside script or style", async () => {
    const [{ text }] = (await (await connect({ era })).readResource({ uri })).contents;
    expect(text).toContain("ui/initialize");
    expect(text).not.toMatch(/<script[^>]*\ssrc=|<link\s|@import|url\(|import\(/);
  });
});

test("the tool's description and inputs stay under 2,000 tokens", async () => {
  const [{ description, inputSchema }] = (await (await connect()).listTools()).tools;
  // OpenAI's tokenizers take four characters of this text at a time.
  expect((description + JSON.stringify(inputSchema)).length / 3.5).toBeLessThan(2000);
});

test("the widget is at most 80 kB gzip, and holds only its own texts", async () => {
  const html = await readWidget({ PUBLIC_URL: "https://oprit.test" });
  expect(gzipSync(html).byteLength).toBeLessThanOrEqual(80_000);
  for (const { widget, errors } of Object.values(messages)) {
    expect(html).toContain(widget.failedAdvice);
    expect(html).not.toContain(errors.not_found.spot);
  }
});
