import type { Metadata } from "next";
import { getLocale, getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { Tabs } from "@/components/ui/tabs";
import { pagePath } from "@/lib/core/links";
import { currentActor } from "@/lib/web/session";
import { staffTabsOf } from "@/lib/web/staff-area";

export const metadata: Metadata = { robots: { index: false } };

export default async function StaffLayout({ children }: { children: ReactNode }) {
  const [t, language, actor] = await Promise.all([getTranslations(), getLocale(), currentActor()]);
  const tabs = staffTabsOf(actor).map(({ path, label }) => ({
    href: pagePath(language, path),
    label: t(`staff.tabs.${label}`),
  }));
  const account = { href: pagePath(language, "/account"), label: t("navigation.account") };
  return (
    <>
      {tabs.length > 0 && <Tabs label={t("navigation.staff")} tabs={[...tabs, account]} />}
      {children}
    </>
  );
}
