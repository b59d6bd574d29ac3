import { Check, CircleHelp, TriangleAlert } from "lucide-react";
import Link from "next/link";
import { useTranslations } from "next-intl";
import { useVehicleWords } from "@/components/search/vehicle-choice";
import { Badge } from "@/components/ui/badge";
import { Notice } from "@/components/ui/notice";
import { type Fit, fitOf, type SizeLimits, sizeName, type Vehicle } from "@/lib/core/vehicle";

const tones = { fits: "success", not_stated: "neutral", too_small: "danger" } as const;
const icons = { fits: Check, not_stated: CircleHelp, too_small: TriangleAlert };

interface FitProps {
  vehicle?: Vehicle;
  spot: SizeLimits;
}

/** "Your vehicle fits", or "Not stated: width, height". */
function useVerdict() {
  const t = useTranslations("vehicle");
  return ({ verdict, dimensions }: Fit) =>
    t(`fit.${verdict}`, { dimensions: dimensions.map((name) => t(`dimensions.${name}`)).join(", ") });
}

export function FitBadge({ vehicle = {}, spot }: FitProps) {
  const verdictOf = useVerdict();
  const fit = fitOf(vehicle, spot);
  if (!fit) return null;
  const Icon = icons[fit.verdict];
  return (
    <Badge tone={tones[fit.verdict]} className="rounded-xl! px-2! py-0.5! [&_svg]:shrink-0">
      <Icon />
      {verdictOf(fit)}
    </Badge>
  );
}

/** Stands by the button that pays. `searchPath` finds the spots that do fit. */
export function FitNotice({ vehicle = {}, spot, searchPath }: FitProps & { searchPath: string }) {
  const t = useTranslations("myVehicle");
  const verdictOf = useVerdict();
  const { nameOf } = useVehicleWords();
  const fit = fitOf(vehicle, spot);
  if (!fit) return null;
  const { verdict, dimensions } = fit;

  if (verdict !== "too_small") {
    return (
      <Notice tone={tones[verdict]} title={verdictOf(fit)} className="text-sm!">
        <p>{t(verdict, { vehicle: nameOf(vehicle) })}</p>
      </Notice>
    );
  }
  return (
    <Notice tone="danger" role="status" title={t("doesNotFit")} className="text-sm!">
      {dimensions.map((dimension) => (
        <p key={dimension}>
          {t(`over.${dimension}`, {
            size: Number(vehicle[sizeName(dimension)]) / 100,
            limit: Number(spot[`max_${dimension}_cm`]) / 100,
          })}
        </p>
      ))}
      <Link href={searchPath} prefetch={false} className="block py-1 font-bold underline underline-offset-4">
        {t("seeFitting")}
      </Link>
    </Notice>
  );
}
