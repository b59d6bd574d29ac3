"use client";

import { X } from "lucide-react";
import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import { useEffect, useRef } from "react";
import { Button } from "@/components/ui/button";
import type { Coordinates } from "@/lib/core/geo";
import { formatMoney } from "@/lib/core/money";

export interface PinnedSpot extends Coordinates {
  id: string;
  name: string;
  /** Its type and distance, in words. */
  summary: string;
  total: string;
  photoUrl: string;
  href: string;
}

/** The spots behind a pin. It takes the focus, so that the keyboard goes from a pin straight to them. */
export function PinPreview({ spots, onClose }: { spots: PinnedSpot[]; onClose: () => void }) {
  const t = useTranslations();
  const language = useLocale();
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => panel.current?.focus({ preventScroll: true }), []);
  const title = t("resultsMap.preview", { count: spots.length });

  return (
    <div
      ref={panel}
      role="dialog"
      tabIndex={-1}
      aria-label={title}
      onKeyDown={(event) => event.key === "Escape" && onClose()}
      className="absolute inset-x-3 bottom-22 z-10 mx-auto max-w-md rounded-2xl border border-line bg-surface shadow-float outline-none lg:bottom-10"
    >
      <div className="flex items-center justify-between pt-1 pr-1 pl-4">
        <p className="text-sm font-semibold text-muted">{title}</p>
        <Button variant="quiet" size="small" aria-label={t("ui.close")} onClick={onClose}>
          <X />
        </Button>
      </div>
      <ul className="max-h-52 overflow-y-auto overscroll-contain px-2 pb-2">
        {spots.map((spot) => (
          <li key={spot.id}>
            <Link
              href={spot.href}
              prefetch={false}
              className="flex items-center gap-3 rounded-xl p-2 -outline-offset-2 hover:bg-sunken"
            >
              <img
                src={spot.photoUrl}
                alt=""
                className="size-16 shrink-0 rounded-lg bg-sunken object-cover"
              />
              <span className="min-w-0 flex-1">
                <span className="line-clamp-2 text-sm font-bold leading-snug">{spot.name}</span>
                <span className="block truncate text-sm text-muted">{spot.summary}</span>
              </span>
              <strong className="text-lg font-extrabold tracking-tight">
                {formatMoney(spot.total, language)}
              </strong>
            </Link>
          </li>
        ))}
      </ul>
    </div>
  );
}
