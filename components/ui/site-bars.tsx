"use client";

import { Menu } from "lucide-react";
import Link from "next/link";
import { useLocale } from "next-intl";
import { ButtonLink } from "./button";
import { Dropdown } from "./dropdown";
import { LanguageSwitch } from "./language-switch";
import { Logo } from "./logo";
import { Container } from "./page";

interface BarProps {
  links: { href: string; label: string }[];
  /** Names the navigation. */
  label: string;
}

export function SiteHeader({ links, label, menu }: BarProps & { menu: string }) {
  return (
    <header className="border-b border-line print:hidden">
      <Container className="flex h-16 items-center justify-between">
        <Link href={`/${useLocale()}`} prefetch={false} className="flex rounded-lg">
          <Logo />
        </Link>
        <nav aria-label={label} className="-mr-3 flex items-center">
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
            summary={<Menu role="img" aria-label={menu} className="scale-125" />}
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

export function SiteFooter({ links, label, notes }: BarProps & { notes: string[] }) {
  return (
    <footer className="mt-8 border-t border-line bg-sunken print:hidden">
      <Container className="flex flex-col justify-between gap-8 py-10 md:flex-row">
        <div className="max-w-sm space-y-2">
          <Logo />
          {notes.map((note) => (
            <p key={note} className="text-sm text-muted">
              {note}
            </p>
          ))}
        </div>
        <nav aria-label={label}>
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
