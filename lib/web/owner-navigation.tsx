import { useLocale, useTranslations } from "next-intl";
import { OwnerTabs } from "@/components/owner/owner-tabs";
import { pagePath } from "@/lib/core/links";
import { ownerNavigation } from "./navigation";

export function OwnerNavigation() {
  const t = useTranslations("navigation");
  const language = useLocale();
  const tabs = ownerNavigation.map(({ path, label }) => ({
    href: pagePath(language, path),
    label: t(label),
  }));
  return <OwnerTabs label={t("ownerArea")} tabs={tabs} />;
}
