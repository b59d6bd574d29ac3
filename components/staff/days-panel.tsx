import { useLocale, useTranslations } from "next-intl";
import { formatDay, formatDays } from "@/lib/core/format-stay";
import { pagePath } from "@/lib/core/links";
import type { BookingFile } from "@/lib/staff/support/view-booking";
import { ActionLink, StaffLink } from "./links";
import { Panel } from "./panel";

/** The days of a weekly stay. Each that is still to come leads to its cancellation. */
export function DaysPanel({ reference, status, days }: BookingFile) {
  const t = useTranslations("staff.booking");
  const language = useLocale();
  if (!days) return null;
  const inState = (wanted: string) => days.filter(({ state }) => state === wanted).map(({ day }) => day);
  const canCancel = status === "confirmed" && inState("left").length > 0;
  return (
    <Panel
      title={t("days")}
      actions={
        canCancel && (
          <ActionLink name="cancel_days" on={{ reference }} label={t("cancelRest")} variant="danger" />
        )
      }
    >
      <dl className="space-y-3">
        {(["left", "dropped", "past"] as const)
          .filter((state) => inState(state).length > 0)
          .map((state) => (
            <div key={state} className="space-y-1">
              <dt className="text-sm text-muted">
                {t(`dayStates.${state}`)} · {inState(state).length}
              </dt>
              {state === "left" && canCancel ? (
                <dd className="grid grid-cols-[repeat(auto-fill,minmax(5rem,1fr))] gap-1.5">
                  {inState(state).map((day) => (
                    <StaffLink
                      key={day}
                      path={pagePath(undefined, "/staff/actions/cancel_days", { reference, days: day })}
                      title={t("cancelDay", { day: formatDay(day, language) })}
                      className="rounded-lg border border-line py-2 text-center text-sm font-medium hover:bg-sunken"
                    >
                      {formatDays([day], language)}
                    </StaffLink>
                  ))}
                </dd>
              ) : (
                <dd>{formatDays(inState(state), language)}</dd>
              )}
            </div>
          ))}
      </dl>
    </Panel>
  );
}
