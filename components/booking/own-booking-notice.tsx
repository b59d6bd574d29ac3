import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import { Notice } from "@/components/ui/notice";
import { formatStay } from "@/lib/core/format-stay";
import { pagePath } from "@/lib/core/links";
import type { Stay } from "@/lib/core/stay";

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
