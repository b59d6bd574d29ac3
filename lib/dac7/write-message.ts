import { AppError } from "@/lib/core/app-error";
import { readEnterpriseNumber } from "@/lib/core/company";
import { toDecimal } from "@/lib/core/money";
import { operatorAsSeller } from "@/lib/invoices/operator";
import type { Platform } from "@/lib/platform/context";
import type { Settings } from "@/lib/platform/settings";
import { yearAt } from "./calendar";
import { bodyOf, eachOwner, type ReportableOwner } from "./read-owners";
import { newDocId, newMessageId } from "./references";
import { findLastFiled } from "./stored-messages";
import type { DocSpec, Entity } from "./xml";
import { docTypes, messageEnd, operatorBody, unknown, writeHead, writeSeller } from "./xml";

export type ReportContext = Pick<Platform, "db" | "clock" | "settings">;

export type YearSummary = Awaited<ReturnType<typeof summarizeYear>>;

type OnIncomplete = (owner: ReportableOwner) => void;

export const sum = (amounts: number[]) => amounts.reduce((total, amount) => total + amount, 0);

/** What a report of the year would hold now, and how that differs from what was filed. Money is in cents. */
export async function summarizeYear(context: ReportContext, year: number, onIncomplete?: OnIncomplete) {
  const last = await findLastFiled(context.db, year);
  const tally = () => ({ owners: 0, share: 0, commission: 0 });
  const [ledger, reported, leftOut] = [tally(), tally(), tally()];
  const pending = { added: 0, changed: 0, withdrawn: 0 };
  let [incomplete, belowZero] = [0, 0];
  const add = (to: typeof ledger, { share, commission }: Pick<ReportableOwner, "share" | "commission">) => {
    to.owners++;
    to.share += share;
    to.commission += commission;
  };
  for await (const owner of eachOwner(context, year)) {
    const change = last && changeOf(owner);
    if (change) pending[change.kind]++;
    if (owner.properties.length === 0) continue;
    const consideration = owner.properties.flatMap((property) => property.consideration);
    const fees = owner.properties.flatMap((property) => property.fees);
    add(ledger, owner);
    if (owner.party) add(reported, { share: sum(consideration) * 100, commission: sum(fees) * 100 });
    else add(leftOut, owner);
    if (owner.party && [...consideration, ...fees].some((amount) => amount < 0)) belowZero++;
    if (owner.missing.length > 0 || !owner.party) {
      incomplete++;
      onIncomplete?.(owner);
    }
  }
  const hasOperatorChanged = Boolean(
    last && last.operator.body !== operatorBody(operatorOf(context.settings)),
  );
  const needsCorrection = pending.changed + pending.withdrawn > 0 || hasOperatorChanged;
  return {
    ...{
      year,
      ledger,
      reported,
      leftOut,
      incomplete,
      belowZero,
      pending,
      hasOperatorChanged,
      needsCorrection,
    },
    isOver: year < yearAt(context.clock.now()),
    isFiled: Boolean(last),
    isOperatorKnown: Boolean(operatorAsSeller(context.settings)),
  };
}

/** What the tax office must still be told of her. A filed owner who has lost a detail since stays as she was filed. */
function changeOf(owner: ReportableOwner) {
  const { filed } = owner;
  if (filed && owner.properties.length === 0) return { kind: "withdrawn", body: filed.body } as const;
  const body = bodyOf(owner);
  if (!body || body === filed?.body) return undefined;
  return { kind: filed ? "changed" : "added", body } as const;
}

function operatorOf(settings: Settings): Entity {
  const enterpriseNumber = readEnterpriseNumber(settings.OPERATOR_COMPANY_NUMBER ?? "");
  return {
    name: settings.OPERATOR_NAME ?? unknown,
    country: "BE",
    address: operatorAsSeller(settings),
    enterpriseNumber,
    vatNumber: enterpriseNumber && `BE${enterpriseNumber}`,
  };
}

export interface Message {
  id: string;
  summary: YearSummary;
  /** The head, each owner and the end, written as they are asked for. */
  parts: AsyncGenerator<string>;
}

/** The year's first message: everyone as she stands now, whatever was filed. */
export async function writeReport(
  context: ReportContext,
  year: number,
  onIncomplete?: OnIncomplete,
): Promise<Message> {
  const summary = await summarizeYear(context, year, onIncomplete);
  const head = headOf(context, summary, 1);
  // With owners who are left out, a nil report would be untrue.
  const type = summary.ledger.owners === 0 ? "DPI403" : "DPI401";
  async function* parts() {
    const spec = { type: docTypes.added, id: newDocId(head.id, "operator") };
    yield writeHead({ ...head, type }, operatorBody(operatorOf(context.settings)), spec);
    if (type === "DPI401")
      for await (const owner of eachOwner(context, year)) {
        const body = bodyOf(owner);
        if (body) yield writeSeller(body, { type: docTypes.added, id: newDocId(head.id, owner.ownerId) });
      }
    yield messageEnd;
  }
  return { id: head.id, summary, parts: parts() };
}

/**
 * The message that follows the last filed one. New owners may not share one with corrections, so they wait until
 * nothing else is left. Each correction refers to the latest record of its owner.
 */
export async function writeCorrection(
  context: ReportContext,
  year: number,
  onIncomplete?: OnIncomplete,
): Promise<Message> {
  const last = await findLastFiled(context.db, year);
  if (!last) throw new AppError("invalid_input", "dac7_not_filed");
  const summary = await summarizeYear(context, year, onIncomplete);
  const { needsCorrection, hasOperatorChanged, pending } = summary;
  if (!needsCorrection && pending.added === 0) throw new AppError("invalid_input", "dac7_unchanged");
  const head = headOf(context, summary, last.sequence + 1);
  const [operator, spec]: [string, DocSpec] = hasOperatorChanged
    ? [
        operatorBody(operatorOf(context.settings)),
        { type: docTypes.changed, id: newDocId(head.id, "operator"), corrects: last.operator.id },
      ]
    : [last.operator.body, { type: docTypes.resent, id: last.operator.id }];
  async function* parts() {
    yield writeHead({ ...head, type: needsCorrection ? "DPI402" : "DPI401" }, operator, spec);
    for await (const owner of eachOwner(context, year)) {
      const change = changeOf(owner);
      if (!change || (change.kind === "added") === needsCorrection) continue;
      const id = newDocId(head.id, owner.ownerId);
      yield writeSeller(change.body, { type: docTypes[change.kind], id, corrects: owner.filed?.id });
    }
    yield messageEnd;
  }
  return { id: head.id, summary, parts: parts() };
}

function headOf({ clock, settings }: ReportContext, { year, leftOut }: YearSummary, sequence: number) {
  const sender = operatorOf(settings).enterpriseNumber;
  const warning = `Sellers left out, as a name or date of birth is not known: ${leftOut.owners}. Their consideration: EUR ${toDecimal(leftOut.share)}.`;
  return {
    id: newMessageId({ year, sender, sequence }),
    year,
    sender,
    writtenAt: clock.now(),
    warning: leftOut.owners > 0 ? warning : undefined,
  };
}
