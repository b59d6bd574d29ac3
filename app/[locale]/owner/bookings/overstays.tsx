import { CarFront } from "lucide-react";
import { useTranslations } from "next-intl";
import { getLocale, getTranslations } from "next-intl/server";
import { OverstayCard } from "@/components/booking/overstay-notices";
import { ActionForm } from "@/components/ui/action-form";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { Section } from "@/components/ui/page";
import { SubmitButton } from "@/components/ui/submit-button";
import { appContext } from "@/lib/app-context";
import { listJustEnded, viewOverstays } from "@/lib/bookings/overstay/view-overstay";
import type { Actor } from "@/lib/core/actor";
import { formatInstant } from "@/lib/core/format-stay";
import { ownerBookingPath } from "@/lib/core/links";
import { overstayAction } from "./overstay-action";

/** On a booking's page. */
export async function Overstays({ actor, bookingId }: { actor: Actor; bookingId: string }) {
  const [t, language] = await Promise.all([getTranslations("overstay.owner"), getLocale()]);
  const of = { booking_id: bookingId };
  const { overstays, canReport } = await viewOverstays(appContext(), { actor, ...of, language });
  const isOpen = overstays.some(({ state }) => state === "open");
  return (
    <>
      {overstays.map((overstay) => (
        <OverstayCard key={overstay.id} overstay={overstay} of={of} action={overstayAction}>
          {canReport && overstay.state === "open" && <ReportButton bookingId={bookingId} />}
        </OverstayCard>
      ))}
      {canReport && !isOpen && (
        <Card className="space-y-3">
          <p className="text-muted">{t("explain")}</p>
          <ReportButton bookingId={bookingId} />
        </Card>
      )}
    </>
  );
}

/** On her dashboard. */
export async function JustEnded({ actor }: { actor: Actor }) {
  const [t, language] = await Promise.all([getTranslations("overstay.owner"), getLocale()]);
  const ended = await listJustEnded(appContext(), { actor });
  if (ended.length === 0) return null;
  return (
    <Section title={t("justEnded")}>
      <ul className="grid grid-cols-1 gap-3 sm:grid-cols-2">
        {ended.map(({ id, plate, spotName, endedAt, isReported }) => (
          <li key={id} className="grid gap-3 rounded-2xl border border-line bg-surface p-4">
            <p>
              <strong>{plate}</strong> · {spotName}
              <span className="block text-sm text-muted">
                {t("endedAt", { at: formatInstant(endedAt, language) })}
              </span>
            </p>
            {isReported ? (
              <ButtonLink href={ownerBookingPath(language, id)} prefetch={false}>
                {t("openReport")}
              </ButtonLink>
            ) : (
              <ReportButton bookingId={id} />
            )}
          </li>
        ))}
      </ul>
    </Section>
  );
}

function ReportButton({ bookingId }: { bookingId: string }) {
  return (
    <ActionForm action={overstayAction} className="grid gap-3">
      <HiddenFields values={{ booking_id: bookingId }} />
      <SubmitButton variant="secondary" icon={<CarFront />}>
        {useTranslations("overstay.owner")("report")}
      </SubmitButton>
    </ActionForm>
  );
}
