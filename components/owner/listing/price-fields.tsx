"use client";

import { CalendarDays, Repeat } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { use, useEffect, useState } from "react";
import { FormStateContext } from "@/components/ui/action-form";
import { TextField } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { formatPattern } from "@/lib/core/format-stay";
import type { Cents } from "@/lib/core/money";
import { formatMoney, toDecimal } from "@/lib/core/money";
import { commissionOn, priceStay } from "@/lib/core/price-stay";
import type { Stay } from "@/lib/core/stay";
import { vatIn } from "@/lib/core/vat";
import type { Listing } from "@/lib/listings/listing";
import { checkListing } from "@/lib/listings/listing";
import { exampleStays, priceWarnings, ratesOf } from "@/lib/listings/price-warnings";
import type { StepValues } from "@/lib/owners/listing/steps";
import { ChoiceGroup, ChoiceTile } from "./choice-tile";

const prices = ["day_price", "hour_price", "weekend_price", "week_price", "month_price"] as const;

interface PriceFieldsProps {
  answers: StepValues;
  commissionPercent: number;
  /** What she charges. It comes out of her price. */
  vatPercent: number;
  /** What spots nearby ask for a day. */
  typical?: Cents;
  /** How many drivers park here by the month. */
  monthlyStays: number;
}

export function PriceFields({
  answers,
  commissionPercent,
  vatPercent,
  typical,
  monthlyStays,
}: PriceFieldsProps) {
  const t = useTranslations("listing");
  const language = useLocale();
  const shown = (amount?: Cents | string | null) =>
    typeof amount === "number"
      ? toDecimal(amount).replace(".", language === "en" ? "." : ",")
      : (amount ?? "");
  // Without JavaScript, a refused form is drawn anew.
  const sent = use(FormStateContext).values;
  const [typed, setTyped] = useState(
    Object.fromEntries(prices.map((name) => [name, String(sent?.[name] ?? shown(answers[name]))])),
  );
  const [byMonth, setByMonth] = useState(sent ? sent.by_month === "yes" : Boolean(answers.month_price));
  const read = (texts: typeof typed) =>
    checkListing({ ...texts, ...(!byMonth && { month_price: "" }) }).values;
  const [settled, setSettled] = useState(typed);
  // Warnings wait for a pause in her typing: on the way to 12 lies 1.
  useEffect(() => {
    const timer = setTimeout(() => setSettled(typed), 600);
    return () => clearTimeout(timer);
  }, [typed]);
  const field = (name: (typeof prices)[number]) => ({
    name,
    label: t(`fields.${name}`),
    value: typed[name],
    inputMode: "decimal" as const,
    autoComplete: "off",
    onChange: ({ target }: { target: HTMLInputElement }) => setTyped({ ...typed, [name]: target.value }),
  });

  return (
    <>
      <TextField
        {...field("day_price")}
        hint={typical && t("prices.typical", { amount: formatMoney(typical, language) })}
        required
        className="[&_input]:text-3xl [&_input]:font-extrabold"
      />
      <EarningsPreview
        examples={["hours", "day", "weekend", "week", "commuter"]}
        prices={read(typed)}
        commissionPercent={commissionPercent}
        vatPercent={vatPercent}
      />
      <fieldset className="grid min-w-0 gap-4 sm:grid-cols-3 sm:gap-2.5">
        <legend className="mb-3 font-bold">{t("prices.more")}</legend>
        <TextField {...field("hour_price")} hint={t("hints.hour_price")} />
        <TextField {...field("weekend_price")} hint={t("hints.weekend_price")} />
        <TextField {...field("week_price")} hint={t("hints.week_price")} />
      </fieldset>
      <div className="group/month grid gap-4">
        <ChoiceGroup legend={t("prices.byMonth.question")}>
          {(["no", "yes"] as const).map((answer) => (
            <ChoiceTile
              key={answer}
              type="radio"
              name="by_month"
              value={answer}
              defaultChecked={byMonth === (answer === "yes")}
              onChange={() => setByMonth(answer === "yes")}
              icon={answer === "yes" ? Repeat : CalendarDays}
              label={t(`prices.byMonth.${answer}`)}
            />
          ))}
        </ChoiceGroup>
        {/* Unfolded by the choice itself, so also without JavaScript. */}
        <div className="hidden gap-4 group-has-[[value=yes]:checked]/month:grid">
          <TextField {...field("month_price")} hint={t("hints.month_price")} />
          <EarningsPreview
            examples={["month", "commuterMonth"]}
            prices={read(typed)}
            commissionPercent={commissionPercent}
            vatPercent={vatPercent}
          />
          <ul className="list-disc space-y-1.5 pl-5 text-[0.9375rem]">
            {commitments.map((name) => (
              <li key={name}>{t(`prices.byMonth.commits.${name}`)}</li>
            ))}
          </ul>
        </div>
        {monthlyStays > 0 && <Notice>{t("prices.byMonth.standing", { count: monthlyStays })}</Notice>}
      </div>
      {priceWarnings(read(settled), language).map(({ kind, amounts }) => (
        <Notice key={kind} tone="warning">
          {t(`priceWarnings.${kind}`, amounts)}
        </Notice>
      ))}
    </>
  );
}

const commitments = ["stays", "notice", "closure", "paid"] as const;

/** Worked out by the rules that price a real booking. */
function EarningsPreview({
  examples,
  prices,
  commissionPercent,
  vatPercent,
}: {
  examples: (keyof typeof exampleStays)[];
  prices: Partial<Listing>;
  commissionPercent: number;
  vatPercent: number;
}) {
  const t = useTranslations("listing.prices");
  const language = useLocale();
  const rates = ratesOf(prices);
  return (
    <div className="rounded-2xl bg-accent-soft p-4">
      <table className="w-full text-right tabular-nums">
        <thead className="text-xs text-muted">
          <tr className="*:pb-1 *:font-semibold">
            <th className="text-left">{t("stay")}</th>
            <th>{t("driverPays")}</th>
            <th>{t("youEarn")}</th>
          </tr>
        </thead>
        <tbody>
          {examples.map((name) => {
            const stay: Stay = exampleStays[name];
            const total = rates && (!stay.monthly || rates.monthPrice) && priceStay(rates, stay).total;
            const commission = commissionOn(total || 0, commissionPercent);
            return (
              <tr key={name} className="*:py-1">
                <th scope="row" className="text-left font-medium">
                  {t(`examples.${name}`)}
                  {(stay.weekdays || stay.monthly) && (
                    <span className="block text-xs font-normal text-muted">
                      {formatPattern(stay, language)}
                    </span>
                  )}
                </th>
                <td className="pl-2 text-muted">{total ? formatMoney(total, language) : "–"}</td>
                <td className="pl-2 font-extrabold">
                  {total ? formatMoney(total - commission, language) : "–"}
                  {total && vatPercent > 0 ? (
                    <span className="block text-xs font-normal text-muted">
                      {t("afterVat", {
                        amount: formatMoney(
                          total - vatIn(total, vatPercent) - commission + vatIn(commission),
                          language,
                        ),
                      })}
                    </span>
                  ) : null}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      <p className="mt-2 text-xs text-muted">{t("commission", { share: commissionPercent / 100 })}</p>
      {vatPercent > 0 && <p className="mt-1 text-xs text-muted">{t("vat", { percent: vatPercent })}</p>}
    </div>
  );
}
