import { useTranslations } from "next-intl";
import type { ComponentProps } from "react";
import { SpotList } from "@/components/spot/spot-list";

export const nearlyFreeId = "nearly-free";

/** Apart from the list, because their totals are for fewer days than she asked. */
export function NearlyFreeSpots(list: ComponentProps<typeof SpotList>) {
  const t = useTranslations("results.nearlyFree");
  if (list.spots.length === 0) return null;
  return (
    <section id={nearlyFreeId} aria-label={t("title")} className="space-y-3">
      <div>
        <h2 className="text-lg font-bold tracking-tight">{t("title")}</h2>
        <p className="text-sm text-muted">{t("lead")}</p>
      </div>
      <SpotList {...list} heading="h3" />
    </section>
  );
}
