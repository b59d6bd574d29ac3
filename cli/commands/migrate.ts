import type { Command } from "commander";
import { migrate, pendingMigrations } from "@/lib/platform/migrate";
import { describePlace, openDatabase } from "@/lib/platform/open-database";
import { OperatorError } from "@/lib/platform/operator-error";
import { countInstances } from "@/lib/platform/server-database";
import { type Defer, withCleanup } from "../cleanup";
import { bareContext, type GlobalOptions } from "../with-context";

export function addMigrateCommand(program: Command): void {
  program
    .command("migrate")
    .description("bring the database up to this release; make a backup and stop the servers first")
    .action((options: GlobalOptions) => withCleanup((defer) => runMigrate(options, defer)));
}

async function runMigrate(options: GlobalOptions, defer: Defer): Promise<void> {
  const { settings, log } = bareContext(options);
  const { db, pool, close } = await openDatabase(settings, log);
  defer(close);
  const pending = (await pendingMigrations(db)).length;
  // An earlier release would fail on the new schema, perhaps halfway through a payment.
  if (pending > 0 && (await countInstances(db)) > 0)
    throw new OperatorError("Oprit is still running on this database. Stop every instance, then migrate.");
  await migrate(pool, log);
  if (pending === 0) return console.log(`Nothing to apply: ${describePlace(settings)} is up to date.`);
  console.log(`Migrations applied to ${describePlace(settings)}: ${pending}.`);
}
