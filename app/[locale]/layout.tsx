import type { Metadata } from "next";
import { getLocale, getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { NotFound } from "@/components/ui/not-found";
import { publicContext } from "@/lib/public-context";
import { setPageStatus } from "@/lib/web/next-internals";
import { SiteFrame } from "../site-frame";

// Settings are read at run time, so no page can be rendered during the build.
export const dynamic = "force-dynamic";

export async function generateMetadata(): Promise<Metadata> {
  const t = await getTranslations("site");
  return {
    metadataBase: new URL(publicContext().settings.PUBLIC_URL),
    title: { default: `Oprit · ${t("tagline")}`, template: "%s · Oprit" },
    description: t("description"),
  };
}

export default async function SiteLayout(props: {
  params: Promise<{ locale: string }>;
  children: ReactNode;
}) {
  // A path that skips the proxy, such as /favicon.ico, also matches this segment.
  const isPage = (await props.params).locale === (await getLocale());
  if (!isPage) setPageStatus(404);
  return <SiteFrame>{isPage ? props.children : <NotFound reason="general" />}</SiteFrame>;
}
