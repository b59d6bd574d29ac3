import { useLocale, useTranslations } from "next-intl";
import { buttonClasses } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { OwnHold } from "@/lib/bookings/checkout/view-own-hold";
import { wallClock } from "@/lib/core/brussels-time";
import { formatStay } from "@/lib/core/format-stay";
import { formatMoney } from "@/lib/core/money";

export function OwnHoldNotice({ hold }: { hold: OwnHold }) {
  const t = useTranslations("checkout");
  const language = useLocale();
  const stay = `${formatStay(hold.stay, language)} · ${formatMoney(hold.amount, language)}`;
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
        <a href={hold.checkoutUrl} className={buttonClasses({ size: "small" })}>
          {t("resume")}
        </a>
      </Notice>
    )
  );
}
