import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import type { PassView } from "@/lib/bookings/pass/view-pass";
import { wallClock } from "@/lib/core/brussels-time";
import { formatStay } from "@/lib/core/format-stay";
import { CaseNotice } from "./case-notice";

const moneyTones = {
  refunded: "success",
  returnedByBank: "success",
  pending: "neutral",
  delayed: "warning",
  afterDispute: "warning",
} as const;

interface PassNoticesProps {
  view: PassView;
  /** The pass's own address. */
  path: string;
  /** The change that the address says led here. */
  done?: string;
  /** The extension that awaits payment. */
  children: ReactNode;
}

/** What has just happened to the booking, or is still under way. */
export function PassNotices({ view, path, done, children }: PassNoticesProps) {
  const t = useTranslations("pass");
  const language = useLocale();
  const { money, recentChange } = view;

  return (
    <>
      <Notice tone="warning" title={t("offline.title")} data-offline-only hidden>
        <p>{t("offline.text")}</p>
        <a href={path} className="font-semibold underline underline-offset-4">
          {t("offline.retry")}
        </a>
        <div data-other-passes="" />
      </Notice>
      {view.phase === "ended" && view.accessUntil && (
        <Notice title={t("grace.title")}>
          <p>{t("grace.text", { time: wallClock(view.accessUntil).time })}</p>
          <Link href={`${path}/extend`} prefetch={false} data-online-only className="link">
            {t("menu.extend")}
          </Link>
        </Notice>
      )}
      {recentChange && done === recentChange && (
        <Notice tone="success" data-online-only>
          {t(`done.${recentChange}`, { plate: view.plate, stay: formatStay(view.stay, language) })}
        </Notice>
      )}
      {view.report && (
        <CaseNotice {...view.report}>
          {view.hasOpenCase && view.can.parkElsewhere && !view.cancelledBy && (
            <Link href={`${path}/cannot-park`} prefetch={false} data-online-only className="link">
              {t("report.alternatives")}
            </Link>
          )}
        </CaseNotice>
      )}
      {money.map(({ kind, title, text }) => (
        <Notice key={kind} tone={moneyTones[kind]} title={title}>
          <p>{text}</p>
        </Notice>
      ))}
      {children}
    </>
  );
}
