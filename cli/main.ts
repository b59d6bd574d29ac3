import path from "node:path";
import { setFlagsFromString } from "node:v8";
import { Command } from "commander";
import { version } from "@/package.json";
import { addBackupCommands } from "./commands/backup";
import { addBooksCommand } from "./commands/books";
import { addDac7Command } from "./commands/dac7";
import { addDemoCommand } from "./commands/demo";
import { addDoctorCommand } from "./commands/doctor";
import { addListingsCommand } from "./commands/listings";
import { addMcpCommand } from "./commands/mcp";
import { addMigrateCommand } from "./commands/migrate";
import { addOwnersCommand } from "./commands/owners";
import { addPartnersCommand } from "./commands/partners";
import { addPlacesCommand } from "./commands/places";
import { addSearchCommand } from "./commands/search";
import { addStartCommand } from "./commands/start";
import { addTokensCommand } from "./commands/tokens";
import { addUsersCommand } from "./commands/users";
import { sentenceFor } from "./sentence-for";

// On a large machine V8 lets the heap grow to four times what is in use before it collects.
setFlagsFromString("--heap-growing-percent=20");

const program = new Command("oprit")
  .description("A marketplace for driveways and garages, on the web and in ChatGPT.")
  .version(version)
  .option("--data-dir <dir>", "where the embedded database and local photos live", ".oprit")
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError("Add --help to see how to use this command.")
  .hook("preAction", (root, command) => {
    command.setOptionValue("dataDir", path.resolve(root.opts().dataDir));
  });

addDemoCommand(program);
addStartCommand(program);
addDoctorCommand(program);
addMigrateCommand(program);
addBackupCommands(program);
addBooksCommand(program);
addDac7Command(program);
addListingsCommand(program);
addMcpCommand(program);
addOwnersCommand(program);
addPartnersCommand(program);
addPlacesCommand(program);
addSearchCommand(program);
addUsersCommand(program);
addTokensCommand(program);

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may leave before the output ends.
  if (error.code !== "EPIPE") reportFailure(error);
});
await program.parseAsync().catch(reportFailure);
// Libraries keep timers and idle sockets of their own, so leave as soon as the output is written.
process.stdout.write("", () => process.stderr.write("", () => process.exit()));

/** Why a command failed, as a sentence. `LOG_LEVEL=debug` adds the stack. */
function reportFailure(error: unknown): void {
  console.error(sentenceFor(error));
  if (process.env.LOG_LEVEL === "debug") console.error(error);
  process.exitCode = 1;
}
