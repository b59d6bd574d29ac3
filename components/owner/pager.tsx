import { useLocale, useTranslations } from "next-intl";
import { ButtonLink } from "@/components/ui/button";
import { pagePath } from "@/lib/core/links";

interface PagerProps {
  page: number;
  pages: number;
  path: string;
  /** Kept from page to page. */
  query?: Record<string, string | undefined>;
  /** The id of a list that stands far down its page. */
  anchor?: string;
  /** The query's name for the number, on a page with two lists. */
  name?: string;
}

export function Pager({ page, pages, path, query, anchor, name = "page" }: PagerProps) {
  const t = useTranslations("owner.pager");
  const language = useLocale();
  if (pages === 1) return null;
  const link = (to: number, label: string) => (
    <ButtonLink
      href={pagePath(language, path, { ...query, [name]: to }) + (anchor ? `#${anchor}` : "")}
      variant="secondary"
      size="small"
      className={to < 1 || to > pages ? "invisible" : undefined}
    >
      {label}
    </ButtonLink>
  );
  return (
    <nav aria-label={t("position", { page, pages })} className="flex items-center justify-between gap-3">
      {link(page - 1, t("previous"))}
      <p className="text-center text-sm text-muted">{t("position", { page, pages })}</p>
      {link(page + 1, t("next"))}
    </nav>
  );
}
