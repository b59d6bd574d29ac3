import { Menu } from "lucide-react";
import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import { pagePath } from "@/lib/core/links";
import { ButtonLink } from "./button";
import { Dropdown } from "./dropdown";
import { LanguageSwitch } from "./language-switch";
import { Logo } from "./logo";
import { Container } from "./page";

export interface SiteLink {
  href: string;
  label: string;
}

export function SiteHeader({ links }: { links: SiteLink[] }) {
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
