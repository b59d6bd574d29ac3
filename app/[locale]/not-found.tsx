import { Signpost } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Page } from "@/components/ui/page";
import { pagePath } from "@/lib/core/links";

export default function NotFoundPage() {
  const t = useTranslations();
  return (
    <Page>
      <EmptyState
        icon={Signpost}
        heading="h1"
        title={t("site.notFound")}
        description={t("errors.not_found.general")}
      >
        <ButtonLink href={pagePath(useLocale(), "")}>{t("navigation.findParking")}</ButtonLink>
      </EmptyState>
    </Page>
  );
}
