import { useTranslations } from "next-intl";
import { Notice } from "@/components/ui/notice";
import type { HoldEnding } from "@/lib/bookings/checkout/view-ended-hold";

export function EndedHoldNotice({ ending }: { ending: HoldEnding }) {
  const t = useTranslations("checkout");
  return (
    <Notice tone="warning" title={t(`${ending}.title`)}>
      <p>{t(`${ending}.text`, { kind: "stay" })}</p>
    </Notice>
  );
}
