import { clsx } from "clsx";
import { CalendarClock, CircleCheck, CirclePause, Hourglass, Landmark, Send, Undo2 } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { today } from "@/lib/core/brussels-time";
import { formatDay, formatStay } from "@/lib/core/format-stay";
import { type Cents, formatMoney } from "@/lib/core/money";
import type { Earning } from "@/lib/payouts/earnings/list-earnings";

const looks = {
  paid: [CircleCheck, "text-accent"],
  sending: [Send, "text-accent"],
  scheduled: [CalendarClock, "text-ink"],
  no_account: [Landmark, "text-warning"],
  case: [CirclePause, "text-warning"],
  dispute: [CirclePause, "text-warning"],
  delayed: [Hourglass, "text-warning"],
  offset: [Undo2, "text-muted"],
  given_up: [Undo2, "text-muted"],
  refunded: [Undo2, "text-muted"],
} as const;

export function EarningRow({ earning, minimum, year }: { earning: Earning; minimum: Cents; year: string }) {
  const t = useTranslations("earnings.payout");
  const language = useLocale();
  const { spot, stay, reference, share, payout } = earning;
  const money = (amount: Cents) => formatMoney(amount, language);
  const withYear = (words: string, day: string) =>
    day.startsWith(year) ? words : `${words} ${day.slice(0, 4)}`;
  const [Icon, colour] = looks[payout.state];
  const notes = [
    payout.state === "scheduled" && payout.belowMinimum && t("belowMinimum", { amount: money(minimum) }),
    payout.state === "paid" && payout.netted > 0 && t("netted", { amount: money(payout.netted) }),
    payout.state === "paid" && payout.takenBack > 0 && t("takenBack", { amount: money(payout.takenBack) }),
  ].filter(Boolean);
  return (
    <li className="py-4 first:pt-0">
      <div className="flex justify-between gap-4">
        <h3 className="min-w-0 font-semibold">{spot}</h3>
        <p className="shrink-0 font-bold tabular-nums">{money(share)}</p>
      </div>
      <p className="text-sm text-muted">
        {formatStay(stay, language)} · {!stay.to.startsWith(year) && `${stay.to.slice(0, 4)} · `}
        {reference}
      </p>
      <p className={clsx("mt-2 flex gap-2 text-sm font-medium", colour)}>
        <Icon className="mt-0.5 size-4 shrink-0" />
        {"at" in payout
          ? t(payout.state, { day: withYear(formatDay(today(payout.at), language), today(payout.at)) })
          : t(payout.state)}
      </p>
      {notes.length > 0 && <p className="pl-6 text-sm text-muted">{notes.join(" ")}</p>}
    </li>
  );
}
