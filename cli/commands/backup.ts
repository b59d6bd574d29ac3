import type { Command } from "commander";
import type { Contents } from "../backup/archive";
import { backUp } from "../backup/back-up";
import { countRows, restore } from "../backup/restore";
import { bareContext, type GlobalOptions } from "../with-context";

export function addBackupCommands(program: Command): void {
  program
    .command("backup")
    .description("write the database and local photos to one file, while the server runs")
    .argument("<file>", "a .tar.gz to write")
    .action(async (file: string, options: GlobalOptions) => {
      const contents = await backUp(bareContext(options), { file });
      console.log(`Wrote ${summary(contents)} to ${file}.`);
      if (contents.photos === null) console.error("Photos are in the bucket, and not in this file.");
      if (contents.secretPrint) console.error("APP_SECRET is not in this file. Keep it safe as well.");
    });

  program
    .command("restore")
    .description("put a backup in place; stop the server first")
    .argument("<file>", "made by `oprit backup`, of this release or an earlier one")
    .option("--replace", "erase the data that is there")
    .action(async (file: string, options: GlobalOptions & { replace?: boolean }) => {
      const backup = await restore(bareContext(options), { file, replace: options.replace });
      console.log(`Restored ${summary(backup)}, as of ${backup.madeAt}.`);
      if (backup.mode)
        console.error(`This data belongs to \`oprit ${backup.mode === "demo" ? "demo" : "start"}\`.`);
      if (backup.photos === null) console.error("Its photos are in a bucket. Keep the same S3_* settings.");
      if (backup.lacksSecret)
        console.error(
          "Set APP_SECRET to what it was at the backup. With another, everyone must sign in again and partners must be connected again.",
        );
    });
}

function summary(contents: Contents): string {
  const { rows, jobs, photos } = contents;
  return `${countRows(contents)} rows (bookings: ${rows.bookings ?? 0}), ${jobs} jobs and ${photos ?? 0} photo files`;
}
