import { ArrowLeft } from "lucide-react";
import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ButtonLink, type ButtonLook } from "@/components/ui/button";
import { pagePath } from "@/lib/core/links";
import type { ActionName } from "@/lib/staff/actions";

/** Never prefetched: that would enter a look in the audit log that nobody took. */
export function StaffLink({
  path,
  ...props
}: {
  path: string;
  title?: string;
  className?: string;
  children: ReactNode;
}) {
  return <Link href={pagePath(useLocale(), path)} prefetch={false} {...props} />;
}

export function BackLink({ path }: { path: string }) {
  return (
    <StaffLink
      path={path}
      className="flex w-fit items-center gap-1.5 py-1 text-sm font-semibold text-muted hover:text-ink"
    >
      <ArrowLeft className="size-4" />
      {useTranslations("staff")("back")}
    </StaffLink>
  );
}

/** Leads to an action's page, which changes nothing until its effect is confirmed. */
export function ActionLink({
  name,
  on,
  label,
  ...look
}: { name: ActionName; on: Record<string, string>; label?: string } & ButtonLook) {
  const t = useTranslations("staff.actions");
  return (
    <ButtonLink
      href={pagePath(useLocale(), `/staff/actions/${name}`, on)}
      prefetch={false}
      variant="secondary"
      size="small"
      {...look}
    >
      {label ?? t(name)}
    </ButtonLink>
  );
}
