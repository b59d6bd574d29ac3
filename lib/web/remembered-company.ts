import { type Company, companyInput, parseCompany } from "@/lib/core/company";
import type { FormValues } from "@/lib/core/form-state";
import { dropCookie, keepCookie, readCookie } from "./cookies";

const cookie = "oprit_company";
const yearSeconds = 365 * 24 * 60 * 60;

const leftOffCookie = "oprit_company_off";
const hourSeconds = 60 * 60;

/** What was typed in `CompanyFields`. */
export const companyIn = (values: FormValues) =>
  Object.fromEntries(companyInput.keyof().options.map((name) => [name, values[`company.${name}`]]));

/** It only fills in a form, so what is sent is what she sees. */
export async function readRememberedCompany(): Promise<Company | undefined> {
  const kept = await readCookie(cookie);
  try {
    return kept ? parseCompany(JSON.parse(Buffer.from(kept, "base64url").toString())) : undefined;
  } catch {
    return undefined;
  }
}

/** Refuses a company as a checkout does. Percent escapes could make a name in another script too long for a cookie. */
export async function rememberCompany(typed: unknown): Promise<void> {
  const company = JSON.stringify(parseCompany(typed));
  await keepCookie(cookie, Buffer.from(company).toString("base64url"), yearSeconds);
  await dropCookie(leftOffCookie);
}

export async function forgetCompany(): Promise<void> {
  await dropCookie(cookie);
  await dropCookie(leftOffCookie);
}

/** So that it is still off when she backs out of paying for this spot. */
export async function leaveCompanyOff(spotId: string): Promise<void> {
  if (await readCookie(cookie)) await keepCookie(leftOffCookie, spotId.slice(0, 32), hourSeconds);
}

export const isCompanyLeftOff = async (spotId: string) => (await readCookie(leftOffCookie)) === spotId;
