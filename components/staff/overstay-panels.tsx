import { useLocale, useTranslations } from "next-intl";
import { Rows } from "@/components/ui/rows";
import { describeTimes } from "@/lib/bookings/overstay/describe-times";
import { formatMoney } from "@/lib/core/money";
import type { BookingFile } from "@/lib/staff/support/view-booking";
import { ActionLink } from "./links";
import { Panel } from "./panel";

/** Both sides' times. Their words and photos are in the case and the thread. */
export function OverstayPanels({ reference, overstays }: BookingFile) {
  const t = useTranslations("overstay");
  const language = useLocale();
  return overstays.map((overstay) => {
    const { id, state, ending, verdict, canDecide } = overstay;
    const amounts = (["claim", "price", "paid"] as const).map((name) => ({
      label: t(`staff.${name}`),
      value: formatMoney(overstay[name], language),
    }));
    return (
      <Panel
        key={id}
        title={t("staff.title", { state })}
        actions={
          canDecide && (
            <ActionLink
              name="decide_overstay"
              on={{ reference, overstay_id: id }}
              variant={state === "disputed" ? "primary" : "secondary"}
            />
          )
        }
      >
        {ending && ending !== "left" && ending !== "gone" && <p>{t(`ending.${ending}`)}</p>}
        {verdict && <p>{t(`verdict.${verdict}`)}</p>}
        <Rows rows={[...describeTimes(overstay, language), ...amounts]} />
      </Panel>
    );
  });
}
