"use client";

import { useSearchParams } from "next/navigation";
import { useLocale, useTranslations } from "next-intl";
import type { FormEvent } from "react";
import { useEffect, useMemo, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { SelectField, TextField } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { dayParts } from "@/lib/core/stay";
import type { WidgetHost } from "./host-widget";

const moments = [...dayParts.map(({ name }) => name), "day"] as const;

/** A question and its answer as they look in a chat, with a form where an assistant would have a model. */
export function Conversation() {
  const t = useTranslations("assistants.demo");
  const questionIn = (values: Pick<FormData, "get">) => ({
    destination: String(values.get("destination") || t("example")),
    moment: moments.find((name) => name === values.get("moment")) ?? "afternoon",
  });
  const [asked, setAsked] = useState(questionIn(useSearchParams()));
  const input = useMemo(() => {
    const part = dayParts.find(({ name }) => name === asked.moment);
    return {
      destination: asked.destination,
      from: "tomorrow",
      start_time: part?.start_time,
      end_time: part?.end_time,
    };
  }, [asked]);

  function ask(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const question = questionIn(new FormData(event.currentTarget));
    setAsked(question);
    // In the address, Back from a spot finds it again.
    history.replaceState(null, "", `?${new URLSearchParams(question)}`);
  }

  return (
    <div className="-mx-4 space-y-4 bg-sunken p-4 sm:mx-0 sm:rounded-3xl sm:p-6">
      <p className="ml-auto w-fit max-w-[85%] rounded-2xl rounded-br-md bg-accent px-4 py-2.5 font-medium text-on-accent">
        {t("question", { destination: asked.destination, when: t(`moments.${asked.moment}`) })}
      </p>
      <LiveWidget input={input} />
      {/* biome-ignore lint/correctness/noRestrictedElements: This form sends nothing itself. */}
      <form onSubmit={ask} className="grid items-end gap-3 sm:grid-cols-[1fr_1fr_auto]">
        <TextField name="destination" label={t("destination")} defaultValue={asked.destination} required />
        <SelectField name="moment" label={t("when")} defaultValue={asked.moment}>
          {moments.map((moment) => (
            <option key={moment} value={moment}>
              {t(`moments.${moment}`)}
            </option>
          ))}
        </SelectField>
        <Button type="submit">{t("ask")}</Button>
      </form>
      <p className="text-sm text-muted">{t("note")}</p>
    </div>
  );
}

/** The widget that assistants show, with the real server's answer to `input`. */
function LiveWidget({ input }: { input: Record<string, unknown> }) {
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
