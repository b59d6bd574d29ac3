import { MapPinOff } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { SpotList } from "@/components/spot/spot-list";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Section } from "@/components/ui/page";
import type { Alternatives } from "@/lib/bookings/cases/find-alternatives";
import { formatStay } from "@/lib/core/format-stay";

/** For a driver who is left without her space. */
export function OtherSpots({ stay, spots, moreUrl }: Alternatives) {
  const t = useTranslations("pass.report");
  const when = formatStay(stay, useLocale());
  const searchOn = (
    <ButtonLink href={moreUrl} prefetch={false} variant="secondary">
      {t("more")}
    </ButtonLink>
  );
  return spots.length > 0 ? (
    <Section title={t("alternatives")}>
      <p className="-mt-3 text-muted">{when}</p>
      <SpotList spots={spots} stay={stay} heading="h3" />
      {searchOn}
    </Section>
  ) : (
    <EmptyState icon={MapPinOff} title={t("nothingFree")} description={when}>
      {searchOn}
    </EmptyState>
  );
}
