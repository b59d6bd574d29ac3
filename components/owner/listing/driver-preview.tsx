import { Eye } from "lucide-react";
import { useTranslations } from "next-intl";
import { SpotDetails } from "@/components/spot/spot-details";
import { SpotFacts } from "@/components/spot/spot-facts";
import { SpotGallery } from "@/components/spot/spot-gallery";
import type { PublicSpot } from "@/lib/listings/public-spot";

export function DriverPreview({ spot }: { spot: PublicSpot }) {
  const t = useTranslations("listing.preview");
  return (
    <section
      aria-label={t("driversSee")}
      className="overflow-hidden rounded-3xl border border-line bg-surface"
    >
      <p className="flex items-center gap-2 bg-sunken px-4 py-3 text-sm font-semibold sm:px-6">
        <Eye className="size-4.5 text-accent" />
        {t("driversSee")}
      </p>
      <div className="space-y-5 p-4 sm:p-6">
        <SpotGallery spot={spot} />
        <div>
          <h2 className="text-2xl/tight font-bold tracking-tight">{spot.name}</h2>
          <p className="mt-1 text-muted">{spot.address}</p>
        </div>
        <SpotFacts spot={spot} />
        <SpotDetails spot={spot} />
      </div>
    </section>
  );
}
