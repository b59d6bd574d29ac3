import type { Language } from "@/lib/core/language";
import { type Cents, formatMoney } from "@/lib/core/money";
import { type Messages, translator } from "@/lib/platform/translator";
import { describeTask } from "./finance/describe-job";

/** One thing that an action will do. It shows no private data, so looking at it needs no audit entry. */
export interface Effect {
  kind: keyof Messages["staffEffects"];
  amount?: Cents;
  values?: Record<string, string | number | undefined>;
}

export function describeEffects(effects: Effect[], language: Language): string[] {
  const say = translator(language) as (key: string, values: Effect["values"]) => string;
  return effects.map(({ kind, amount = 0, values }) =>
    say(`staffEffects.${kind}`, {
      ...values,
      task: values?.task && describeTask(String(values.task), language),
      amount: formatMoney(amount, language),
    }),
  );
}
