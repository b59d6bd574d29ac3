import type { ComponentProps, MouseEvent } from "react";
import { createContext, use } from "react";
import type { Language } from "@/lib/core/language";
import { fallbackLanguage, languageOf } from "@/lib/core/language";
import * as de from "@/messages/de.json";
import * as en from "@/messages/en.json";
import * as fr from "@/messages/fr.json";
import * as nl from "@/messages/nl.json";
import type { HostActions, HostState } from "./host";

type View = HostState & HostActions & ReturnType<typeof textsIn>;

export const ViewContext = createContext<View | undefined>(undefined);

export function useView(): View {
  const view = use(ViewContext);
  if (!view) throw new Error("Render this inside a ViewContext.");
  return view;
}

/** A sandboxed frame cannot open a page, so the host is asked to. Without that service it is a plain link. */
export function HostLink({ href, ...props }: ComponentProps<"a"> & { href: string }) {
  const { capabilities, openLink } = useView();
  function open(event: MouseEvent) {
    if (!capabilities.openLinks) return;
    event.preventDefault();
    openLink(href);
  }
  return <a {...props} href={href} target="_blank" rel="noreferrer" onClick={open} />;
}

// Named one by one, so that the bundle leaves out every other namespace.
const allWords = {
  nl: { widget: nl.widget, vehicle: nl.vehicle, spotFeatures: nl.spotFeatures, spotTypes: nl.spotTypes },
  fr: { widget: fr.widget, vehicle: fr.vehicle, spotFeatures: fr.spotFeatures, spotTypes: fr.spotTypes },
  de: { widget: de.widget, vehicle: de.vehicle, spotFeatures: de.spotFeatures, spotTypes: de.spotTypes },
  en: { widget: en.widget, vehicle: en.vehicle, spotFeatures: en.spotFeatures, spotTypes: en.spotTypes },
};

type Texts = typeof en.widget;
type TextKey = { [Key in keyof Texts]: Texts[Key] extends string ? Key : never }[keyof Texts];
type Values = Record<string, string | number>;

/** Fills in `{name}` with a value that is already formatted: the widget's texts use no plural or select. */
export const fill = (text: string, values: Values = {}) =>
  text.replace(/\{(\w+)[^}]*\}/g, (_, name) => String(values[name]));

export function textsIn(language: Language) {
  const words = allWords[language];
  return { language, words, t: (key: TextKey, values?: Values) => fill(words.widget[key], values) };
}

/** The conversation's language if the server learned it, which its links show. Otherwise the host's. */
export function chooseLanguage({ result, input, context }: HostState): Language {
  const linked = result && new URL(result.more_url).pathname.split("/")[1];
  return (
    [linked, input?.language, context.locale, navigator.language].map(languageOf).find(Boolean) ??
    fallbackLanguage
  );
}
