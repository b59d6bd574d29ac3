"use client";

import { X } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useId, useRef } from "react";
import { Button } from "./button";

interface SheetProps {
  title: string;
  /** Stands beside the button that confirms. */
  summary: ReactNode;
  canConfirm: boolean;
  /** Only that button confirms: the cross, Escape and a tap outside discard. */
  onClose: (isConfirmed: boolean) => void;
  children: ReactNode;
}

/** A modal dialog, open while it is rendered: from the bottom of a phone, floating on a wide screen. */
export function Sheet({ title, summary, canConfirm, onClose, children }: SheetProps) {
  const t = useTranslations("ui");
  const titleId = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);

  return (
    <dialog
      ref={dialog}
      aria-labelledby={titleId}
      closedby="any"
      onClose={({ currentTarget }) => onClose(currentTarget.returnValue === "confirmed")}
      className="mx-auto mt-auto max-h-[94dvh] w-full max-w-none flex-col rounded-t-3xl bg-surface text-ink shadow-float backdrop:bg-black/50 open:flex sm:mt-[5dvh] sm:mb-auto sm:max-w-sm sm:rounded-3xl md:max-w-2xl"
    >
      <div className="flex items-center justify-between pt-3 pr-2 pl-5 md:pl-7">
        <h2 id={titleId} className="text-xl font-bold tracking-tight">
          {title}
        </h2>
        <Button variant="quiet" aria-label={t("close")} onClick={() => dialog.current?.close()}>
          <X />
        </Button>
      </div>
      <div className="space-y-4 overflow-y-auto overscroll-contain px-5 pb-5 md:px-7">{children}</div>
      <div className="flex items-center justify-between gap-4 border-t border-line px-5 py-3 md:px-7 md:py-4">
        <p aria-live="polite" className="min-w-0 font-semibold">
          {summary}
        </p>
        <Button
          disabled={!canConfirm}
          onClick={() => dialog.current?.close("confirmed")}
          className="shrink-0"
        >
          {t("done")}
        </Button>
      </div>
    </dialog>
  );
}
