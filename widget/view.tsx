import type { ComponentProps, MouseEvent } from "react";
import { createContext, use } from "react";
import type { Language } from "@/lib/core/language";
import { fallbackLanguage, languageOf } from "@/lib/core/language";
import { widget as de } from "@/messages/de.json";
import { widget as en } from "@/messages/en.json";
import { widget as fr } from "@/messages/fr.json";
import { widget as nl } from "@/messages/nl.json";
import type { HostActions, HostState } from "./host";

interface View extends HostActions, Pick<HostState, "capabilities"> {
  language: Language;
  t: Translate;
}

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

// Named imports, so that the bundle leaves out every other namespace.

const texts: Record<Language, typeof en> = { nl, fr, de, en };

type Translate = (key: keyof typeof en, values?: Record<string, string | number>) => string;

/** Fills in `{name}` and nothing more: the widget's texts use no plural or select. */
export function translate(language: Language): Translate {
  return (key, values = {}) => texts[language][key].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** The conversation's language if the server learned it, which its links show. Otherwise the host's. */
export function chooseLanguage({ result, input, context }: HostState): Language {
  const linked = result && new URL(result.more_url).pathname.split("/")[1];
  return (
    [linked, input?.language, context.locale, navigator.language].map(languageOf).find(Boolean) ??
    fallbackLanguage
  );
}
