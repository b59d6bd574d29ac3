import { useFormatter, useLocale, useTranslations } from "next-intl";
import { OwnerDetailsFields } from "@/components/owner/owner-details";
import type { FormAction } from "@/components/ui/action-form";
import { ActionForm } from "@/components/ui/action-form";
import { ButtonLink } from "@/components/ui/button";
import { Disclosure } from "@/components/ui/disclosure";
import { Checkbox } from "@/components/ui/fields";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { Notice } from "@/components/ui/notice";
import { SubmitButton } from "@/components/ui/submit-button";
import { ownerBookingPath, pagePath } from "@/lib/core/links";
import type { OwnerDetails } from "@/lib/owners/owner-details";
import type { ChangedValue, ImportReport, PreviewRow } from "@/lib/owners/spreadsheet/import-report";
import { PlacedPins } from "./placed-pins";

interface ImportOutcomeProps {
  id: string;
  report: ImportReport;
  /** Of the pins. */
  page?: string;
  styleUrl?: string;
  confirm: FormAction;
  /** To ask for if she publishes. */
  incompleteDetails?: OwnerDetails;
}

/** What is wrong with an upload, what it would change, or what it has changed. */
export function ImportOutcome({ id, report, page, styleUrl, ...confirming }: ImportOutcomeProps) {
  const t = useTranslations("spreadsheet.saved");
  const language = useLocale();
  if (report.counts.problems > 0) return <ImportProblems report={report} />;
  const pins = report.pins.length > 0 && (
    <PlacedPins uploadId={id} report={report} page={page} styleUrl={styleUrl} />
  );
  if (!report.saved)
    return (
      <>
        <ImportPreview report={report} />
        {pins}
        <ConfirmImport id={id} report={report} {...confirming} />
      </>
    );
  return (
    <>
      <Notice tone="success" title={t("title")}>
        <p>{t("counts", report.counts)}</p>
        {report.hidden.draft > 0 && <p>{t("drafts", { count: report.hidden.draft })}</p>}
      </Notice>
      <ButtonLink href={pagePath(language, "/owner")} prefetch={false}>
        {t("toSpots")}
      </ButtonLink>
      {pins}
    </>
  );
}

function ImportProblems({ report: { counts, problems } }: { report: ImportReport }) {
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

/** A longer list starts folded, so that the button to confirm stays in sight. */
const unfoldedRows = 5;

function ImportPreview({ report }: { report: ImportReport }) {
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

function ConfirmImport({
  id,
  report: { counts, hidden, pins },
  confirm,
  incompleteDetails,
}: ImportOutcomeProps) {
  const t = useTranslations("spreadsheet.confirm");
  const publishable = hidden.draft + hidden.paused;
  if (counts.created + counts.changed + publishable === 0)
    return <Notice>{t(counts.unchanged > 0 ? "nothing" : "noRows")}</Notice>;

  return (
    <ActionForm action={confirm} className="grid gap-3">
      <HiddenFields values={{ id }} />
      {pins.length > 0 && <Checkbox name="pins_checked" label={t("pins", { count: pins.length })} required />}
      {publishable > 0 && (
        <>
          <Checkbox
            name="publish"
            label={t("publish", { count: publishable })}
            hint={t(hidden.paused > 0 ? "alsoPaused" : "otherwiseDraft")}
          />
          <div className="hidden gap-3 group-has-[[name=publish]:checked]/form:grid">
            {incompleteDetails && <OwnerDetailsFields {...incompleteDetails} required={false} />}
            <Checkbox name="declaration" label={t("declaration")} />
          </div>
        </>
      )}
      <SubmitButton size="large" className="mt-1 sm:justify-self-start">
        <span className="group-has-[[name=publish]:checked]/form:hidden">{t("save")}</span>
        <span className="hidden group-has-[[name=publish]:checked]/form:inline">{t("saveAndPublish")}</span>
      </SubmitButton>
    </ActionForm>
  );
}
