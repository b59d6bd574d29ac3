import type { Database } from "@/lib/platform/database";
import { hasEmbeddedDatabase } from "@/lib/platform/embedded/embedded-database";
import { databaseMode } from "@/lib/platform/installation";
import { appliedMigrations } from "@/lib/platform/migrate";
import { reachDatabase } from "@/lib/platform/open-database";
import { checkMigrations, checkPostgres, checkReplica, connectionFix } from "./check-databases";
import { checkJobs } from "./check-jobs";
import { checkMail } from "./check-mail";
import { checkPhotos } from "./check-photos";
import { checkMeilisearch, checkPublicUrl } from "./check-services";
import { checkSettings } from "./check-settings";
import { checkStripe } from "./check-stripe";
import { type DoctorContext, type Finding, fault, ok, reasonOf } from "./finding";

/** Findings by subject. */
export type Diagnosis = Record<string, Finding[]>;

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
    const { db, close } = await reachDatabase(settings, log);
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
