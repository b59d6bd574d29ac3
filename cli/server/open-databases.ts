import { claimDatabase } from "@/lib/platform/installation";
import type { Logger } from "@/lib/platform/log";
import { openDatabase } from "@/lib/platform/open-database";
import { openReplica } from "@/lib/platform/replica";
import type { Settings } from "@/lib/platform/settings";
import type { Defer } from "../cleanup";

/** What a server runs on: its own database, migrated and watched, and the replica if there is one. */
export async function openDatabases(
  settings: Pick<Settings, "DATABASE_URL" | "DATABASE_READ_URL" | "dataDir" | "mode">,
  log: Logger,
  defer: Defer,
) {
  const { db, pool, watch, close } = await openDatabase(settings, log, (database) =>
    claimDatabase(database, settings.mode, log),
  );
  defer(close);
  const { DATABASE_URL, DATABASE_READ_URL } = settings;
  const replica = DATABASE_URL && DATABASE_READ_URL ? openReplica(DATABASE_READ_URL, db, log) : undefined;
  defer(() => replica?.close());
  return { db, pool, replica, isDatabaseAway: watch() };
}
