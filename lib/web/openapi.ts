import { z } from "zod";
import { cancelInput } from "@/lib/bookings/changes/cancel-booking";
import { moveInput, unpaidMoveSchema } from "@/lib/bookings/changes/move-booking";
import { checkoutInput, checkoutSchema } from "@/lib/bookings/checkout/start-checkout";
import { bookingSchema } from "@/lib/bookings/get-booking";
import { stopInput } from "@/lib/bookings/monthly/stop-monthly";
import { languageInput, optional } from "@/lib/core/input";
import { stayInput } from "@/lib/core/parse-stay";
import { invoiceListSchema } from "@/lib/invoices/booking-documents";
import { setCompanyInput } from "@/lib/invoices/invoice-booking";
import { destinationInput } from "@/lib/places/resolve-place";
import { suggestionsSchema, suggestPlacesInput } from "@/lib/places/suggest-places";
import { messages } from "@/lib/platform/translator";
import { quotedSpotSchema, spotDetailsSchema } from "@/lib/search/get-spot";
import { searchOptionsInput } from "@/lib/search/search-input";
import { searchResultSchema } from "@/lib/search/search-result";
import { ignoredFieldsSchema } from "./ignored-fields";

interface Operation {
  id: string;
  method: "get" | "post";
  path: string;
  summary: string;
  /** The query of a GET, or the JSON body of a POST. */
  input?: z.ZodObject;
  /** Optional request headers, with their meaning. */
  headers?: Record<string, string>;
  status?: number;
  answer: z.ZodType;
  /** Given with 201 in place of `answer`, when a person has to pay first. */
  unpaidAnswer?: z.ZodType;
}

/** The HTTP API, in the schemas that its use cases validate with. */
export const operations: Operation[] = [
  {
    id: "searchSpots",
    method: "get",
    path: "/api/v1/search",
    summary: "Free spots near a place, nearest first, each with its total price",
    input: z.object({
      destination: destinationInput.nonoptional().describe("A place, a postcode, or `50.8357, 4.3365`."),
      ...stayInput.shape,
      ...searchOptionsInput.shape,
    }),
    answer: searchResultSchema,
  },
  {
    id: "suggestPlaces",
    method: "get",
    path: "/api/v1/places",
    summary: "Places for what was typed; the first is the one that a search uses",
    input: suggestPlacesInput,
    answer: suggestionsSchema,
  },
  {
    id: "getSpot",
    method: "get",
    path: "/api/v1/spots/{id}",
    summary: "A spot's public details, and its price when a stay is given",
    input: stayInput.partial().extend({ language: optional(languageInput) }),
    answer: z.union([quotedSpotSchema, spotDetailsSchema]),
  },
  {
    id: "startCheckout",
    method: "post",
    path: "/api/v1/checkouts",
    summary: "Holds a space, and gives the page on which a person pays for it",
    input: checkoutInput,
    headers: { "Idempotency-Key": "A UUID. Repeating it replays the first answer." },
    status: 201,
    answer: checkoutSchema.extend(ignoredFieldsSchema.shape),
  },
  {
    id: "getBooking",
    method: "get",
    path: "/api/v1/bookings/{token_or_pass}",
    summary: "A booking's status",
    answer: bookingSchema,
  },
  {
    id: "moveBooking",
    method: "post",
    path: "/api/v1/bookings/{pass}/move",
    summary: "Moves a booking to other days or hours, and refunds or asks for the difference",
    input: moveInput,
    answer: bookingSchema,
    unpaidAnswer: unpaidMoveSchema,
  },
  {
    id: "cancelBooking",
    method: "post",
    path: "/api/v1/bookings/{pass}/cancel",
    summary: "Cancels a booking, with the refund that the terms give",
    input: cancelInput,
    answer: bookingSchema,
  },
  {
    id: "stopBooking",
    method: "post",
    path: "/api/v1/bookings/{pass}/stop",
    summary: "Ends a monthly stay after the month under way, and refunds a month that has not begun",
    input: stopInput,
    answer: bookingSchema,
  },
  {
    id: "listInvoices",
    method: "get",
    path: "/api/v1/bookings/{pass}/invoices",
    summary: "A booking's invoices and credit notes, each as PDF and UBL",
    answer: invoiceListSchema,
  },
  {
    id: "setCompany",
    method: "post",
    path: "/api/v1/bookings/{pass}/company",
    summary: "Says who the invoices are for. Those that name another company are credited and written anew",
    input: setCompanyInput,
    answer: invoiceListSchema.extend(ignoredFieldsSchema.shape),
  },
  {
    id: "checkReady",
    method: "get",
    path: "/api/health",
    summary: "Whether this instance can serve",
    answer: z.object({ status: z.string() }),
  },
];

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

function describe(operation: Operation) {
  const { id, method, path, summary, input, headers = {}, status = 200, answer, unpaidAnswer } = operation;
  const json = (schema: z.ZodType) => ({ "application/json": { schema: jsonSchema(schema) } });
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
      [status]: { description: "Done.", content: json(answer) },
      ...(unpaidAnswer && { 201: { description: "Held until it is paid.", content: json(unpaidAnswer) } }),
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
