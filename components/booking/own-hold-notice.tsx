import { useLocale, useTranslations } from "next-intl";
import { Notice } from "@/components/ui/notice";
import type { OwnHold } from "@/lib/bookings/checkout/view-own-hold";
import { wallClock } from "@/lib/core/brussels-time";
import { formatStay } from "@/lib/core/format-stay";
import { PayLink } from "./pay-link";

export function OwnHoldNotice({ hold }: { hold: OwnHold }) {
  const t = useTranslations("checkout");
  const stay = formatStay(hold.stay, useLocale());
  if (hold.isProcessing) {
    return (
      <Notice title={t("processing.title")}>
        <p>{stay}</p>
        <p>{t("processing.text")}</p>
      </Notice>
    );
  }
  return (
    hold.checkoutUrl && (
      <Notice tone="success" title={t("ownHold", { time: wallClock(hold.expiresAt).time })}>
        <p className="pb-2">{stay}</p>
        <PayLink url={hold.checkoutUrl} amount={hold.amount} size="small" resumes />
      </Notice>
    )
  );
}
