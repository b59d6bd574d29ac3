import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { quarterHours } from "@/components/search/time-fields";
import { ButtonLink } from "@/components/ui/button";
import type { ExtensionOffer } from "@/lib/bookings/changes/view-extension-offer";
import { addDays, daysBetween } from "@/lib/core/brussels-time";
import { formatDay, formatEnd } from "@/lib/core/format-stay";
import { extendPath } from "@/lib/core/links";
import type { Stay, StayEnd } from "@/lib/core/stay";
import { type NewEndField, NewEndFields } from "./new-end-fields";

interface NewEndPickerProps {
  pass: string;
  /** As it is booked. */
  stay: Stay;
  offer: ExtensionOffer & { longest: Stay };
  chosen: StayEnd;
  problem?: { detail: string; field?: string };
  /** The price and its pay button. */
  children: ReactNode;
}

export function NewEndPicker({ pass, stay, offer, chosen, problem, children }: NewEndPickerProps) {
  const t = useTranslations("pass.extend");
  const language = useLocale();
  const { longest, limit } = offer;
  const days = Array.from({ length: daysBetween(stay.to, longest.to) + 1 }, (_, count) =>
    addDays(stay.to, count),
  );
  const field = (name: NewEndField["name"], label: string, options: NewEndField["options"]): NewEndField => ({
    name,
    label,
    options,
    priced: chosen[name] ?? "",
    error: problem?.field === name ? problem.detail : undefined,
  });
  const dayOptions = days
    .slice(stay.end_time ? 0 : 1)
    .map((day) => ({ value: day, label: formatDay(day, language) }));
  const timeOptions = quarterHours.slice(1).map((time) => ({ value: time, label: time }));
  const fields = [
    field("to", t("lastDay"), dayOptions),
    ...(stay.end_time ? [field("end_time", t("endTime"), timeOptions)] : []),
  ];

  function shortcut(end: StayEnd, label: string, width: string) {
    const href = extendPath(language, pass, end);
    return (
      <ButtonLink
        key={label}
        href={href}
        prefetch={false}
        scroll={false}
        replace
        variant="secondary"
        size="small"
        aria-current={href === extendPath(language, pass, chosen) || undefined}
        className={`${width} min-h-12 aria-[current]:border-accent aria-[current]:bg-accent-soft aria-[current]:ring-1 aria-[current]:ring-accent`}
      >
        {label}
      </ButtonLink>
    );
  }

  return (
    <>
      <div className="flex flex-wrap gap-2">
        {offer.shortcuts.map(({ count, end }) =>
          shortcut(end, t(stay.end_time ? "moreHours" : "moreDays", { count }), "flex-1"),
        )}
        {limit && shortcut(longest, t("until", { end: formatEnd(longest, language) }), "w-full")}
      </div>
      {limit && limit !== problem?.detail && <p className="text-sm text-muted">{limit}</p>}
      <NewEndFields path={extendPath(language, pass)} fields={fields} showPrice={t("showPrice")}>
        {children}
      </NewEndFields>
    </>
  );
}
