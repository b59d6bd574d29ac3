import { Download } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { buttonClasses } from "@/components/ui/button";
import { formatDay, formatDayRange } from "@/lib/core/format-stay";
import { invoiceFilePath } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
import type { DocumentRow } from "@/lib/invoices/tables";

export function InvoiceList({ pass, documents }: { pass: string; documents: DocumentRow[] }) {
  const t = useTranslations();
  const language = useLocale();
  return (
    <ul className="divide-y divide-line rounded-2xl border border-line bg-surface">
      {documents.map(({ id, kind, number, issuedOn, total, vat, content }) => {
        const title = `${t(`documents.kinds.${kind}`)} ${number}`;
        return (
          <li key={id} className="space-y-2 p-4">
            <div className="flex justify-between gap-4 font-bold">
              <h2>{title}</h2>
              <p className="shrink-0 tabular-nums">
                {formatMoney(kind === "invoice" ? total : -total, language)}
              </p>
            </div>
            <div className="text-sm text-muted wrap-anywhere">
              <p>
                {formatDay(issuedOn, language, { dateStyle: "long" })} · <bdi>{content.buyer.name}</bdi>
              </p>
              <p>
                {t("pass.invoices.period", {
                  days: formatDayRange(content.period.from, content.period.to, language),
                })}
              </p>
              {content.corrects && <p>{t("pass.invoices.corrects", content.corrects)}</p>}
              <p>
                {content.exemption
                  ? t("pass.invoices.noVat")
                  : t("pass.invoices.vat", { amount: formatMoney(vat, language) })}
              </p>
            </div>
            <div className="flex gap-2">
              {(["pdf", "ubl"] as const).map((format) => (
                <a
                  key={format}
                  href={invoiceFilePath(language, pass, id, format)}
                  aria-label={`${format.toUpperCase()}, ${title}`}
                  className={buttonClasses({ variant: "secondary", size: "small" })}
                >
                  <Download />
                  {format.toUpperCase()}
                </a>
              ))}
            </div>
          </li>
        );
      })}
    </ul>
  );
}
