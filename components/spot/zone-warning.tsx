import { useTranslations } from "next-intl";
import { Notice } from "@/components/ui/notice";

export function ZoneWarning({ about }: { about: "spot" | "place" }) {
  const t = useTranslations("lowEmissionZone");
  return (
    <Notice tone="warning" role="note" title={t(about)}>
      <p>{t("advice")}</p>
    </Notice>
  );
}
