import { useLocale, useTranslations } from "next-intl";
import { ButtonLink } from "@/components/ui/button";
import { formatStay } from "@/lib/core/format-stay";
import type { Stay } from "@/lib/core/stay";

/** The way on from a link whose stay began too long ago: what is left of it. */
export function StartNow({ stay, href }: { stay: Stay; href: string }) {
  const t = useTranslations("results");
  return (
    <ButtonLink href={href} prefetch={false} scroll={false}>
      {t("startNow", { stay: formatStay(stay, useLocale()) })}
    </ButtonLink>
  );
}
