import { useTranslations } from "next-intl";
import { countDays, type Stay } from "@/lib/core/stay";

/** The words under a total that say what it buys: "in total", "for 39 days" or "a month". */
export function useTotalFor(): (stay?: Stay) => string {
  const t = useTranslations("spot");
  return (stay) => {
    if (stay?.monthly) return t("perMonth");
    return stay?.weekdays ? t("forDays", { count: countDays(stay) }) : t("inTotal");
  };
}
