"use client";

import { FileSpreadsheet, LoaderCircle, Upload } from "lucide-react";
import { useRouter } from "next/navigation";
import { useLocale, useTranslations } from "next-intl";
import type { ChangeEvent, ReactNode } from "react";
import { startTransition, useEffect, useRef, useState, useTransition } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { useHydrated } from "@/components/ui/use-hydrated";
import { pagePath } from "@/lib/core/links";
import type { importLimits } from "@/lib/owners/spreadsheet/import-listings";

interface SpreadsheetUploadProps {
  /** Of the upload whose outcome the children show. */
  fileName?: string;
  limits: typeof importLimits;
  tooLarge: string;
  children: ReactNode;
}

/** Sends a file as soon as it is chosen, and goes to its preview. */
export function SpreadsheetUpload({ fileName, limits, tooLarge, children }: SpreadsheetUploadProps) {
  const t = useTranslations("spreadsheet.upload");
  const language = useLocale();
  const router = useRouter();
  const [chosen, setChosen] = useState<string>();
  const [failure, setFailure] = useState<string>();
  const [isBusy, startSending] = useTransition();
  const isHydrated = useHydrated();
  const outcome = useRef<HTMLDivElement>(null);
  const hasOutcome = fileName !== undefined;
  const urlFor = (name?: string) => pagePath(undefined, "/api/uploads/spreadsheet", { language, name });

  useEffect(() => {
    if (hasOutcome) outcome.current?.focus({ preventScroll: true });
  }, [hasOutcome]);

  async function send(file: File) {
    try {
      const response = await fetch(urlFor(file.name), { method: "POST", body: await file.arrayBuffer() });
      const answer = await response.json();
      // Back must not lead to the preview that this one has replaced.
      if (response.ok) startTransition(() => router.replace(answer.path));
      else setFailure(answer.detail);
    } catch {
      setFailure(t("interrupted"));
    }
  }

  function choose({ target }: ChangeEvent<HTMLInputElement>) {
    const file = target.files?.[0];
    if (!file) return;
    // Otherwise choosing the same file again, once corrected, would go unnoticed.
    target.value = "";
    setChosen(file.name);
    if (file.size > limits.maxMegabytes * 1024 * 1024) return setFailure(tooLarge);
    setFailure(undefined);
    startSending(() => send(file));
  }

  const name = chosen ?? fileName;
  const hint = name ? t("another") : t("hint", limits);
  const Icon = name ? FileSpreadsheet : Upload;
  const accept = ".xlsx,.csv,.tsv,.txt,text/csv";
  return (
    <>
      <label className="relative flex items-center gap-4 rounded-2xl border-2 border-dashed border-line-strong p-5 outline-offset-2 outline-accent hover:bg-sunken has-focus-visible:outline-2 noscript:hidden">
        <span className="grid size-12 shrink-0 place-items-center rounded-full bg-accent-soft text-accent">
          {isBusy ? <LoaderCircle className="motion-safe:animate-spin" /> : <Icon />}
        </span>
        <span className="min-w-0">
          <span className="block font-bold">{name || t("choose")}</span>
          <span aria-live="polite" className="block text-sm text-muted">
            {isBusy ? t("busy") : hint}
          </span>
        </span>
        <input
          type="file"
          accept={accept}
          disabled={isBusy || !isHydrated}
          onChange={choose}
          className="absolute inset-0 size-full cursor-pointer opacity-0"
        />
      </label>
      <noscript className="block not-noscript:hidden">
        {/* biome-ignore lint/correctness/noRestrictedElements: A server action takes no large file. */}
        <form
          method="post"
          action={urlFor()}
          encType="multipart/form-data"
          className="grid grid-cols-1 gap-3"
        >
          <label className="grid grid-cols-1 gap-1.5">
            <span className="text-sm font-semibold">{t("choose")}</span>
            <input type="file" name="file" accept={accept} required className="control py-2.5" />
            <span className="text-sm text-muted">{t("hint", limits)}</span>
          </label>
          <Button type="submit" variant="secondary" className="sm:justify-self-start">
            {t("send")}
          </Button>
        </form>
      </noscript>
      {failure && <Notice tone="danger">{failure}</Notice>}
      <div ref={outcome} id="outcome" tabIndex={-1} className="scroll-mt-28 space-y-4 outline-none">
        {!chosen && children}
      </div>
    </>
  );
}
