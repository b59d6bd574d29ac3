import {
  Accessibility,
  ArrowUpToLine,
  Building2,
  CarFront,
  Fence,
  Leaf,
  Lightbulb,
  type LucideIcon,
  MoveHorizontal,
  PlugZap,
  Ruler,
  Timer,
  Umbrella,
  UserRound,
  Warehouse,
} from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import type { SpotFeature } from "@/lib/core/spot";
import type { PublicSpot } from "@/lib/listings/public-spot";
import type { Letting } from "@/lib/tax/letting";

export const featureIcons: Record<SpotFeature, LucideIcon> = {
  covered: Umbrella,
  charger: PlugZap,
  lit: Lightbulb,
  gated: Fence,
  step_free: Accessibility,
  low_emission_zone: Leaf,
};

/** What a driver checks before booking. `children` follow the sizes. */
export function SpotFacts({ spot, children }: { spot: PublicSpot & Partial<Letting>; children?: ReactNode }) {
  const t = useTranslations();
  const facts: [LucideIcon, string][] = [
    [Warehouse, t(`spotTypes.${spot.type}`)],
    [CarFront, t("spot.spaces", { count: spot.spaces })],
  ];
  if (spot.max_length_cm) facts.push([Ruler, t("spot.maxLength", { metres: spot.max_length_cm / 100 })]);
  if (spot.max_width_cm)
    facts.push([MoveHorizontal, t("spot.maxWidth", { metres: spot.max_width_cm / 100 })]);
  if (spot.max_height_cm)
    facts.push([ArrowUpToLine, t("spot.maxHeight", { metres: spot.max_height_cm / 100 })]);
  if (spot.notice_minutes) facts.push([Timer, t("spot.notice", { hours: spot.notice_minutes / 60 })]);
  for (const feature of spot.features.filter((name) => name !== "low_emission_zone"))
    facts.push([featureIcons[feature], t(`spotFeatures.${feature}`)]);
  if (spot.let_by)
    facts.push([spot.let_by === "private" ? UserRound : Building2, t(`spot.letBy.${spot.let_by}`)]);

  return (
    <>
      <ul className="flex flex-wrap gap-2">
        {facts.map(([Icon, text]) => (
          <li
            key={text}
            className="flex items-center gap-2 rounded-xl bg-sunken px-3 py-2 text-sm font-medium"
          >
            <Icon className="size-4.5 shrink-0 text-accent" />
            {text}
          </li>
        ))}
      </ul>
      {children}
      {spot.low_emission_zone && <ZoneWarning about="spot" />}
    </>
  );
}

export function ZoneWarning({ about }: { about: "spot" | "place" }) {
  const t = useTranslations("lowEmissionZone");
  return (
    <Notice tone="warning" role="note" title={t(about)}>
      <p>{t("advice")}</p>
    </Notice>
  );
}
