import { isDeepStrictEqual } from "node:util";
import qs from "qs";
import { z } from "zod";
import { type Call, findRoute, json, type Reply } from "../http";
import { accountEndpoints } from "./accounts";
import { balanceEndpoints } from "./balance";
import { disputeEndpoints } from "./disputes";
import { type Endpoints, endpoint, integer } from "./endpoint";
import { offSessionEndpoints } from "./off-session";
import { paymentEndpoints } from "./payments";
import { refundEndpoints } from "./refunds";
import { savedMethodEndpoints } from "./saved-methods";
import { sessionEndpoints } from "./sessions";
import { day, newId, type State, StripeError } from "./state";
import { transferEndpoints } from "./transfers";

export const endpoints: Endpoints = {
  ...sessionEndpoints,
  ...paymentEndpoints,
  ...savedMethodEndpoints,
  ...offSessionEndpoints,
  ...refundEndpoints,
  ...disputeEndpoints,
  ...accountEndpoints,
  ...transferEndpoints,
  ...balanceEndpoints,
  "GET /v1/webhook_endpoints": endpoint(z.strictObject({ limit: integer.optional() }), ({ conditions }) => ({
    object: "list",
    data: conditions.webhookEndpoints,
    has_more: false,
  })),
};

export function answerApi(state: State, call: Call): Reply {
  const reply = answer(state, call);
  return { ...reply, headers: { ...reply.headers, "Request-Id": newId("req") } };
}

function answer(state: State, call: Call): Reply {
  try {
    if (!/^Bearer [sr]k_test_/.test(call.headers.authorization ?? ""))
      throw new StripeError("The sandbox takes only test keys.", { status: 401 });
    const route = findRoute(endpoints, call);
    if (!route)
      throw new StripeError(`Unrecognized request URL (${call.method}: ${call.url.pathname}).`, {
        status: 404,
      });
    const params = readParams(call);
    const run = route.handler(params);
    const key = call.method === "POST" && call.headers["idempotency-key"];
    if (!key) return json(run(state, route.id));
    return once(state, String(key), { path: call.url.pathname, params }, () => run(state, route.id));
  } catch (error) {
    const { body, status } = asStripeError(error);
    return json(body, status);
  }
}

function readParams({ method, url, body }: Call): unknown {
  if (method === "GET" || url.pathname.startsWith("/v1/"))
    return qs.parse(method === "GET" ? url.search.slice(1) : body, { arrayLimit: 100 });
  try {
    return JSON.parse(body);
  } catch {
    throw new StripeError("Version 2 of the API takes a JSON body.");
  }
}

/** Version 1 replays a key's first answer for a day, even an error. Version 2 replays a success for 30. */
function once(
  state: State,
  key: string,
  request: { path: string; params: unknown },
  run: () => object,
): Reply {
  if (key.length > 255) throw new StripeError("An idempotency key can have at most 255 characters.");
  const first = state.rows.find("replay", key);
  if (first && first.expiresAt > state.now()) {
    if (!isDeepStrictEqual(first.request, request))
      throw new StripeError("This idempotency key was first used with other parameters.", {
        type: "idempotency_error",
      });
    return json(first.body, first.status, { "Idempotent-Replayed": "true" });
  }
  const version1 = request.path.startsWith("/v1/");
  const { status, body } = outcome(run);
  if (version1 || status === 200) {
    const expiresAt = state.now() + (version1 ? day : 30 * day);
    state.rows.add({ object: "replay", id: key, expiresAt, request, status, body });
  }
  return json(body, status);
}

function outcome(run: () => object): { status: number; body: object } {
  try {
    return { status: 200, body: run() };
  } catch (error) {
    return asStripeError(error);
  }
}

function asStripeError(error: unknown): StripeError {
  if (error instanceof StripeError) return error;
  throw error;
}
