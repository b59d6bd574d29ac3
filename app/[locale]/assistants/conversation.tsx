"use client";

import { useSearchParams } from "next/navigation";
import { useLocale, useTranslations } from "next-intl";
import { useEffect, useMemo, useRef, useState } from "react";
import { Notice } from "@/components/ui/notice";
import { spotFeatures } from "@/lib/core/spot";
import { presetOf, vehicleSizes } from "@/lib/core/vehicle";
import type { WidgetHost } from "./host-widget";
import { momentOf, toolInputOf } from "./question";
import { QuestionForm } from "./question-form";

/** A question and its answer as they look in a chat, with a form where an assistant would have a model. */
export function Conversation() {
  const t = useTranslations("assistants.demo");
  const address = useSearchParams();
  const [asked, setAsked] = useState(() => {
    const fields = new URLSearchParams(address);
    if (!fields.get("destination")) fields.set("destination", t("example"));
    return fields;
  });
  const input = useMemo(() => toolInputOf(asked), [asked]);
  const exchange = useRef<HTMLParagraphElement>(null);

  function ask(fields: URLSearchParams) {
    setAsked(fields);
    // In the address, Back from a spot finds it again.
    history.replaceState(null, "", `?${fields}`);
    exchange.current?.scrollIntoView({ block: "nearest" });
  }

  return (
    <div className="-mx-4 space-y-4 bg-sunken p-4 sm:mx-0 sm:rounded-3xl sm:p-6">
      <p
        ref={exchange}
        className="ml-auto w-fit max-w-[85%] scroll-mt-20 rounded-2xl rounded-br-md bg-accent px-4 py-2.5 font-medium text-on-accent"
      >
        <QuestionInWords asked={asked} />
      </p>
      <LiveWidget input={input} />
      <QuestionForm asked={asked} onAsk={ask} />
      <p className="text-sm text-muted">{t("note")}</p>
    </div>
  );
}

/** The cards say how the rest of it was understood. */
function QuestionInWords({ asked }: { asked: URLSearchParams }) {
  const t = useTranslations();
  const [destination, moment] = [asked.get("destination") ?? "", momentOf(asked)];
  const preset = presetOf(Object.fromEntries(vehicleSizes.map((size) => [size, Number(asked.get(size))])));
  const features = spotFeatures.filter((feature) => asked.getAll("features").includes(feature));
  const wishes = [
    ...(preset ? [t(`vehicle.presets.${preset}`)] : []),
    ...features.map((feature) => t(`spotFeatures.${feature}`)),
  ];
  return (
    <>
      {moment === "other"
        ? t("assistants.demo.questionForDays", { destination })
        : t("assistants.demo.question", { destination, when: t(`assistants.demo.moments.${moment}`) })}
      <span className="block text-sm">{wishes.join(" · ")}</span>
    </>
  );
}

/** The widget that assistants show, with the real server's answer to `input`. */
function LiveWidget({ input }: { input: Record<string, unknown> }) {
  const t = useTranslations("assistants.demo");
  const locale = useLocale();
  const frame = useRef<HTMLIFrameElement>(null);
  const dialog = useRef<HTMLDialogElement>(null);
  const [host, setHost] = useState<WidgetHost | "failed">();
  const [isFullScreen, setFullScreen] = useState(false);

  useEffect(() => {
    let gone = false;
    // The MCP client is large, so the page is shown without waiting for it.
    const hosting = import("./host-widget")
      .then(({ hostWidget }) =>
        gone || !frame.current ? undefined : hostWidget(frame.current, locale, setFullScreen),
      )
      .catch(() => "failed" as const);
    void hosting.then((started) => gone || setHost(started));
    return () => {
      gone = true;
      void hosting.then((started) => (started === "failed" ? undefined : started?.close()));
    };
  }, [locale]);

  useEffect(() => {
    if (host !== "failed") void host?.search({ language: locale, ...input });
  }, [host, input, locale]);

  useEffect(() => {
    if (isFullScreen) dialog.current?.showModal();
    else dialog.current?.close();
    if (host !== "failed") host?.setFullScreen(isFullScreen);
  }, [host, isFullScreen]);

  if (host === "failed") return <Notice tone="danger">{t("failed")}</Notice>;
  return (
    // A frame that moves loads again. A dialog can cover the page from where it stands.
    <dialog
      ref={dialog}
      className="static mb-4 block overflow-visible w-full bg-transparent open:fixed open:mb-0 open:h-full open:max-h-none open:max-w-none"
      role={isFullScreen ? undefined : "none"}
      aria-label={isFullScreen ? t("frameTitle") : undefined}
      onClose={() => setFullScreen(false)}
    >
      <iframe
        ref={frame}
        title={t("frameTitle")}
        sandbox="allow-scripts"
        className="h-104 w-full rounded-2xl bg-surface ring-1 ring-line in-open:h-full! in-open:rounded-none"
      />
    </dialog>
  );
}
