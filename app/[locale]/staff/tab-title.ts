import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { Messages } from "@/lib/platform/translator";
import { currentActor } from "@/lib/web/session";
import { staffTabsOf } from "@/lib/web/staff-navigation";

/** A page's `generateMetadata`. The title names the tab and never a driver, since a browser keeps it. */
export const tabTitle = (tab: keyof Messages["staff"]["tabs"]) => async (): Promise<Metadata> => {
  const [t, actor] = await Promise.all([getTranslations(), currentActor()]);
  const isOpen = staffTabsOf(actor).some(({ label }) => label === tab);
  return { title: t(isOpen ? `staff.tabs.${tab}` : "site.notFound") };
};
