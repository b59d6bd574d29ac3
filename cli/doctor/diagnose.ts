import type { Database } from "@/lib/platform/database";
import { hasEmbeddedDatabase } from "@/lib/platform/embedded/embedded-database";
import { databaseMode } from "@/lib/platform/installation";
import { appliedMigrations } from "@/lib/platform/migrate";
import { openDatabase } from "@/lib/platform/open-database";
import { checkJobs, checkMigrations, checkPostgres, checkReplica, connectionFix } from "./check-databases";
import { checkPhotos } from "./check-photos";
import { checkMail, checkMeilisearch, checkPublicUrl } from "./check-services";
import { checkStripe } from "./check-stripe";
import type { DoctorContext, Finding } from "./finding";
import { fault, ok, reasonOf, warning } from "./finding";

/** Findings by subject. */
type Diagnosis = Record<string, Finding[]>;

/**
 * Checks every service that the settings name, and no other. It migrates and marks nothing.
 * `faultsFor` gives what is wrong with the settings themselves.
 */
export async function diagnose(
  context: DoctorContext,
  faultsFor: (isProduction: boolean) => string[],
): Promise<Diagnosis> {
  const [{ isDemo, findings }, Meilisearch, Stripe, Mail, site] = await Promise.all([
    examineDatabase(context),
    checkMeilisearch(context),
    checkStripe(context),
    checkMail(context),
    checkPublicUrl(context),
  ]);
  return {
    Settings: checkSettings(context, faultsFor(!isDemo), !isDemo),
    ...findings,
    Meilisearch,
    Stripe,
    Mail,
    Photos: await checkPhotos(context, !isDemo),
    "Public URL": site,
  };
}

async function examineDatabase(context: DoctorContext): Promise<{ isDemo: boolean; findings: Diagnosis }> {
  const { settings, log } = context;
  const isEmbedded = !settings.DATABASE_URL;
  if (isEmbedded && !hasEmbeddedDatabase(settings.dataDir))
    return {
      isDemo: true,
      findings: { Database: [ok(`None yet. The demo makes one in ${settings.dataDir}.`)] },
    };
  try {
    const { db, close } = await openDatabase(settings, log);
    return await examineOpen(context, db, isEmbedded).finally(close);
  } catch (error) {
    const reason = reasonOf(error as Error);
    const fix = isEmbedded
      ? "Restore a backup into a new --data-dir."
      : connectionFix(reason, "DATABASE_URL");
    return { isDemo: isEmbedded, findings: { Database: [fault(reason, fix)] } };
  }
}

async function examineOpen(context: DoctorContext, db: Database, isEmbedded: boolean) {
  const isUsed = (await appliedMigrations(db)).length > 0;
  const mode = await databaseMode(db);
  return {
    isDemo: mode ? mode === "demo" : isEmbedded,
    findings: {
      Database: isEmbedded ? [ok(`Embedded, in ${context.settings.dataDir}.`)] : await checkPostgres(db),
      Migrations: await checkMigrations(db),
      Replica: await checkReplica(context, db),
      Jobs: isUsed ? await checkJobs(context, db) : [],
    },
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
