import { useLocale, useTranslations } from "next-intl";
import { addDays, type Day } from "@/lib/core/brussels-time";
import { formatDay } from "@/lib/core/format-stay";
import { monthOf } from "@/lib/core/months";
import { terms } from "@/lib/core/terms";

/** Belgian law wants tacit renewal in bold, in a box of its own, with its consequences and how to stop it. */
export function RenewalClause({ firstDay, amount }: { firstDay: Day; amount: string }) {
  const t = useTranslations("checkout.renewal");
  const language = useLocale();
  const renewsOn = monthOf(firstDay, 1).from;
  const written = (day: Day) => formatDay(day, language, { dateStyle: "long" });
  return (
    <section
      aria-label={t("title")}
      className="space-y-2 rounded-xl border-2 border-ink p-3.5 text-sm font-bold"
    >
      <h3 className="text-base">{t("title")}</h3>
      <p>{t("renews", { amount, renewsOn: written(renewsOn) })}</p>
      <p>
        {t("collected", {
          days: terms.renewalDaysAhead,
          collectedOn: written(addDays(renewsOn, -terms.renewalDaysAhead)),
        })}
      </p>
      <p>{t("stop")}</p>
    </section>
  );
}
