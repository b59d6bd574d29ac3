"use client";

import { FileSpreadsheet, LoaderCircle, Upload } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { type ChangeEvent, useEffect, useRef, useState } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { useHydrated } from "@/components/ui/use-hydrated";
import { pagePath } from "@/lib/core/links";
import type { ImportReport } from "@/lib/owners/spreadsheet/import-report";
import type { importLimits } from "@/lib/owners/spreadsheet/listing-file";
import { ConfirmImport } from "./confirm-import";
import { ImportPreview } from "./import-preview";
import { ImportProblems } from "./import-problems";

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
