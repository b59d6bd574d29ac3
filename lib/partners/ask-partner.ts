import type { CallToolResult } from "@modelcontextprotocol/client";
import type { Platform } from "@/lib/platform/context";
import type { RateRule } from "@/lib/platform/rate-limit";
import { callPartner, type Patience, partnerUnavailable } from "./call-partner";
import { fillArguments, mappingOf, type Values } from "./mapping";
import { type PartnerAnswer, readSpots } from "./read-spots";
import type { Partner } from "./tables";

export const searchesPerVisitor: RateRule = { name: "partner-searches", limit: 30, windowSeconds: 60 };

type Question = "search" | "keywords" | "lookup";

const nothing: PartnerAnswer = { spots: [], droppedRows: 0, didYouMean: [] };
/** The codes with which an Oprit says that the fault is its own. */
const passingFault = /\b(rate_limited|service_unavailable)\b/;

/** Puts a question in the partner's own terms, and checks what comes back. */
export async function askPartner(
  context: Platform,
  partner: Partner,
  question: Question,
  values: Values,
  patience?: Patience,
): Promise<PartnerAnswer> {
  const call = mappingOf(partner)[question];
  if (!call) return nothing;
  const filled = { ...call, arguments: fillArguments(call.arguments, values) };
  const result = await callPartner(context, partner, filled, patience);

  if (result.isError) {
    const said = textsOf(result).join(" ").slice(0, 500);
    if (question === "lookup" && !passingFault.test(said)) return nothing;
    throw partnerUnavailable(partner, new Error(`${call.tool} answered: ${said}`));
  }
  const data = result.structuredContent ?? textsOf(result).map(parseJson).find(Boolean);
  if (data) return readSpots(partner, call, data);
  throw partnerUnavailable(partner, new Error(`${call.tool} gave neither structured content nor JSON`));
}

function textsOf({ content }: CallToolResult): string[] {
  return content.flatMap((part) => (part.type === "text" ? part.text : []));
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
