"use client";

import { useLocale, useTranslations } from "next-intl";
import { useEffect, useRef, useState } from "react";
import { Notice } from "@/components/ui/notice";
import type { WidgetHost } from "./host-widget";

/** The widget that assistants show, with the real server's answer to `input`. */
export function LiveWidget({ input }: { input: Record<string, unknown> }) {
  const t = useTranslations("assistants.demo");
  const locale = useLocale();
  const frame = useRef<HTMLIFrameElement>(null);
  const [host, setHost] = useState<WidgetHost | "failed">();

  useEffect(() => {
    let gone = false;
    // The MCP client is large, so the page is shown without waiting for it.
    const hosting = import("./host-widget")
      .then(({ hostWidget }) => (gone || !frame.current ? undefined : hostWidget(frame.current, locale)))
      .catch(() => "failed" as const);
    void hosting.then((started) => gone || setHost(started));
    return () => {
      gone = true;
      void hosting.then((started) => (started === "failed" ? undefined : started?.close()));
    };
  }, [locale]);

  useEffect(() => {
    if (host !== "failed") void host?.search({ ...input, language: locale });
  }, [host, input, locale]);

  if (host === "failed") return <Notice tone="danger">{t("failed")}</Notice>;
  return (
    <iframe
      ref={frame}
      title={t("frameTitle")}
      sandbox="allow-scripts"
      className="h-94 w-full rounded-2xl bg-surface ring-1 ring-line"
    />
  );
}
