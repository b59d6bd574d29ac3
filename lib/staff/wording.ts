import type { Day } from "@/lib/core/brussels-time";
import { formatDayRange } from "@/lib/core/format-stay";
import type { Language } from "@/lib/core/language";
import type { Cents } from "@/lib/core/money";
import { formatMoney } from "@/lib/core/money";
import type { Messages } from "@/lib/platform/translator";
import { messages, translator } from "@/lib/platform/translator";

/**
 * One thing that an action will do. It shows no private data, so looking at it needs no audit entry.
 * An open draft stores a hash of its effects, so one whose `kind` is renamed looks changed.
 */
export interface Effect {
  kind: keyof Messages["staffEffects"];
  amount?: Cents;
  /** The days that it is about. */
  days?: { from: Day; to: Day };
  values?: Record<string, string | number | undefined>;
}

export function describeEffects(effects: Effect[], language: Language): string[] {
  const say = translator(language) as (key: string, values: Effect["values"]) => string;
  return effects.map(({ kind, amount = 0, days, values }) =>
    say(`staffEffects.${kind}`, {
      ...values,
      task: values?.task && describeTask(String(values.task), language),
      amount: formatMoney(amount, language),
      days: days && formatDayRange(days.from, days.to, language),
    }),
  );
}

/** What a task is for. All that touch no mail and no money are upkeep. */
export function describeTask(task: string, language: Language): string {
  const { tasks, upkeep } = messages[language].jobs;
  return (tasks as Record<string, string>)[task] ?? upkeep;
}

/** How drafts and the audit log store a job. */
export const jobSubject = (task: string, id: string) => `${task}#${id}`;

/** A job in words. Any other subject, such as a reference, is one that staff know. */
export function describeSubject(subject: string, language: Language): string {
  const [, task, id] = /^([a-z-]+)#(\d+)$/.exec(subject) ?? [];
  return task && id ? translator(language)("jobs.one", { task: describeTask(task, language), id }) : subject;
}

/** One code can mean two things: `insufficient_funds` is our balance in a refund, and the payer's in a dispute. */
function wordsFor(kind: string, language: Language): Record<string, string> {
  const { causes, parkingProblems } = messages[language];
  if (kind === "cannot_park") return parkingProblems;
  if (kind === "reconciliation") return causes.difference;
  return kind.startsWith("dispute") ? causes.dispute : causes.failure;
}

/** The code behind an alert or an event of this kind, in words. Stripe adds codes, and a new one is shown as such. */
export function describeCause(kind: string, cause: string | number | null | undefined, language: Language) {
  if (!cause) return undefined;
  return wordsFor(kind, language)[cause] ?? translator(language)("causes.unlisted", { code: String(cause) });
}
