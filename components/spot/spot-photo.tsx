import { clsx } from "clsx";
import { useTranslations } from "next-intl";
import type { PublicSpot } from "@/lib/listings/public-spot";
import { Picture, type PictureProps, type PictureSource } from "./picture";

type Photo = PublicSpot["photos"][number];

/** A drawing says that it is one. */
export function SpotPhoto({ photo, ...shown }: { photo: Photo } & Omit<PictureProps, "source">) {
  return <Picture source={usePictureSource()(photo)} {...shown} />;
}

export function usePictureSource() {
  const t = useTranslations("spot");
  return (photo: Photo): PictureSource => [
    photo.small_url,
    photo.url,
    photo.large_url,
    photo.illustration ? t("illustration") : "",
  ];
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
