import { SearchX } from "lucide-react";
import { useTranslations } from "next-intl";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";

const widerRadiiKm = [10, 25, 100];

export function NoResults({ radiusKm, pathWith }: { radiusKm: number; pathWith: (more: object) => string }) {
  const t = useTranslations("results.none");
  const wider = widerRadiiKm.find((radius) => radius > radiusKm);
  return (
    <EmptyState icon={SearchX} title={t("title")} description={t("description")}>
      {wider && (
        <ButtonLink href={pathWith({ radius_km: wider })} prefetch={false}>
          {t("widen", { radius: wider })}
        </ButtonLink>
      )}
    </EmptyState>
  );
}
