"use client";

import { useLocale, useTranslations } from "next-intl";
import { use, useEffect, useState } from "react";
import { FormStateContext } from "@/components/ui/action-form";
import { TextField } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import type { Cents } from "@/lib/core/money";
import { formatMoney, toDecimal } from "@/lib/core/money";
import { commissionOn, priceStay } from "@/lib/core/price-stay";
import { partsOf } from "@/lib/core/stay";
import type { Listing } from "@/lib/listings/listing";
import { checkListing } from "@/lib/listings/listing";
import { exampleStays, priceWarnings, ratesOf } from "@/lib/listings/price-warnings";
import type { StepValues } from "@/lib/owners/listing/steps";

const prices = ["day_price", "hour_price", "weekend_price", "week_price"] as const;

interface PriceFieldsProps {
  answers: StepValues;
  commissionPercent: number;
  /** What spots nearby ask for a day. */
  typical?: Cents;
}

export function PriceFields({ answers, commissionPercent, typical }: PriceFieldsProps) {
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
      <EarningsPreview prices={checkListing(typed).values} commissionPercent={commissionPercent} />
      <fieldset className="grid min-w-0 gap-4 sm:grid-cols-3 sm:gap-2.5">
        <legend className="mb-3 font-bold">{t("prices.more")}</legend>
        <TextField {...field("hour_price")} hint={t("hints.hour_price")} />
        <TextField {...field("weekend_price")} hint={t("hints.weekend_price")} />
        <TextField {...field("week_price")} hint={t("hints.week_price")} />
      </fieldset>
      {priceWarnings(checkListing(settled).values, language).map(({ kind, amounts }) => (
        <Notice key={kind} tone="warning">
          {t(`priceWarnings.${kind}`, amounts)}
        </Notice>
      ))}
    </>
  );
}

const examples = ["hours", "day", "weekend", "week"] as const;

/** Worked out by the rules that price a real booking. */
function EarningsPreview({
  prices,
  commissionPercent,
}: {
  prices: Partial<Listing>;
  commissionPercent: number;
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
            const total = rates && priceStay(rates, partsOf(exampleStays[name])).total;
            return (
              <tr key={name} className="*:py-1">
                <th scope="row" className="text-left font-medium">
                  {t(`examples.${name}`)}
                </th>
                <td className="text-muted">{total ? formatMoney(total, language) : "–"}</td>
                <td className="font-extrabold">
                  {total ? formatMoney(total - commissionOn(total, commissionPercent), language) : "–"}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      <p className="mt-2 text-xs text-muted">{t("commission", { share: commissionPercent / 100 })}</p>
    </div>
  );
}
