import "@fontsource-variable/figtree";
import "./globals.css";
import { useTranslations } from "next-intl";
import { getLocale, getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { buttonClasses } from "@/components/ui/button";
import { ConnectionNotice } from "@/components/ui/connection-notice";
import { FreshOnReturn } from "@/components/ui/fresh-on-return";
import { usePageLinks } from "@/components/ui/page-links";
import { SiteFooter, SiteHeader } from "@/components/ui/site-bars";
import { publicContext } from "@/lib/public-context";
import { ClientTexts } from "@/lib/web/client-texts";

const headerPages = {
  findParking: "",
  rentOut: "/owner",
  myBookings: "/bookings",
  assistants: "/assistants",
};
const footerPages = {
  ...headerPages,
  account: "/account",
  contact: "/contact",
  terms: "/terms",
  privacy: "/privacy",
  credits: "/credits",
  staff: "/staff",
};

/** The document around every page. */
export async function SiteFrame({ children }: { children: ReactNode }) {
  const [language, t] = await Promise.all([getLocale(), getTranslations()]);
  const { settings } = publicContext();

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
          <Header />
          <main id="content" className="flex-1">
            <ConnectionNotice />
            {children}
          </main>
          <Footer />
        </ClientTexts>
      </body>
    </html>
  );
}

function DemoBanner({ inboxUrl }: { inboxUrl?: string }) {
  const t = useTranslations("site.demo");
  return (
    <aside
      aria-label={t("label")}
      className="bg-warning-soft px-4 py-2 text-center text-[0.8125rem] text-warning"
    >
      <strong>{t("label")}</strong> · {t("notice")}{" "}
      {inboxUrl && (
        <a
          href={inboxUrl}
          target="_blank"
          rel="noreferrer"
          className="whitespace-nowrap font-semibold underline"
        >
          {t("inbox")}
        </a>
      )}
    </aside>
  );
}

function Header() {
  const t = useTranslations("site");
  return <SiteHeader links={usePageLinks(headerPages)} label={t("mainNavigation")} menu={t("menu")} />;
}

function Footer() {
  const t = useTranslations("site");
  const notes = [t("description"), t("conventions")];
  return <SiteFooter links={usePageLinks(footerPages)} label={t("footerNavigation")} notes={notes} />;
}
