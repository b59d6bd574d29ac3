"use client";

import { FileSpreadsheet, LoaderCircle, Upload } from "lucide-react";
import { useFormatter, useLocale, useTranslations } from "next-intl";
import type { ChangeEvent } from "react";
import { useEffect, useRef, useState } from "react";
import type { FormAction } from "@/components/ui/action-form";
import { ActionForm } from "@/components/ui/action-form";
import { ButtonLink } from "@/components/ui/button";
import { Disclosure } from "@/components/ui/disclosure";
import { Checkbox } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { SubmitButton } from "@/components/ui/submit-button";
import { useHydrated } from "@/components/ui/use-hydrated";
import { ownerBookingPath, pagePath } from "@/lib/core/links";
import type { importLimits } from "@/lib/owners/spreadsheet/import-listings";
import type { ChangedValue, ImportReport, PreviewRow } from "@/lib/owners/spreadsheet/import-report";

interface Outcome {
  report?: ImportReport;
  failure?: string;
}

/** The file is read once and sent twice, so what she confirms is what she previewed. */
export function SpreadsheetUpload({ limits, tooLarge }: { limits: typeof importLimits; tooLarge: string }) {
  const t = useTranslations("spreadsheet");
  const language = useLocale();
  const [chosen, setChosen] = useState<{ name: string; bytes?: ArrayBuffer }>();
  const [isBusy, setBusy] = useState(false);
  const [{ report, failure }, setOutcome] = useState<Outcome>({});
  const isHydrated = useHydrated();
  const result = useRef<HTMLDivElement>(null);

  useEffect(() => {
    if (report || failure) result.current?.focus();
  }, [report, failure]);

  async function send(read: () => Promise<ArrayBuffer | undefined>, options: Record<string, string> = {}) {
    setBusy(true);
    let outcome: Outcome;
    try {
      const url = pagePath(undefined, "/api/uploads/spreadsheet", { ...options, language });
      const response = await fetch(url, { method: "POST", body: await read() });
      const answer = await response.json();
      outcome = response.ok ? { report: answer } : { failure: answer.detail };
    } catch {
      outcome = { failure: t("upload.interrupted") };
    }
    setOutcome((before) => ({ report: before.report, ...outcome }));
    setBusy(false);
  }

  async function choose({ target }: ChangeEvent<HTMLInputElement>) {
    const file = target.files?.[0];
    if (!file) return;
    // Otherwise choosing the same file again, once corrected, would go unnoticed.
    target.value = "";
    setChosen({ name: file.name });
    if (file.size > limits.maxMegabytes * 1024 * 1024) return setOutcome({ failure: tooLarge });
    setOutcome({});
    await send(async () => {
      const bytes = await file.arrayBuffer();
      setChosen({ name: file.name, bytes });
      return bytes;
    });
  }

  const hint = chosen ? t("upload.another") : t("upload.hint", limits);
  const Icon = chosen ? FileSpreadsheet : Upload;
  return (
    <>
      <label className="relative flex items-center gap-4 rounded-2xl border-2 border-dashed border-line-strong p-5 outline-offset-2 outline-accent hover:bg-sunken has-focus-visible:outline-2 noscript:hidden">
        <span className="grid size-12 shrink-0 place-items-center rounded-full bg-accent-soft text-accent">
          {isBusy ? <LoaderCircle className="motion-safe:animate-spin" /> : <Icon />}
        </span>
        <span className="min-w-0">
          <span className="block font-bold">{chosen?.name ?? t("upload.choose")}</span>
          <span aria-live="polite" className="block text-sm text-muted">
            {isBusy ? t("upload.busy") : hint}
          </span>
        </span>
        <input
          type="file"
          accept=".xlsx,.csv,.tsv,.txt,text/csv"
          disabled={isBusy || !isHydrated}
          onChange={choose}
          className="absolute inset-0 size-full cursor-pointer opacity-0"
        />
      </label>
      <div ref={result} tabIndex={-1} className="space-y-4 outline-none">
        {failure && <Notice tone="danger">{failure}</Notice>}
        {report && report.counts.problems > 0 && <ImportProblems report={report} />}
        {report?.counts.problems === 0 && !report.saved && (
          <>
            <ImportPreview report={report} />
            <ConfirmImport
              report={report}
              onConfirm={(choices) => send(async () => chosen?.bytes, { ...choices, confirm: "true" })}
            />
          </>
        )}
        {report?.saved && (
          <>
            <Notice tone="success" title={t("saved.title")}>
              <p>{t("saved.counts", report.counts)}</p>
              {report.hidden.draft > 0 && <p>{t("saved.drafts", { count: report.hidden.draft })}</p>}
            </Notice>
            <ButtonLink href={pagePath(language, "/owner")} prefetch={false}>
              {t("saved.toSpots")}
            </ButtonLink>
          </>
        )}
      </div>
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

interface ConfirmImportProps {
  report: ImportReport;
  onConfirm: (choices: Record<string, string>) => Promise<void>;
}

function ConfirmImport({ report: { counts, hidden }, onConfirm }: ConfirmImportProps) {
  const t = useTranslations("spreadsheet.confirm");
  const [publish, setPublish] = useState(false);
  const publishable = hidden.draft + hidden.paused;
  if (counts.created + counts.changed + publishable === 0)
    return <Notice>{t(counts.unchanged > 0 ? "nothing" : "noRows")}</Notice>;

  const confirm: FormAction = async (_, form) => {
    const declaration = form.has("declaration");
    await onConfirm({ publish: String(publish), declaration: String(declaration) });
    // The form outlives only a failure, after which her choices must stay.
    return { values: { declaration: declaration ? "on" : undefined } };
  };

  return (
    <ActionForm action={confirm} className="grid gap-3">
      {publishable > 0 && (
        <Checkbox
          name="publish"
          label={t("publish", { count: publishable })}
          hint={t(hidden.paused > 0 ? "alsoPaused" : "otherwiseDraft")}
          checked={publish}
          onChange={(event) => setPublish(event.target.checked)}
        />
      )}
      {publish && <Checkbox name="declaration" label={t("declaration")} required />}
      <SubmitButton size="large" className="mt-1 sm:justify-self-start">
        {t(publish ? "saveAndPublish" : "save")}
      </SubmitButton>
    </ActionForm>
  );
}
