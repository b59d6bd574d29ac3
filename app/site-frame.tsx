import "@fontsource-variable/figtree";
import "./globals.css";
import { Menu } from "lucide-react";
import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import { getLocale, getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { ButtonLink, buttonClasses } from "@/components/ui/button";
import { ConnectionNotice } from "@/components/ui/connection-notice";
import { Dropdown } from "@/components/ui/dropdown";
import { FreshOnReturn } from "@/components/ui/fresh-on-return";
import { LanguageSwitch } from "@/components/ui/language-switch";
import { Logo } from "@/components/ui/logo";
import { Container } from "@/components/ui/page";
import { usePageLinks } from "@/components/ui/page-links";
import { pagePath } from "@/lib/core/links";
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
          <SiteHeader />
          <main id="content" className="flex-1">
            <ConnectionNotice />
            {children}
          </main>
          <SiteFooter />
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

function SiteHeader() {
  const links = usePageLinks(headerPages);
  const t = useTranslations("site");
  return (
    <header className="border-b border-line print:hidden">
      <Container className="flex h-16 items-center justify-between">
        <Link href={pagePath(useLocale(), "")} prefetch={false} className="flex rounded-lg">
          <Logo />
        </Link>
        <nav aria-label={t("mainNavigation")} className="-mr-3 flex items-center">
          <div className="hidden lg:flex">
            {links.map(({ href, label }) => (
              <ButtonLink key={href} href={href} prefetch={false} variant="quiet" size="small">
                {label}
              </ButtonLink>
            ))}
          </div>
          <LanguageSwitch />
          <Dropdown
            className="lg:hidden"
            summary={<Menu role="img" aria-label={t("menu")} className="scale-125" />}
          >
            {links.map(({ href, label }) => (
              <Link key={href} href={href} prefetch={false}>
                {label}
              </Link>
            ))}
          </Dropdown>
        </nav>
      </Container>
    </header>
  );
}

function SiteFooter() {
  const links = usePageLinks(footerPages);
  const t = useTranslations("site");
  return (
    <footer className="mt-8 border-t border-line bg-sunken print:hidden">
      <Container className="flex flex-col justify-between gap-8 py-10 md:flex-row">
        <div className="max-w-sm space-y-2">
          <Logo />
          <p className="text-sm text-muted">{t("description")}</p>
          <p className="text-sm text-muted">{t("conventions")}</p>
        </div>
        <nav aria-label={t("footerNavigation")}>
          <ul className="grid grid-cols-2 gap-x-10 text-sm font-medium">
            {links.map(({ href, label }) => (
              <li key={href}>
                <Link href={href} prefetch={false} className="inline-block py-2 hover:underline">
                  {label}
                </Link>
              </li>
            ))}
          </ul>
        </nav>
      </Container>
    </footer>
  );
}
