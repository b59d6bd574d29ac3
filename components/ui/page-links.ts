import { useLocale, useTranslations } from "next-intl";
import { pagePath } from "@/lib/core/links";
import type { Messages } from "@/lib/platform/translator";

type Label = keyof Messages["navigation"];

/** Links in the reader's language, from each page's label in the `navigation` texts and its path without one. */
export function usePageLinks(pages: Partial<Record<Label, string>>) {
  const t = useTranslations("navigation");
  const language = useLocale();
  return Object.entries(pages).map(([label, path]) => ({
    href: pagePath(language, path),
    label: t(label as Label),
  }));
}
