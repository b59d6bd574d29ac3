import { useLocale, useTranslations } from "next-intl";
import { ChipLink } from "@/components/ui/chip-link";
import { formatDay } from "@/lib/core/format-stay";
import { type CarriedSearch, spotPath } from "@/lib/core/links";
import { wholeDays } from "@/lib/core/stay";
import type { QuotedSpot } from "@/lib/search/get-spot";

/** People and assistants who think in hotel nights ask for Thursday to Friday when they mean Thursday. */
export function OnlyFirstDay({ quote, search }: { quote: QuotedSpot; search: CarriedSearch }) {
  const t = useTranslations("spot");
  const language = useLocale();
  if (quote.days !== 2 || quote.start_time) return null;
  return (
    <p className="flex flex-wrap items-center justify-between gap-2 text-sm text-muted">
      {t("bothDaysCount")}
      <ChipLink href={spotPath(language, quote, wholeDays(quote.from), search)} scroll={false}>
        {t("onlyDay", { weekday: formatDay(quote.from, language, { weekday: "long" }) })}
      </ChipLink>
    </p>
  );
}
