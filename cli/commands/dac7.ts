import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import type { Command } from "commander";
import { toDecimal } from "@/lib/core/money";
import type { YearSummary } from "@/lib/dac7/write-message";
import { OperatorError } from "@/lib/platform/operator-error";
import type { IncompleteOwner } from "@/lib/staff/finance/dac7-report";
import { exportDac7, receiveDac7, recordFiling, viewDac7 } from "@/lib/staff/finance/dac7-report";
import { describeEffects } from "@/lib/staff/wording";
import { actor, type GlobalOptions, withContext } from "../with-context";

export function addDac7Command(program: Command): void {
  const dac7 = program.command("dac7").description("the yearly report on owners for the tax office");
  dac7
    .command("export")
    .description("write the report as XML to standard output, and notes to standard error")
    .argument("<year>")
    .action((year: string, options: GlobalOptions) => runExport("report", year, options));
  dac7
    .command("correct")
    .description("write what has changed since the last filed message, in the same way")
    .argument("<year>")
    .action((year: string, options: GlobalOptions) => runExport("correction", year, options));
  dac7
    .command("incomplete")
    .description("list the owners whose details are missing")
    .argument("<year>")
    .action(runIncomplete);
  dac7
    .command("filed")
    .description("record that the tax office has accepted this exported file")
    .argument("<file>")
    .option("--yes", "record it; without this, only say what would happen")
    .action(runFiled);
}

function runExport(kind: "report" | "correction", year: string, options: GlobalOptions): Promise<void> {
  return withContext(options, async (context) => {
    const onIncomplete = (owner: IncompleteOwner) => console.error(describeOwner(owner));
    const { summary, parts } = await exportDac7(context, { actor, year, kind, onIncomplete });
    await pipeline(parts, process.stdout, { end: false });
    for (const note of [...notesOn(summary), ...nextSteps(kind, summary)]) if (note) console.error(note);
  });
}

function runIncomplete(year: string, options: GlobalOptions): Promise<void> {
  return withContext(options, async (context) => {
    const onIncomplete = (owner: IncompleteOwner) => console.log(describeOwner(owner));
    const { summary } = await viewDac7(context, { actor, year, onIncomplete });
    console.error(`Incomplete in ${summary.year}: ${summary.incomplete} of ${summary.ledger.owners}.`);
  });
}

async function runFiled(path: string, options: GlobalOptions & { yes?: boolean }): Promise<void> {
  const entry = await stat(path).catch(() => undefined);
  if (!entry?.isFile()) throw new OperatorError(`There is no file at ${path}. Check the path.`);
  await withContext(options, async (context) => {
    const message = await receiveDac7(context, { actor, read: () => createReadStream(path, "utf8") });
    const { effects, confirmation } = await recordFiling.preview(context, { actor, ...message });
    console.log(["What will happen:", ...describeEffects(effects, "en")].join("\n  "));
    if (options.yes) await recordFiling.perform(context, { actor, ...message, confirmation });
    console.log(options.yes ? "Recorded." : "Nothing is recorded yet. Add --yes to do so.");
  });
}

function describeOwner({ ownerId, email, missing, share, isLeftOut }: IncompleteOwner): string {
  const lacks = missing.map((detail) => detail.replace("_", " ")).join(", ") || "name";
  return `${isLeftOut ? "Left out" : "Incomplete"}: ${email ?? ownerId}, €${toDecimal(share)}, lacks ${lacks}`;
}

function notesOn({ year, ledger, reported, leftOut, belowZero, isOver, isOperatorKnown }: YearSummary) {
  const line = (label: string, { owners, share, commission }: typeof ledger) =>
    `${label}: ${owners} ${owners === 1 ? "owner" : "owners"}, €${toDecimal(share)} after €${toDecimal(commission)} of fees.`;
  return [
    line(`In the ledger for ${year}`, ledger),
    line("Reported, in whole euros", reported),
    leftOut.owners > 0 &&
      `${line("LEFT OUT", leftOut)} The schema has no room for someone without a name or a birth date. Add them with \`oprit owners set\`.`,
    belowZero > 0 && `Owners with a quarter below zero, through refunds of earlier stays: ${belowZero}.`,
    !isOver && `${year} is not over, so this holds only the stays that have ended so far.`,
    !isOperatorKnown &&
      "Before you file, set OPERATOR_NAME, OPERATOR_COMPANY_NUMBER and OPERATOR_ADDRESS, as in “Wetstraat 1, 1000 Brussel”.",
  ];
}

function nextSteps(kind: "report" | "correction", summary: YearSummary) {
  const { year, ledger, isFiled, pending, needsCorrection } = summary;
  if (kind === "report" && isFiled)
    return [`${year} has been filed, so do not file this again. Use \`oprit dac7 correct ${year}\`.`];
  const held = needsCorrection
    ? `This corrects ${pending.changed} and withdraws ${pending.withdrawn} of the filed owners.`
    : `This adds ${pending.added} to the filed owners.`;
  return [
    kind === "correction" ? held : ledger.owners === 0 && "This is a nil report, which must be filed too.",
    needsCorrection &&
      pending.added > 0 &&
      `New owners (${pending.added}) need a message of their own: run this again once this one is recorded.`,
    "Keep the file unchanged. Once the tax office has accepted it, run `oprit dac7 filed FILE`.",
  ];
}
