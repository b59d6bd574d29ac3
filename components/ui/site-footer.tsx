import Link from "next/link";
import { useTranslations } from "next-intl";
import { Logo } from "./logo";
import { Container } from "./page";
import type { SiteLink } from "./site-header";

export function SiteFooter({ links }: { links: SiteLink[] }) {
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
