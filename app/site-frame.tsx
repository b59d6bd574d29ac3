import "@fontsource-variable/figtree";
import "./globals.css";
import { getLocale, getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { buttonClasses } from "@/components/ui/button";
import { ConnectionNotice } from "@/components/ui/connection-notice";
import { DemoBanner } from "@/components/ui/demo-banner";
import { FreshOnReturn } from "@/components/ui/fresh-on-return";
import { SiteFooter } from "@/components/ui/site-footer";
import { SiteHeader } from "@/components/ui/site-header";
import { pagePath } from "@/lib/core/links";
import { publicContext } from "@/lib/public-context";
import { ClientTexts } from "@/lib/web/client-texts";
import { footerNavigation, headerNavigation } from "@/lib/web/navigation";

/** The document around every page. */
export async function SiteFrame({ children }: { children: ReactNode }) {
  const [language, t] = await Promise.all([getLocale(), getTranslations()]);
  const { settings } = publicContext();
  const linksOf = (navigation: typeof headerNavigation) =>
    navigation.map(({ path, label }) => ({
      href: pagePath(language, path),
      label: t(`navigation.${label}`),
    }));

  return (
    <html lang={language}>
      <body className="flex min-h-dvh flex-col">
        <FreshOnReturn />
        <ClientTexts>
          <a
            href="#content"
            className={buttonClasses({ className: "fixed -top-20 left-4 z-50 focus:top-4" })}
          >
            {t("site.skipToContent")}
          </a>
          {settings.mode === "demo" && <DemoBanner inboxUrl={settings.inboxUrl} />}
          <SiteHeader links={linksOf(headerNavigation)} />
          <main id="content" className="flex-1">
            <ConnectionNotice />
            {children}
          </main>
          <SiteFooter links={linksOf(footerNavigation)} />
        </ClientTexts>
      </body>
    </html>
  );
}
