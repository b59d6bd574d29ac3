"use client";

import { Check, Copy } from "lucide-react";
import { useTranslations } from "next-intl";
import { useRef, useState } from "react";
import { Button } from "./button";

export function CopyableAddress({ url, label, compact }: { url: string; label: string; compact?: boolean }) {
  const t = useTranslations("ui");
  const shown = useRef<HTMLElement>(null);
  const [copied, setCopied] = useState(false);

  async function copy() {
    // Selected too, so that it can be copied by hand where the browser withholds its clipboard.
    if (shown.current) getSelection()?.selectAllChildren(shown.current);
    await navigator.clipboard?.writeText(url).then(
      () => setCopied(true),
      () => setCopied(false),
    );
  }

  return (
    <div className="flex flex-wrap items-center justify-between gap-3 rounded-2xl bg-accent-soft p-4 sm:px-6">
      <p className="min-w-0">
        <span className="block text-sm text-muted">{label}</span>
        <code ref={shown} className={`font-sans font-bold wrap-anywhere ${compact ? "text-sm" : "text-lg"}`}>
          {url}
        </code>
      </p>
      <Button variant="secondary" size="small" onClick={copy}>
        {copied ? <Check /> : <Copy />}
        <span aria-live="polite">{t(copied ? "copied" : "copy")}</span>
      </Button>
    </div>
  );
}
