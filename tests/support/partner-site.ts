import { createHash, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { CallToolRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { plainPhoto } from "./owner-listings";

/** Serves `handle` on a free port of loopback. */
export async function listenOnLoopback(handle, port = 0) {
  const server = createServer(handle).listen(port, "127.0.0.1");
  await once(server, "listening");
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { origin: `http://127.0.0.1:${server.address().port}`, close };
}

/**
 * A parking site that is no Oprit: names of its own, 2025 sessions on the first SDK, no look-up by id,
 * and OAuth if asked for. A test changes its members to make it misbehave, and reads `seen`.
 */
export async function startPartnerSite(options = {}) {
  const { origin, close } = await listenOnLoopback((request, response) => route(request, response));
  const sessions = new Map();
  const grants = new Map();
  const clients = new Map([["by-hand", "its-secret"]]);
  const row = (ref, changes = {}) => ({
    ref,
    titel: `Box ${ref} aan de Kouter`,
    ligging: { adres: "Kouter 12, 9000 Gent", meter: 300 },
    pagina: `${origin}/nl/te-huur/${ref}-box-${ref}-aan-de-kouter?utm_source=mcp&dag=1`,
    beelden: [1, 2, 3, 4, 5].map((number) => ({ src: `${origin}/beelden/${number}.jpg` })),
    tarief: { dag: 1150, totaal: 2300 },
    ...changes,
  });
  const fields = { id: "ref", name: "titel", url: "pagina", address: "ligging.adres", photos: "beelden.src" };
  const site = {
    origin,
    url: `${origin}/rpc`,
    close,
    row,
    rows: [row(41), row(42)],
    mapping: {
      search: {
        tool: "zoek_vrij",
        arguments: {
          waar: "{place}",
          punt: { lat: "{latitude}", lon: "{longitude}" },
          van: "{from}",
          om: "{start_time}",
        },
        rows: "resultaat.items",
        fields: { total: "tarief.totaal", distance_m: "ligging.meter" },
      },
      keywords: {
        tool: "zoek_tekst",
        arguments: { tekst: "{keywords}", taal: "{language}" },
        rows: "resultaat.items",
        did_you_mean: "bedoelde_je",
      },
      fields: { ...fields, day_price: "tarief.dag" },
      prices_in: "cents",
      links: [`${origin}/{language}/te-huur/{id}-{name}`],
      photo_hosts: [new URL(origin).host],
    },
    eventStream: false,
    jsonText: false,
    oauth: false,
    scope: "spots",
    tokenSeconds: 3600,
    /** Awaited before each tool call. What it gives replaces the result. */
    beforeCall: async () => undefined,
    /** By path: answers that replace the site's own. */
    paths: {},
    seen: { handshakes: [], calls: [], tokenRequests: [], registrations: 0, paths: [] },
    accessTokens: new Map(),
    refreshTokens: new Map(),
    keepsSessions: true,
    eraseSessions: () => sessions.clear(),
    ...options,
  };

  async function callTool({ params }) {
    site.seen.calls.push(params);
    const replaced = await site.beforeCall(params);
    if (replaced) return replaced;
    const isTypo = params.arguments.tekst === "koutr";
    const data = { resultaat: { items: isTypo ? [] : site.rows }, bedoelde_je: isTypo ? "kouter" : null };
    const content = [{ type: "text", text: "Dit vonden we:" }];
    return site.jsonText
      ? { content: [...content, { type: "text", text: JSON.stringify(data) }] }
      : { content, structuredContent: data };
  }

  async function serveMcp(request, response, body) {
    const id = request.headers["mcp-session-id"];
    const isLost = id && (!sessions.has(id) || (!site.keepsSessions && body.method === "tools/call"));
    if (isLost) return response.writeHead(404).end();
    if (id) return sessions.get(id).handleRequest(request, response, body);
    if (body.method === "initialize") site.seen.handshakes.push(body.params.clientInfo);
    else if (site.failsOnProbe) return response.writeHead(500).end();
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      enableJsonResponse: !site.eventStream,
      onsessioninitialized: (created) => sessions.set(created, transport),
    });
    const server = new Server({ name: "boxen", version: "1" }, { capabilities: { tools: {} } });
    server.setRequestHandler(CallToolRequestSchema, callTool);
    await server.connect(transport);
    return transport.handleRequest(request, response, body);
  }

  function issueTokens(form, authorization = "") {
    site.seen.tokenRequests.push(Object.fromEntries(form));
    const [id, secret] = authorization ? atob(authorization.slice(6)).split(":") : [form.get("client_id")];
    if (!clients.has(id) || clients.get(id) !== secret) return { error: "invalid_client" };
    // A code and a refresh token each work once.
    const [kept, key] = form.has("code")
      ? [grants, form.get("code")]
      : [site.refreshTokens, form.get("refresh_token")];
    const grant = kept.get(key);
    kept.delete(key);
    const proof = createHash("sha256")
      .update(form.get("code_verifier") ?? "")
      .digest("base64url");
    if (!grant || form.get("resource") !== site.url || (form.has("code") && proof !== grant.code_challenge))
      return { error: "invalid_grant" };
    const [access_token, refresh_token] = [randomUUID(), randomUUID()];
    site.accessTokens.set(access_token, grant);
    site.refreshTokens.set(refresh_token, grant);
    return { access_token, refresh_token, token_type: "Bearer", expires_in: site.tokenSeconds };
  }

  async function route(request, response) {
    const { pathname, searchParams } = new URL(request.url, origin);
    const body = await text(request);
    const json = (value) =>
      response
        .writeHead(value.error ? 400 : 200, { "content-type": "application/json" })
        .end(JSON.stringify(value));
    site.seen.paths.push(pathname);
    if (site.paths[pathname]) return site.paths[pathname](response);
    if (pathname.startsWith("/beelden/")) return response.end(await plainPhoto());
    switch (pathname) {
      case "/rpc": {
        const grant = site.accessTokens.get(request.headers.authorization?.slice(7));
        if (!site.oauth || grant?.scope.split(" ").includes(site.scope))
          return serveMcp(request, response, JSON.parse(body));
        const challenge = `Bearer ${grant ? 'error="insufficient_scope", ' : ""}scope="${site.scope}", resource_metadata="${origin}/bron"`;
        return response.writeHead(grant ? 403 : 401, { "www-authenticate": challenge }).end();
      }
      case "/bron":
        return json({ resource: site.url, authorization_servers: [`${origin}/oauth`] });
      case "/.well-known/oauth-authorization-server/oauth":
        return json({
          issuer: `${origin}/oauth`,
          authorization_endpoint: `${origin}/oauth/authorize`,
          token_endpoint: `${origin}/oauth/token`,
          registration_endpoint: `${origin}/oauth/register`,
          response_types_supported: ["code"],
          code_challenge_methods_supported: ["S256"],
          token_endpoint_auth_methods_supported: ["none", "client_secret_basic"],
        });
      case "/oauth/register": {
        const client_id = `client-${++site.seen.registrations}`;
        clients.set(client_id, undefined);
        return json({ ...JSON.parse(body), client_id });
      }
      case "/oauth/authorize": {
        const [code, asked] = [randomUUID(), Object.fromEntries(searchParams)];
        grants.set(code, asked);
        const answer = new URLSearchParams({ code, state: asked.state, iss: `${origin}/oauth` });
        return response.writeHead(302, { location: `${asked.redirect_uri}?${answer}` }).end();
      }
      case "/oauth/token":
        return json(issueTokens(new URLSearchParams(body), request.headers.authorization));
      default:
        return response.writeHead(404).end();
    }
  }
  return site;
}

/** Signs in as the operator's browser would, and gives the address at which it ends, unopened. */
export async function approve(signInUrl) {
  return (await fetch(signInUrl, { redirect: "manual" })).headers.get("location");
}
