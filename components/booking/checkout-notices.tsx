import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import { buttonClasses } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { HoldEnding, OwnHold } from "@/lib/bookings/checkout/own-checkouts";
import { wallClock } from "@/lib/core/brussels-time";
import { formatStay } from "@/lib/core/format-stay";
import { pagePath } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
import type { Stay } from "@/lib/core/stay";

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

export function EndedHoldNotice({ ending }: { ending: HoldEnding }) {
  const t = useTranslations("checkout");
  return (
    <Notice tone="warning" title={t(`${ending}.title`)}>
      <p>{t(`${ending}.text`, { kind: "stay" })}</p>
    </Notice>
  );
}

export function OwnBookingNotice({ stay }: { stay: Stay }) {
  const t = useTranslations();
  const language = useLocale();
  return (
    <Notice tone="success" title={t("checkout.ownBooking.title")}>
      <p>{formatStay(stay, language)}</p>
      <p>{t("checkout.ownBooking.text")}</p>
      <Link
        href={pagePath(language, "/bookings")}
        prefetch={false}
        className="font-semibold underline underline-offset-4"
      >
        {t("navigation.myBookings")}
      </Link>
    </Notice>
  );
}
