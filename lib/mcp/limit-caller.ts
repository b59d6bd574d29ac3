import type { Platform } from "@/lib/platform/context";
import { limitRate, type RateRule } from "@/lib/platform/rate-limit";
import { clientAddress } from "@/lib/web/client-address";
import type { Caller } from "./caller";

export const perSubject: RateRule = { name: "mcp-subject", limit: 60, windowSeconds: 60 };
export const perAddress: RateRule = { name: "mcp-address", limit: 3000, windowSeconds: 60 };

/**
 * All of an assistant's drivers arrive from its few addresses, so each is limited by the subject that
 * the host names. Anyone can invent subjects, which is what the ceiling on the address is for.
 */
export async function limitCaller(
  context: Pick<Platform, "db" | "clock" | "settings">,
  { hints, request }: Caller,
): Promise<void> {
  if (!request) return;
  const subject = hints["openai/subject"];
  // The subject goes first, so that one driver's refused calls do not use up everyone's ceiling.
  if (typeof subject === "string" && subject) await limitRate(context, perSubject, subject);
  await limitRate(context, perAddress, clientAddress(request.headers));
}
