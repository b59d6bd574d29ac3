import { clsx } from "clsx";
import { useTranslations } from "next-intl";
import type { PublicSpot } from "@/lib/listings/public-spot";

interface SpotPhotoProps {
  photo: PublicSpot["photos"][number];
  alt: string;
  sizes: string;
  /** Shown without scrolling. */
  eager?: boolean;
  /** Fills the left edge of a card. */
  thumbnail?: boolean;
}

/** A drawing says that it is one. */
export function SpotPhoto({ photo, alt, sizes, eager, thumbnail }: SpotPhotoProps) {
  const t = useTranslations("spot");
  return (
    <div
      className={clsx(
        "relative overflow-hidden bg-sunken",
        thumbnail ? "-order-1 w-20 shrink-0 @md:w-30" : "aspect-3/2 rounded-2xl",
      )}
    >
      <img
        src={photo.url}
        srcSet={`${photo.small_url} 320w, ${photo.url} 640w, ${photo.large_url} 1280w`}
        sizes={sizes}
        alt={alt}
        loading={eager ? "eager" : "lazy"}
        className="absolute size-full object-cover"
      />
      {photo.illustration && (
        <span
          className={clsx(
            "absolute rounded-full bg-black/70 font-medium text-white",
            thumbnail
              ? "bottom-1.5 left-1.5 px-1.5 text-[0.625rem]/4"
              : "right-2.5 bottom-2.5 px-2 py-0.5 text-xs",
          )}
        >
          {t("illustration")}
        </span>
      )}
    </div>
  );
}

/** A strip to swipe on a phone; one large photo above the others on a wide screen. */
export function SpotGallery({ spot: { photos, name } }: { spot: PublicSpot }) {
  const t = useTranslations("spot");
  return (
    <ul className="flex snap-x snap-mandatory gap-2 max-sm:overflow-x-auto sm:grid sm:grid-cols-4">
      {photos.map((photo, index) => (
        <li
          key={photo.url}
          className={clsx(
            "shrink-0 snap-center sm:w-auto sm:first:col-span-4",
            photos.length > 1 ? "w-11/12" : "w-full",
          )}
        >
          <a
            href={photo.large_url}
            className="block rounded-2xl focus-visible:p-1 focus-visible:-outline-offset-2"
          >
            <SpotPhoto
              photo={photo}
              alt={t("photo", { name, number: index + 1, count: photos.length })}
              sizes={`(min-width: 64rem) ${index === 0 ? 44 : 11}rem, 100vw`}
              eager={index === 0}
            />
          </a>
        </li>
      ))}
    </ul>
  );
}
