import { clsx } from "clsx";
import { useTranslations } from "next-intl";
import type { PublicSpot } from "@/lib/listings/public-spot";

interface SpotPhotoProps {
  photo: PublicSpot["photos"][number];
  alt: string;
  sizes: string;
  /** Shown without scrolling. */
  eager?: boolean;
  className?: string;
}

/** A drawing says that it is one. */
export function SpotPhoto({ photo, alt, sizes, eager, className }: SpotPhotoProps) {
  const t = useTranslations("spot");
  return (
    <div className={clsx("relative aspect-3/2 overflow-hidden rounded-2xl bg-sunken", className)}>
      <img
        src={photo.url}
        srcSet={`${photo.small_url} 320w, ${photo.url} 640w, ${photo.large_url} 1280w`}
        sizes={sizes}
        alt={alt}
        loading={eager ? "eager" : "lazy"}
        className="absolute size-full object-cover"
      />
      {photo.illustration && (
        <span className="absolute right-2.5 bottom-2.5 rounded-full bg-black/70 px-2 py-0.5 text-xs font-medium text-white">
          {t("illustration")}
        </span>
      )}
    </div>
  );
}
