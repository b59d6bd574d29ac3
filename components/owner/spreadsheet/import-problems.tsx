import { useLocale, useTranslations } from "next-intl";
import { Notice } from "@/components/ui/notice";
import { ownerBookingPath } from "@/lib/core/links";
import type { ImportReport } from "@/lib/owners/spreadsheet/import-report";

export function ImportProblems({ report: { counts, problems } }: { report: ImportReport }) {
  const t = useTranslations("spreadsheet");
  const language = useLocale();
  return (
    <>
      <Notice tone="danger" title={t("problems.title", { count: counts.problems })}>
        <p>{t("problems.text")}</p>
      </Notice>
      <ul className="divide-y divide-line text-[0.9375rem]">
        {problems.map(({ detail, bookingId }) => (
          <li key={`${detail}${bookingId}`} className="py-3">
            {detail}{" "}
            {bookingId && (
              <a href={ownerBookingPath(language, bookingId)} className="link">
                {t("problems.openBooking")}
              </a>
            )}
          </li>
        ))}
        {counts.problems > problems.length && (
          <li className="py-3 text-muted">{t("more", { count: counts.problems - problems.length })}</li>
        )}
      </ul>
    </>
  );
}
