import { useLocale } from "next-intl";
import { wallClock } from "@/lib/core/brussels-time";
import { formatDay } from "@/lib/core/format-stay";

/** With its year, since records go back further than a stay looks ahead. */
export function Moment({ at }: { at: Date }) {
  const { day, time } = wallClock(at);
  return (
    <time dateTime={at.toISOString()} className="whitespace-nowrap tabular-nums">
      {formatDay(day, useLocale(), { day: "numeric", month: "short", year: "numeric" })}, {time}
    </time>
  );
}
