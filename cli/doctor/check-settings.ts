import { type DoctorContext, type Finding, fault, ok, warning } from "./finding";

const legalNames = ["OPERATOR_ADDRESS", "OPERATOR_COMPANY_NUMBER"] as const;

/** An operator whose `.env` is not found must not take a clean report for leave to go live. */
const onlyTheDemo = warning(
  "Not checked for `oprit start`.",
  "For that, set DATABASE_URL to a database that no demo has used, in the environment or in ./.env.",
);

export function checkSettings(
  { settings }: DoctorContext,
  faults: string[],
  isProduction: boolean,
): Finding[] {
  const unnamed = legalNames.filter((name) => !settings[name]);
  const risks = [
    unnamed.length > 0 &&
      warning("The legal pages do not give all your details.", `Set ${unnamed.join(", ")}.`),
    settings.PUBLIC_URL?.startsWith("http:") &&
      warning("PUBLIC_URL is not https, which Stripe and assistants need.", "Put a proxy with TLS in front."),
    settings.RATE_LIMITS === "off" && warning("Rate limits are off.", "Unset RATE_LIMITS."),
  ].filter((risk) => typeof risk === "object");
  return [
    ...faults.map((text) => fault(text, "Correct it in the environment or in .env.")),
    ...(faults.length > 0 ? [] : [ok(`Enough for \`oprit ${isProduction ? "start" : "demo"}\`.`)]),
    ...(isProduction ? risks : [onlyTheDemo]),
  ];
}
