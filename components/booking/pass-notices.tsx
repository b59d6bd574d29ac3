import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import { Notice } from "@/components/ui/notice";
import type { PassView } from "@/lib/bookings/pass/view-pass";
import { formatStay } from "@/lib/core/format-stay";
import { formatMoney } from "@/lib/core/money";
import { PayLink } from "./pay-link";

const refundTones = { pending: "neutral", refunded: "success", delayed: "warning" } as const;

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
  const { refund, pendingExtension: extension } = view;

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
      {refund && (
        <Notice
          tone={refundTones[refund.state]}
          title={t(`refund.${refund.state}.title`, { amount: formatMoney(refund.amount, language) })}
        >
          <p>{t(`refund.${refund.state}.text`)}</p>
        </Notice>
      )}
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
