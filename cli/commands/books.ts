import { createWriteStream } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import type { Command } from "commander";
import { OperatorError } from "@/lib/platform/operator-error";
import { exportPeriod } from "@/lib/staff/finance/periods/export-period";
import { actor, type GlobalOptions, withContext } from "../with-context";

interface Options extends GlobalOptions {
  output?: string;
  dialect?: string;
  language?: string;
}

export function addBooksCommand(program: Command): void {
  program
    .command("books")
    .description("hand the books to an accountant")
    .command("export")
    .description("write a period's journal, balances and documents to one ZIP file")
    .argument("<from>", "a day, month, quarter or year: 2027-04-22, 2027-04, 2027-Q2 or 2027")
    .argument("[to]", "the last one, included; by default the same")
    .option("--output <file>", "by default oprit-books-FROM-TO.zip")
    .option("--dialect <dialect>", "plain, or belgian for semicolons and decimal commas")
    .option("--language <language>", "of the file that explains the others: nl, fr, de or en")
    .action((from: string, to: string | undefined, options: Options) =>
      withContext(options, async (context) => {
        const { dialect, language } = options;
        const books = await exportPeriod(context, { actor, from, to, dialect, language });
        const file = options.output ?? books.filename;
        // So that a file of that name is always whole.
        const partial = `${file}.${process.pid}.part`;
        try {
          await pipeline(books.content, createWriteStream(partial, { mode: 0o600 }));
          await rename(partial, file);
        } catch (error) {
          const { path, code } = error as NodeJS.ErrnoException;
          throw path === partial ? new OperatorError(`Cannot write ${file}: ${code}`) : error;
        } finally {
          await rm(partial, { force: true });
        }
        console.log(
          `Wrote ${file}. The period is ${books.isClosed ? "closed" : "not closed, and can still change"}.`,
        );
      }),
    );
}
