import { House, Signpost } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { Pager } from "@/components/owner/pager";
import { Badge } from "@/components/ui/badge";
import { Notice } from "@/components/ui/notice";
import { listingPath } from "@/lib/owners/listing/steps";
import { pageOf } from "@/lib/owners/page-of";
import type { ImportReport } from "@/lib/owners/spreadsheet/import-report";
import type { PlacedPin } from "@/lib/owners/spreadsheet/place-rows";
import { PinsMap } from "./pins-map";

const pageSize = 20;

interface PlacedPinsProps {
  uploadId: string;
  report: ImportReport;
  page?: string;
  styleUrl?: string;
}

/** The pins that an import placed, the doubtful ones first, a page at a time. */
export function PlacedPins({ uploadId, report: { pins, saved }, page: asked, styleUrl }: PlacedPinsProps) {
  const t = useTranslations();
  const onStreet = pins.filter(({ precision }) => precision === "street");
  const { page, pages, offset } = pageOf(asked, pins.length, pageSize);
  const shown = [...onStreet, ...pins.filter(({ precision }) => precision === "house")].slice(
    offset,
    offset + pageSize,
  );
  return (
    <section id="pins" className="scroll-mt-4 space-y-4 pt-2">
      <div>
        <h3 className="font-bold">{t("spreadsheet.pins.title", { count: pins.length })}</h3>
        <p className="text-sm text-muted">{t(saved ? "spreadsheet.pins.saved" : "spreadsheet.pins.check")}</p>
      </div>
      {onStreet.length > 0 && (
        <Notice tone="warning">{t("spreadsheet.pins.onStreet", { count: onStreet.length })}</Notice>
      )}
      {!saved && pins.some(({ isReplacement }) => isReplacement) && (
        <Notice>{t("listing.address.bookedKeep")}</Notice>
      )}
      <PinsMap key={page} pins={shown} styleUrl={styleUrl} />
      <ul className="divide-y divide-line">
        {shown.map((pin) => (
          <PinItem key={pin.row} pin={pin} />
        ))}
      </ul>
      <Pager page={page} pages={pages} path="/owner/spreadsheet" query={{ upload: uploadId }} anchor="pins" />
    </section>
  );
}

function PinItem({ pin }: { pin: PlacedPin }) {
  const t = useTranslations("spreadsheet");
  const language = useLocale();
  const { row, reference, address, precision, latitude, longitude, spotId } = pin;
  const label = `pin-${row}`;
  return (
    <li className="py-2.5">
      <div id={label} className="wrap-anywhere">
        <p className="font-semibold">{address}</p>
        <p className="text-sm text-muted">{t("preview.row", { row: String(row), reference })}</p>
      </div>
      <p className="flex flex-wrap items-center gap-x-4 text-sm">
        <Badge tone={precision === "house" ? "success" : "warning"}>
          {precision === "house" ? <House /> : <Signpost />}
          {t(`pins.${precision}`)}
        </Badge>
        {spotId ? (
          <a href={listingPath(language, spotId, "address")} aria-describedby={label} className="link py-2">
            {t("pins.move")}
          </a>
        ) : (
          <a
            href={`https://www.openstreetmap.org/?mlat=${latitude}&mlon=${longitude}#map=18/${latitude}/${longitude}`}
            target="_blank"
            rel="noopener noreferrer"
            aria-describedby={label}
            className="link py-2"
          >
            {t("pins.open")}
          </a>
        )}
      </p>
    </li>
  );
}
