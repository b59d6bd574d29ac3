import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { Messages } from "@/lib/platform/translator";

/** A page's `generateMetadata`. The title names the tab and never a guest, since a browser keeps it. */
export const tabTitle = (tab: keyof Messages["staff"]["tabs"]) => async (): Promise<Metadata> => ({
  title: (await getTranslations("staff.tabs"))(tab),
});
