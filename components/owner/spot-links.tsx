import { clsx } from "clsx";
import { CalendarDays, CarFront } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { ButtonLink } from "@/components/ui/button";
import { pagePath } from "@/lib/core/links";

const pages = [
  { path: "/owner/calendar", label: "calendar", Icon: CalendarDays },
  { path: "/owner/bookings", label: "ownerBookings", Icon: CarFront },
] as const;

export function SpotLinks({ id, className }: { id: string; className?: string }) {
  const t = useTranslations("navigation");
  const language = useLocale();
  return (
    <div className={clsx("flex flex-wrap *:flex-1", className)}>
      {pages.map(({ path, label, Icon }) => (
        <ButtonLink
          key={path}
          href={pagePath(language, path, { spot: id })}
          prefetch={false}
          variant="quiet"
          size="small"
        >
          <Icon />
          {t(label)}
        </ButtonLink>
      ))}
    </div>
  );
}
