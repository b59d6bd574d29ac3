import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import { Notice } from "@/components/ui/notice";
import type { PassView } from "@/lib/bookings/pass/view-pass";
import { formatStay } from "@/lib/core/format-stay";
import { PayLink } from "./pay-link";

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
  /** The change that led here. */
  done?: string;
}

/** What has just happened to the booking, or is still under way. */
export function PassNotices({ view, path, done }: PassNoticesProps) {
  const t = useTranslations("pass");
  const language = useLocale();
  const { money, pendingExtension: extension } = view;

  return (
    <>
      <Notice tone="warning" title={t("offline.title")} data-offline-only hidden>
        <p>{t("offline.text")}</p>
        <a href={path} className="font-semibold underline underline-offset-4">
          {t("offline.retry")}
        </a>
      </Notice>
      {(done === "plate" || done === "extended") && view.can.change && (
        <Notice tone="success" data-online-only>
          {t(`done.${done}`, { plate: view.plate, stay: formatStay(view.stay, language) })}
        </Notice>
      )}
      {money.map(({ kind, title, text }) => (
        <Notice key={kind} tone={moneyTones[kind]} title={title}>
          <p>{text}</p>
        </Notice>
      ))}
      {extension && (
        <Notice tone="warning" title={t(extension.checkoutUrl ? "extension.unpaid" : "extension.processing")}>
          <p>{formatStay(extension.stay, language)}</p>
          {extension.checkoutUrl && (
            <PayLink url={extension.checkoutUrl} amount={extension.amount} size="small" className="mt-2" />
          )}
        </Notice>
      )}
      {view.hasOpenCase && (
        <Notice title={t("report.received")}>
          <p>{t("report.next")}</p>
          <Link href={`${path}/cannot-park`} prefetch={false} data-online-only className="link">
            {t("report.alternatives")}
          </Link>
        </Notice>
      )}
    </>
  );
}
