import path from "node:path";
import type { Clock } from "@/lib/platform/clock";
import { randomId } from "@/lib/platform/ids-and-secrets";
import { type Call, findRoute, json, type Reply, type RouteName } from "./http";
import { Journal } from "./journal";

interface Company {
  object: "company";
  id: string;
  name: string;
  enterpriseNumber: string;
  isSmpRecipient: boolean;
  isVerified: boolean;
}

export interface SentDocument {
  object: "document";
  id: string;
  companyId: string;
  /** Enterprise numbers. */
  sender: string;
  recipient: string;
  kind: "invoice" | "credit_note";
  number: string;
  sentAt: string;
  xml: string;
}

const keys = { RECOMMAND_API_KEY: "key_sandbox", RECOMMAND_API_SECRET: "secret_sandbox" };
const authorization = `Basic ${btoa(`${keys.RECOMMAND_API_KEY}:${keys.RECOMMAND_API_SECRET}`)}`;

/** The one that Recommand's own playground cannot reach. */
const neverOnPeppol = "1234567894";

const succeed = (answer: object) => json({ success: true, ...answer });
const fail = (status: number, text: string) => json({ success: false, errors: { root: [text] } }, status);

const usualConditions = () => ({
  isDown: false,
  repliesToDrop: 0,
  needsVerification: false,
  refusal: undefined as { status: number; times: number } | undefined,
  unknown: new Set([neverOnPeppol]),
});

type Handler = (request: { id: string; query: URLSearchParams; body: Record<string, unknown> }) => Reply;

export type PeppolSandbox = ReturnType<typeof openPeppol>;

/** A stand-in for the calls that Oprit makes to Recommand. Like Recommand, it sends a document as often as asked. */
export function openPeppol(directory: string, url: string, clock: Clock) {
  const rows = new Journal<Company | SentDocument>(path.join(directory, "peppol.jsonl"));
  let conditions = usualConditions();
  const numberIn = (address: unknown) => /^0208:(\d{10})$/.exec(String(address))?.[1];
  const isOnPeppol = (number?: string): number is string => !!number && !conditions.unknown.has(number);

  const send: Handler = ({ id, body }) => {
    const company = rows.find("company", id);
    if (!company) return fail(404, "No such company.");
    if (conditions.needsVerification && !company.isVerified)
      return fail(403, "This company has not been verified.");
    const { refusal } = conditions;
    if (refusal && refusal.times-- > 0) return fail(refusal.status, "The sandbox was told to refuse this.");
    const xml = String(body.document);
    const [, root, number] = /<(Invoice|CreditNote)\s.*?<cbc:ID>([^<]+)</s.exec(xml) ?? [];
    if (body.documentType !== "xml" || !number) return fail(400, "This is no UBL invoice or credit note.");
    const recipient = numberIn(body.recipient);
    if (!isOnPeppol(recipient)) return fail(422, "The recipient cannot be reached.");
    const sent = rows.add({
      ...{ object: "document", id: `doc_${randomId(16)}`, companyId: id, sender: company.enterpriseNumber },
      ...{ recipient, number, xml, sentAt: clock.now().toISOString() },
      kind: root === "Invoice" ? "invoice" : "credit_note",
    } as SentDocument);
    if (conditions.repliesToDrop === 0) return succeed({ id: sent.id, sentOverPeppol: true });
    conditions.repliesToDrop -= 1;
    return { status: 504, headers: {}, body: "" };
  };

  const routes: Record<RouteName, Handler> = {
    "GET /api/v1/companies": ({ query }) =>
      succeed({
        companies: rows
          .all("company")
          .filter((each) => each.enterpriseNumber === query.get("enterpriseNumber")),
      }),
    "POST /api/v1/companies": ({ body }) => {
      const missing = ["name", "address", "postalCode", "city", "country"].find((name) => !body[name]);
      if (missing) return fail(400, `Give a ${missing}.`);
      const company = rows.add<Company>({
        object: "company",
        id: `c_${randomId(16)}`,
        name: String(body.name),
        enterpriseNumber: String(body.enterpriseNumber),
        isSmpRecipient: body.isSmpRecipient !== false,
        isVerified: false,
      });
      return succeed({ company });
    },
    "POST /api/v1/companies/:id/verify": ({ id }) =>
      succeed({ verificationUrl: `${url}/peppol/companies/${id}?session=${randomId(8)}` }),
    "POST /api/v1/verify-document-support": ({ body }) =>
      succeed({ isValid: isOnPeppol(numberIn(body.peppolAddress)) }),
    "GET /api/v1/documents": ({ query }) =>
      succeed({
        documents: rows
          .all("document")
          .filter(({ companyId }) => companyId === query.get("companyId"))
          .filter(({ number }) => number.includes(query.get("search") ?? ""))
          .map(({ id, recipient, kind, number }) => ({
            id,
            receiverId: `0208:${recipient}`,
            sentOverPeppol: true,
            parsed: { [kind === "invoice" ? "invoiceNumber" : "creditNoteNumber"]: number },
          })),
      }),
    "POST /api/v1/:id/send": send,
  };

  function answer(call: Call): Reply {
    if (conditions.isDown) return { status: 503, headers: {}, body: "" };
    if (call.headers.authorization !== authorization) return fail(401, "Unauthorized");
    const route = findRoute(routes, call);
    if (!route) return fail(404, "The sandbox has no such route.");
    const body = JSON.parse(call.body || "{}");
    const reply = route.handler({ id: route.id, query: call.url.searchParams, body });
    rows.commit();
    return reply;
  }

  function verify(id: string): Company | undefined {
    const company = rows.find("company", id);
    if (company) rows.update(company, { isVerified: true });
    rows.commit();
    return company;
  }

  const control = {
    // Copies, oldest first.
    peppolDocuments: () => structuredClone(rows.all("document")),
    peppolCompanies: () => structuredClone(rows.all("company")),
    /** Every request fails with 503 and changes nothing. */
    setPeppolOutage(outage: boolean): void {
      conditions.isDown = outage;
    },
    /** Sends the next document, then answers 504. */
    dropPeppolReply({ times = 1 } = {}): void {
      conditions.repliesToDrop += times;
    },
    /** Refuses the next document: with 400 as invalid, or with 422 as its recipient's access point being away. */
    refusePeppolDocument({ status = 400, times = 1 } = {}): void {
      conditions.refusal = { status, times };
    },
    setOnPeppol(enterpriseNumber: string, isOn: boolean): void {
      conditions.unknown[isOn ? "delete" : "add"](enterpriseNumber);
    },
    /** As Recommand does for a new team. Opening a seller's verification link then verifies her. */
    requirePeppolVerification(): void {
      conditions.needsVerification = true;
    },
  };

  function recover(): void {
    conditions = usualConditions();
  }

  const documents = () => rows.all("document");
  return { settings: { ...keys, RECOMMAND_URL: url }, answer, documents, verify, control, recover };
}
