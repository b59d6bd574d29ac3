import { allowsPasskeys } from "@/lib/auth/passkeys/passkeys";
import { checkDatabases } from "./check-databases";
import { checkCommissionInvoices, checkPeppol } from "./check-invoices";
import { checkPhotos } from "./check-photos";
import { checkGeocoder } from "./check-places";
import { checkMail, checkMeilisearch, checkPublicUrl } from "./check-services";
import { checkStripe } from "./check-stripe";
import type { Diagnosis, DoctorContext, Finding } from "./finding";
import { fault, ok, warning } from "./finding";

/**
 * Checks every service that the settings name, and no other. It migrates and marks nothing.
 * `faultsFor` gives what is wrong with the settings themselves.
 */
export async function diagnose(
  context: DoctorContext,
  faultsFor: (isProduction: boolean) => string[],
): Promise<Diagnosis> {
  const [{ isDemo, findings }, Meilisearch, Geocoder, Stripe, Mail, site] = await Promise.all([
    checkDatabases(context),
    checkMeilisearch(context),
    checkGeocoder(context),
    checkStripe(context),
    checkMail(context),
    checkPublicUrl(context),
  ]);
  return {
    Settings: checkSettings(context, faultsFor(!isDemo), !isDemo),
    ...findings,
    Meilisearch,
    Geocoder,
    Stripe,
    Mail,
    Invoices: checkCommissionInvoices(context, !isDemo),
    Peppol: await checkPeppol(context, !isDemo),
    Photos: await checkPhotos(context, !isDemo),
    "Public URL": site,
  };
}

const legalNames = ["OPERATOR_ADDRESS", "OPERATOR_COMPANY_NUMBER"] as const;

/** An operator whose `.env` is not found must not take a clean report for leave to go live. */
const onlyTheDemo = warning(
  "Not checked for `oprit start`.",
  "For that, set DATABASE_URL to a database that no demo has used, in the environment or in ./.env.",
);

function checkSettings({ settings }: DoctorContext, faults: string[], isProduction: boolean): Finding[] {
  const unnamed = legalNames.filter((name) => !settings[name]);
  const risks = [
    unnamed.length > 0 &&
      warning("The legal pages do not give all your details.", `Set ${unnamed.join(", ")}.`),
    !settings.OPERATOR_PHONE &&
      warning("A driver who cannot leave has no number of yours to call.", "Set OPERATOR_PHONE."),
    settings.PUBLIC_URL?.startsWith("http:") &&
      warning("PUBLIC_URL is not https, which Stripe and assistants need.", "Put a proxy with TLS in front."),
    settings.PUBLIC_URL &&
      !allowsPasskeys(settings.PUBLIC_URL) &&
      warning(
        "Staff cannot open the console, because passkeys do not work at PUBLIC_URL.",
        "Give it https and a host name, not an IP address.",
      ),
    settings.RATE_LIMITS === "off" && warning("Rate limits are off.", "Unset RATE_LIMITS."),
  ].filter((risk) => typeof risk === "object");
  return [
    ...faults.map((text) => fault(text, "Correct it in the environment or in .env.")),
    ...(faults.length > 0 ? [] : [ok(`Enough for \`oprit ${isProduction ? "start" : "demo"}\`.`)]),
    ...(isProduction ? risks : [onlyTheDemo]),
  ];
}
