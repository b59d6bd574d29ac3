import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, test } from "vitest";
import { POST as catalog } from "@/app/mcp/catalog/route";
import { POST as search } from "@/app/mcp/route";
import { askPartner } from "@/lib/partners/ask-partner";
import { checkPartner } from "@/lib/partners/check-partner";
import { addPartner, findPartner } from "@/lib/partners/manage-partners";
import { routeContext } from "../mcp/route";
import { listenOnLoopback } from "../support/partner-site";
import { addSpot } from "../support/spots";

const protocols = new Set();
const site = await listenOnLoopback(async (request, response) => {
  const { method, headers, url } = request;
  protocols.add(headers["mcp-protocol-version"]);
  const route = url === "/mcp" ? search : catalog;
  const answer = await route(new Request(site.origin + url, { method, headers, body: await text(request) }));
  response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
});
afterAll(site.close);

// Its photos are only named, never fetched.
const context = routeContext({ PUBLIC_URL: site.origin, PHOTO_CDN_URL: "https://cdn.oprit.test" });
beforeAll(() => addSpot(context, { id: "k7m2p9", name: "Garage Zuid", photoKeys: ["one", "two"] }));

test.each(["", "/nl", "/mcp", "/mcp/catalog/"])(
  "an Oprit at '%s' needs no settings, also with a CDN",
  async (path) => {
    const name = `Oprit ${path.replaceAll("/", "-")}`;
    await addPartner(context, { name, url: site.origin + path });
    expect(await checkPartner(context, name)).toMatchObject({ spots: [{ id: "k7m2p9" }], droppedRows: 0 });

    const partner = await findPartner(context, name);
    const spotsOf = async (question, values) => (await askPartner(context, partner, question, values)).spots;
    expect(await spotsOf("keywords", { keywords: "zuid" })).toMatchObject([{ name: "Garage Zuid" }]);
    expect(await spotsOf("lookup", { id: "k7m2p9" })).toMatchObject([
      { photos: ["https://cdn.oprit.test/one/1280.webp", "https://cdn.oprit.test/two/1280.webp"] },
    ]);
    expect(await spotsOf("lookup", { id: "gone" })).toEqual([]);
    expect([...protocols]).toEqual(["2026-07-28"]);
  },
);
