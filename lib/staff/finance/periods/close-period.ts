import { z } from "zod";
import { AppError } from "@/lib/core/app-error";
import { type Days, monthOrQuarterInput, quarterOf } from "@/lib/core/book-periods";
import { type Day, hourMs, instantOf } from "@/lib/core/brussels-time";
import { monthOf } from "@/lib/core/months";
import { closedPeriods } from "@/lib/payments/tables";
import { defineAction } from "../../define-action";
import { lockBooks } from "./read-books";
import { type Progress, readProgress, sumVat } from "./vat-figures";

/** Closes a month or quarter for good. From then on the database refuses any entry dated in or before it. */
export const closePeriod = defineAction({
  name: "close_period",
  role: "finance",
  input: z.object({ period: monthOrQuarterInput }),
  lock: ({ db }) => lockBooks(db),
  async plan({ db, clock }, { period }) {
    const progress = await readProgress(db);
    const obstacle = findObstacle(period, progress, clock.now());
    if (obstacle) throw new AppError("invalid_input", `period_${obstacle}`, { field: "period" });
    const days = {
      from: progress.lastClosed ? (progress.firstOpen ?? period.from) : period.from,
      to: period.to,
    };
    const { due, outsideVat } = await sumVat(db, days);
    return {
      subjects: [period.name],
      effects: [
        { kind: "period_closed", days, values: { year: period.to.slice(0, 4) } },
        { kind: "period_vat", amount: due },
        outsideVat !== 0 && { kind: "period_outside_vat", amount: outsideVat },
        { kind: "period_later_entries" },
        { kind: "period_final" },
      ],
      apply: () => db.insert(closedPeriods).values({ lastDay: period.to, closedAt: clock.now() }),
    };
  },
});

/** Why a period cannot be closed now. */
function findObstacle({ from, to }: Days, progress: Progress, now: Date) {
  const { lastClosed, firstOpen, firstUninvoiced } = progress;
  if (lastClosed && to <= lastClosed) return "closed";
  // The hour lets a payment of the last second arrive, also from an instance whose clock is behind.
  if (now.getTime() < instantOf(to, "24:00").getTime() + hourMs) return "running";
  if (!firstOpen || to < firstOpen) return "empty";
  if (firstUninvoiced && firstUninvoiced <= to) return "uninvoiced";
  return from > firstOpen ? "skips" : undefined;
}

export interface ListedPeriod extends Days {
  name: string;
  obstacle: ReturnType<typeof findObstacle>;
}

/** The quarter in which a day lies, then its months. */
export function listPeriodsAround(
  day: Day,
  progress: Progress,
  now: Date,
): [ListedPeriod, ...ListedPeriod[]] {
  const listed = (name: string): ListedPeriod => {
    const period = monthOrQuarterInput.parse(name);
    return { ...period, obstacle: findObstacle(period, progress, now) };
  };
  const quarter = listed(quarterOf(day));
  return [quarter, ...[0, 1, 2].map((index) => listed(monthOf(quarter.from, index).from.slice(0, 7)))];
}
