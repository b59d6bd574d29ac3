import {
  Camera,
  ChevronRight,
  Clock,
  Euro,
  KeyRound,
  type LucideIcon,
  MapPin,
  Warehouse,
} from "lucide-react";
import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import { type ListingStep, listingPath, listingSteps } from "@/lib/owners/listing/steps";

const icons: Record<ListingStep, LucideIcon> = {
  address: MapPin,
  space: Warehouse,
  photos: Camera,
  prices: Euro,
  hours: Clock,
  access: KeyRound,
};

export function StepLinks({ id }: { id: string }) {
  const t = useTranslations("listing");
  const language = useLocale();
  return (
    <nav aria-label={t("preview.edit")}>
      <h2 className="mb-2 font-bold">{t("preview.edit")}</h2>
      <ul className="divide-y divide-line overflow-hidden rounded-2xl border border-line bg-surface">
        {listingSteps.map((step) => {
          const Icon = icons[step];
          return (
            <li key={step}>
              <Link
                href={listingPath(language, id, step)}
                prefetch={false}
                className="flex items-center gap-3 px-4 py-3.5 font-medium -outline-offset-4 hover:bg-sunken"
              >
                <Icon className="size-5 text-accent" />
                {t(`steps.${step}.name`)}
                <ChevronRight className="ml-auto size-5 text-muted" />
              </Link>
            </li>
          );
        })}
      </ul>
    </nav>
  );
}
