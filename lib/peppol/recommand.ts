import { z } from "zod";
import type { Seller } from "@/lib/core/company";
import type { Settings } from "@/lib/platform/settings";
import { type AccessPoint, type Envelope, NotSent, type Refusal } from "./access-point";

const timeout = 30_000;

const company = z.object({ id: z.string(), isVerified: z.boolean() });
const sentDocument = z.object({
  id: z.string(),
  receiverId: z.string().nullable(),
  sentOverPeppol: z.boolean(),
  parsed: z.object({ invoiceNumber: z.string().nullish(), creditNoteNumber: z.string().nullish() }).nullish(),
});
const failure = z.object({ errors: z.record(z.string(), z.array(z.string())) });

class RecommandError extends Error {
  readonly status: number;
  readonly said: string;

  constructor(status: number, body: unknown) {
    const said = Object.values(failure.safeParse(body).data?.errors ?? {})
      .flat()
      .join(" ")
      .slice(0, 1000);
    super(`Recommand answers ${status}. ${said}`.trim());
    this.status = status;
    this.said = said;
  }
}

const addressOf = (enterpriseNumber: string) => `0208:${enterpriseNumber}`;

type Keys = Partial<Pick<Settings, "RECOMMAND_URL" | "RECOMMAND_API_KEY" | "RECOMMAND_API_SECRET">>;

/** Recommand as the access point, if the settings hold its keys. Every seller is a company in the key's team. */
export function createRecommand(settings: Keys): AccessPoint | undefined {
  const { RECOMMAND_API_KEY: key, RECOMMAND_API_SECRET: secret } = settings;
  if (!key || !secret) return undefined;
  const api = `${settings.RECOMMAND_URL ?? "https://app.recommand.eu"}/api/v1`;
  const authorization = `Basic ${Buffer.from(`${key}:${secret}`).toString("base64")}`;

  async function ask<Shape extends z.ZodRawShape>(path: string, answer: Shape, body?: object) {
    const response = await fetch(api + path, {
      method: body ? "POST" : "GET",
      headers: { authorization, "content-type": "application/json" },
      body: JSON.stringify(body),
      redirect: "manual",
      signal: AbortSignal.timeout(timeout),
    });
    if (!response.ok) throw new RecommandError(response.status, await response.json().catch(() => null));
    return z.object(answer).parse(await response.json());
  }

  /** It takes one number twice, so two instances may each have made a company. Both then choose the same. */
  async function findCompanies(enterpriseNumber: string) {
    const query = new URLSearchParams({ enterpriseNumber });
    const { companies } = await ask(`/companies?${query}`, { companies: z.array(company) });
    return companies.sort((a, b) => Number(b.isVerified) - Number(a.isVerified) || a.id.localeCompare(b.id));
  }

  async function ensureCompany({ name, number, street, postcode, city, status }: Seller): Promise<string> {
    const [known] = await findCompanies(number);
    if (known) return known.id;
    const details = {
      ...{ name, address: street, postalCode: postcode, city, country: "BE" },
      enterpriseNumberScheme: "0208",
      enterpriseNumber: number,
      vatNumber: status === "vat" ? `BE${number}` : null,
      // By default it also registers her as a receiver, which would lead all her suppliers' invoices to our team.
      isSmpRecipient: false,
    };
    return (await ask("/companies", { company }, details)).company.id;
  }

  /** It also says no when the recipient's directory does not answer, so a no is worth asking again. */
  async function canReceive({ recipient, kind }: Envelope): Promise<boolean> {
    const documentType = kind === "invoice" ? "invoice" : "creditNote";
    const question = { peppolAddress: addressOf(recipient), documentType };
    return (await ask("/verify-document-support", { isValid: z.boolean() }, question)).isValid;
  }

  return {
    name: "Recommand",

    // It has no idempotency key, but lists a document as soon as the recipient's access point has taken it.
    async findSent({ sender, recipient, number }) {
      for (const { id: companyId } of await findCompanies(sender.number)) {
        const query = new URLSearchParams({
          ...{ companyId, search: number },
          ...{ direction: "outgoing", limit: "200", excludeAttachments: "true" },
        });
        const { documents } = await ask(`/documents?${query}`, { documents: z.array(sentDocument) });
        const sent = documents.find(
          ({ sentOverPeppol, receiverId, parsed }) =>
            sentOverPeppol &&
            receiverId === addressOf(recipient) &&
            (parsed?.invoiceNumber ?? parsed?.creditNoteNumber) === number,
        );
        if (sent) return { sentAs: sent.id };
      }
      return undefined;
    },

    async send(envelope, ubl) {
      let hasAsked = false;
      try {
        if (!(await canReceive(envelope))) return { refused: "unknown_recipient" };
        const companyId = await ensureCompany(envelope.sender);
        const request = { recipient: addressOf(envelope.recipient), documentType: "xml", document: ubl };
        hasAsked = true;
        return { sentAs: (await ask(`/${companyId}/send`, { id: z.string() }, request)).id };
      } catch (error) {
        const refusal = refusalIn(error);
        if (refusal) return refusal;
        // 401 is the key or the subscription, and 422 the recipient's access point. A 5xx is a proxy's guess.
        const isCertain = !hasAsked || (error instanceof RecommandError && error.status < 500);
        throw isCertain ? new NotSent((error as Error).message, { cause: error }) : error;
      }
    },

    async verificationUrl(sender) {
      const path = `/companies/${await ensureCompany(sender)}/verify`;
      return (await ask(path, { verificationUrl: z.url({ protocol: /^https?$/ }) }, {})).verificationUrl;
    },

    isVerified: async (number) => (await findCompanies(number)).some(({ isVerified }) => isVerified),
  };
}

/** 400 is an invalid document or company, but also any fault of its own, even after sending. So a person decides. */
function refusalIn(error: unknown): Refusal | undefined {
  if (!(error instanceof RecommandError)) return undefined;
  const { status, said } = error;
  if (status === 403 && /verified/i.test(said)) return { refused: "unverified_sender", said };
  return status === 400 ? { refused: "refused", said } : undefined;
}
