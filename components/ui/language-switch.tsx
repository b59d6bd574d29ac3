"use client";

import { Check, Globe } from "lucide-react";
import { usePathname, useSearchParams } from "next/navigation";
import { useLocale, useTranslations } from "next-intl";
import { type Language, languages } from "@/lib/core/language";
import { Dropdown } from "./dropdown";

const ownNames: Record<Language, string> = { nl: "Nederlands", fr: "Français", de: "Deutsch", en: "English" };

/** The same page, with the same query, in another language. */
export function LanguageSwitch() {
  const t = useTranslations("ui");
  const current = useLocale();
  const path = usePathname().replace(/^\/[^/]*/, "");
  const query = useSearchParams().toString();
  return (
    <Dropdown
      summary={
        <>
          <Globe />
          <span className="sr-only">{t("language")}</span> {current.toUpperCase()}
        </>
      }
    >
      {languages.map((language) => (
        <a
          key={language}
          href={`/${language}${path}${query && `?${query}`}`}
          lang={language}
          hrefLang={language}
          aria-current={language === current || undefined}
        >
          {ownNames[language]}
          {language === current && <Check className="size-4 text-accent" />}
        </a>
      ))}
    </Dropdown>
  );
}
