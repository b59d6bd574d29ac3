import { Signpost } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { pagePath } from "@/lib/core/links";
import { ButtonLink } from "./button";
import { EmptyState } from "./empty-state";
import { Page } from "./page";

export function NotFound({ reason }: { reason: "general" | "spot" }) {
  const t = useTranslations();
  return (
    <Page>
      <EmptyState
        icon={Signpost}
        heading="h1"
        title={t("site.notFound")}
        description={t(`errors.not_found.${reason}`)}
      >
        <ButtonLink href={pagePath(useLocale(), "")}>{t("navigation.findParking")}</ButtonLink>
      </EmptyState>
    </Page>
  );
}
