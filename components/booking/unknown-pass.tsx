import { TicketX } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Page } from "@/components/ui/page";
import { pagePath } from "@/lib/core/links";

export function UnknownPass() {
  const t = useTranslations("pass");
  return (
    <Page>
      <EmptyState icon={TicketX} heading="h1" title={t("unknown.title")} description={t("unknown.text")}>
        <ButtonLink href={pagePath(useLocale(), "/bookings")}>{t("find.title")}</ButtonLink>
      </EmptyState>
    </Page>
  );
}
