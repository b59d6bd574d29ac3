"use client";

import { LoaderCircle, LocateFixed } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { publicPoint } from "@/lib/core/geo";
import { writeCoordinates } from "@/lib/places/text/coordinates";

interface NearMeButtonProps {
  /** Gets the position as a destination, rounded before it leaves the browser. */
  onFound: (destination: string) => void;
  onFailed: (sentence: string) => void;
}

export function NearMeButton({ onFound, onFailed }: NearMeButtonProps) {
  const t = useTranslations("searchForm.nearMe");
  const [isLocating, setLocating] = useState(false);

  function locate() {
    setLocating(true);
    navigator.geolocation.getCurrentPosition(
      ({ coords }) => {
        setLocating(false);
        onFound(writeCoordinates(publicPoint(coords)));
      },
      (error) => {
        setLocating(false);
        onFailed(t(error.code === error.PERMISSION_DENIED ? "denied" : "unknown"));
      },
      { timeout: 15_000, maximumAge: 60_000 },
    );
  }

  return (
    <button
      type="button"
      title={t("label")}
      aria-label={t("label")}
      onClick={locate}
      className="absolute top-2 right-1.5 grid size-11 place-items-center rounded-xl text-accent hover:bg-accent-soft noscript:hidden [&_svg]:size-5"
    >
      {isLocating ? <LoaderCircle className="motion-safe:animate-spin" /> : <LocateFixed />}
    </button>
  );
}
