import { z } from "zod";
import { messages } from "@/lib/platform/translator";
import { type Operation, operations } from "./operations";

const problemSchema = z.object({
  status: z.int(),
  code: z.enum(Object.keys(messages.en.errors)),
  detail: z.string().describe("What to change, in the caller's language."),
  field: z.string().optional(),
  suggestions: z.array(z.string()).optional(),
});

export function openApiDocument(publicUrl: string) {
  return {
    openapi: "3.1.0",
    info: {
      title: "Oprit",
      version: "1",
      description: "Dates and times are Brussels wall-clock time, and both days of a stay are included.",
    },
    servers: [{ url: publicUrl }],
    paths: Object.fromEntries(
      operations.map((operation) => [operation.path, { [operation.method]: describe(operation) }]),
    ),
    components: { schemas: { Problem: jsonSchema(problemSchema) } },
  };
}

function describe({ id, method, path, summary, input, headers = {}, status = 200, answer }: Operation) {
  const given = input && inputSchema(input);
  const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({ name, in: "path", required: true }));
  const inHeaders = Object.entries(headers).map(([name, description]) => ({
    name,
    in: "header",
    description,
  }));
  const inQuery = Object.entries((method === "get" && given?.properties) || {}).map(([name, schema]) => ({
    name,
    in: "query",
    required: given?.required.includes(name),
    schema,
  }));
  return {
    operationId: id,
    summary,
    parameters: [
      ...[...inPath, ...inHeaders].map((text) => ({ ...text, schema: { type: "string" } })),
      ...inQuery,
    ],
    requestBody: method === "post" ? { content: { "application/json": { schema: given } } } : undefined,
    responses: {
      [status]: { description: "Done.", content: { "application/json": { schema: jsonSchema(answer) } } },
      default: {
        description:
          "422 for a broken rule; 404, 405 with `Allow`, 409, 413, 429 with `Retry-After`, or 503.",
        content: { "application/problem+json": { schema: { $ref: "#/components/schemas/Problem" } } },
      },
    },
  };
}

/** As input, a schema stays open to further fields, which later releases may add to an answer. */
function jsonSchema(schema: z.ZodType) {
  const { $schema: _dialect, ...described } = z.toJSONSchema(schema, { io: "input" });
  return described;
}

/** Zod cannot tell which preprocessed fields may be left out, so each is asked. */
function inputSchema(schema: z.ZodObject) {
  const required = Object.keys(schema.shape).filter(
    (name) => !z.safeParse(schema.shape[name], undefined).success,
  );
  return { ...jsonSchema(schema), required };
}
