import { getLocale } from "next-intl/server";
import { OverstayCard, SpaceWarning } from "@/components/booking/overstay-notices";
import { appContext } from "@/lib/app-context";
import { viewOverstays, type Warning } from "@/lib/bookings/overstay/view-overstay";
import { ChangedInvoicing } from "./changed-invoicing";
import { answerOverstay } from "./overstay-action";

/** Her own car that stayed too long, and the `warning` of another that is in her space. */
export async function Overstays({ pass, warning }: { pass: string; warning?: Warning }) {
  const { overstays } = await viewOverstays(appContext(), { pass, language: await getLocale() });
  return (
    <>
      {warning && <SpaceWarning pass={pass} warning={warning} action={answerOverstay} />}
      {overstays.some(({ due }) => due > 0) && <ChangedInvoicing pass={pass} isOverstay />}
      {overstays.map((overstay) => (
        <OverstayCard key={overstay.id} overstay={overstay} of={{ pass }} action={answerOverstay} />
      ))}
    </>
  );
}
