import { useFormatter, useTranslations } from "next-intl";
import { Disclosure } from "@/components/ui/disclosure";
import { Notice } from "@/components/ui/notice";
import type { ChangedValue, ImportReport, PreviewRow } from "@/lib/owners/spreadsheet/import-report";

/** A longer list starts folded, so that the button to confirm stays in sight. */
const unfoldedRows = 5;

export function ImportPreview({ report }: { report: ImportReport }) {
  const t = useTranslations("spreadsheet");
  const format = useFormatter();
  const { counts, ignoredColumns, ignoredSheets, skipped, prices } = report;
  const rowsTitle = ({ count, rows }: ImportReport["skipped"]) =>
    t("preview.leakRows", { count, rows: rows.join(", "), more: count - rows.length });
  const list = (kind: "created" | "changed", rows: (PreviewRow & { values?: ChangedValue[] })[]) =>
    rows.length > 0 && (
      <Disclosure title={t(`preview.${kind}Rows`)} open={rows.length <= unfoldedRows}>
        <ul className="space-y-3">
          {rows.map(({ row, reference, name, values }) => (
            <li key={row}>
              <p className="font-semibold">{name}</p>
              <p className="text-sm text-muted">{t("preview.row", { row: String(row), reference })}</p>
              {values?.map(({ field, before, after }) => (
                <p key={field} className="text-sm wrap-anywhere">
                  {t.rich("preview.value", {
                    column: field,
                    before: before || t("preview.empty"),
                    after: after || t("preview.empty"),
                    old: (text) => <span className="text-muted">{text}</span>,
                    new: (text) => <strong>{text}</strong>,
                  })}
                </p>
              ))}
            </li>
          ))}
          {counts[kind] > rows.length && (
            <li className="text-muted">{t("more", { count: counts[kind] - rows.length })}</li>
          )}
        </ul>
      </Disclosure>
    );

  return (
    <>
      <h3 className="font-bold">{t("preview.title")}</h3>
      <dl className="grid grid-cols-3 gap-2 text-center">
        {(["created", "changed", "unchanged"] as const).map((kind) => (
          <div key={kind} className="flex flex-col-reverse rounded-2xl bg-sunken px-1 py-3">
            <dt className="text-sm text-muted">{t(`preview.${kind}`)}</dt>
            <dd className="text-2xl font-extrabold">{format.number(counts[kind])}</dd>
          </div>
        ))}
      </dl>
      {ignoredColumns.length > 0 && (
        <Notice tone="warning">{t("preview.ignored", { columns: ignoredColumns.join(", ") })}</Notice>
      )}
      {ignoredSheets.length > 0 && (
        <Notice tone="warning">{t("preview.ignoredSheets", { sheets: ignoredSheets.join(", ") })}</Notice>
      )}
      {skipped.count > 0 && <Notice title={rowsTitle(skipped)}>{t("preview.skipped")}</Notice>}
      {prices.count > 0 && (
        <Notice tone="warning" title={t("preview.prices")}>
          {prices.details.map((detail) => (
            <p key={detail}>{detail}</p>
          ))}
          {prices.count > prices.details.length && (
            <p>{t("more", { count: prices.count - prices.details.length })}</p>
          )}
        </Notice>
      )}
      {Object.values(report.warnings).map(({ detail, ...where }) => (
        <Notice key={detail} tone="warning" title={rowsTitle(where)}>
          {detail}
        </Notice>
      ))}
      {list("created", report.created)}
      {list("changed", report.changed)}
    </>
  );
}
