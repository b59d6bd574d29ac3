import { useTranslations } from "next-intl";
import { Section } from "@/components/ui/page";
import type { PublicSpot } from "@/lib/listings/public-spot";
import { AreaMap } from "./area-map";

/** Needs the `map` texts in the browser. */
export function SpotLocation({ spot, styleUrl }: { spot: PublicSpot; styleUrl?: string }) {
  const t = useTranslations("spot");
  const { latitude, longitude } = spot;
  return (
    <Section title={t("arrival.title")}>
      <AreaMap key={spot.id} point={{ latitude, longitude }} label={t("arrival.map")} styleUrl={styleUrl} />
      <p className="leading-relaxed">
        <span className="noscript:hidden">{t("arrival.approximate")}</span> {t("arrival.text")}
      </p>
    </Section>
  );
}
