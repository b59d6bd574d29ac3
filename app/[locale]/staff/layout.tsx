import type { Metadata } from "next";
import { getLocale, getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { Tabs } from "@/components/ui/tabs";
import { appContext } from "@/lib/app-context";
import { isStaff } from "@/lib/core/actor";
import { pagePath } from "@/lib/core/links";
import { countListingsToCheck } from "@/lib/staff/support/listing-checks";
import { currentActor } from "@/lib/web/session";
import { staffTabsOf } from "@/lib/web/staff-area";

export const metadata: Metadata = { robots: { index: false } };

export default async function StaffLayout({ children }: { children: ReactNode }) {
  const [t, language, actor] = await Promise.all([getTranslations(), getLocale(), currentActor()]);
  const toCheck = isStaff(actor, "support") ? await countListingsToCheck(appContext(), { actor }) : 0;
  const tabs = staffTabsOf(actor).map(({ path, label, group }) => ({
    href: pagePath(language, path),
    label: t(`staff.tabs.${label}`),
    group: group && t(`staff.groups.${group}`),
    count: label === "listings" ? toCheck : 0,
  }));
  const account = { href: pagePath(language, "/account"), label: t("navigation.account") };
  return (
    <>
      {tabs.length > 0 && <Tabs label={t("navigation.staff")} tabs={[...tabs, account]} />}
      {children}
    </>
  );
}
