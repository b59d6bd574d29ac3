import { AppError, type ErrorCode } from "@/lib/core/app-error";
import { acceptedLanguage, fallbackLanguage, type Language, languageOf } from "@/lib/core/language";
import { runningPlatform } from "@/lib/platform/context";
import { explainError } from "@/lib/platform/explain-error";
import { listInputs } from "@/lib/search/search-input";

export const maxBodyBytes = 64 * 1024;

const statuses: Partial<Record<ErrorCode, number>> = {
  forbidden: 403,
  not_found: 404,
  method_not_allowed: 405,
  spot_unavailable: 409,
  price_changed: 409,
  too_large: 413,
  rate_limited: 429,
  service_unavailable: 503,
};

export const statusOf = (code: ErrorCode) => statuses[code] ?? 422;

/** The query, the JSON body and the path's parameters as one object, the later winning. */
type ApiInput<Params> = Record<string, unknown> & Params;

/** Makes a route of the HTTP API out of a call to a use case: JSON in, JSON or a problem out. */
export function apiRoute<Params extends object>(
  handle: (input: ApiInput<Params>, request: Request) => Promise<object>,
  { status = 200, statusFor = (_answer: object): number => status } = {},
) {
  return async (request: Request, route: { params: Promise<Params> }): Promise<Response> => {
    const accepted = acceptedLanguage(request.headers.get("accept-language"));
    let given: Record<string, unknown> = queryOf(request);
    try {
      if (request.method !== "GET") given = { ...given, ...(await readJsonObject(request)) };
      const answer = await handle(
        { ...given, language: given.language || accepted, ...(await route.params) },
        request,
      );
      return Response.json(answer, { status: statusFor(answer), headers: { "cache-control": "no-store" } });
    } catch (error) {
      return problemResponse(error, languageOf(given.language) ?? accepted ?? fallbackLanguage);
    }
  };
}

/** A list may be given by repeating its name. */
function queryOf(request: Request): Record<string, unknown> {
  const { searchParams } = new URL(request.url);
  const lists = listInputs
    .filter((name) => searchParams.has(name))
    .map((name) => [name, searchParams.getAll(name)]);
  return Object.fromEntries([...searchParams, ...lists]);
}

export function problemResponse(error: unknown, language: Language): Response {
  const { retryAfterSeconds, ...problem } = explainError(error, language, runningPlatform().log);
  const status = statusOf(problem.code);
  const headers = new Headers({
    "content-type": "application/problem+json",
    "content-language": language,
    "cache-control": "no-store",
  });
  if (retryAfterSeconds) headers.set("retry-after", String(retryAfterSeconds));
  return Response.json({ status, ...problem }, { status, headers });
}

/** Stops reading at the limit, whatever length the request declares. */
export async function readBody(request: Request, maxBytes = maxBodyBytes): Promise<Response> {
  const tooLarge = () =>
    new AppError("too_large", "body", { params: { maxKb: Math.round(maxBytes / 1024) } });
  if (Number(request.headers.get("content-length")) > maxBytes) throw tooLarge();
  let size = 0;
  const limiter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.byteLength;
      if (size > maxBytes) throw tooLarge();
      controller.enqueue(chunk);
    },
  });
  const bytes = await new Response(request.body?.pipeThrough(limiter)).arrayBuffer();
  return new Response(bytes, { headers: { "content-type": request.headers.get("content-type") ?? "" } });
}

async function readJsonObject(request: Request): Promise<object> {
  const body = await (await readBody(request)).text();
  try {
    const value: unknown = JSON.parse(body || "{}");
    if (typeof value === "object" && value !== null && !Array.isArray(value)) return value;
  } catch {
    // Refused below, like any other body that is not an object.
  }
  throw new AppError("invalid_input", "not_an_object");
}
