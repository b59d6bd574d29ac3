import { Siren } from "lucide-react";
import { redirect } from "next/navigation";
import { getTranslations } from "next-intl/server";
import { BookingThread } from "@/app/[locale]/thread/booking-thread";
import { CaseNotice } from "@/components/booking/pass-notices";
import { PassStep } from "@/components/booking/pass-step";
import { UnknownPass } from "@/components/booking/unknown-pass";
import { CallLink } from "@/components/thread/call-link";
import { ActionForm } from "@/components/ui/action-form";
import { TextArea } from "@/components/ui/fields";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { SubmitButton } from "@/components/ui/submit-button";
import { appContext } from "@/lib/app-context";
import { viewOwnerPhone } from "@/lib/bookings/messages/view-thread";
import { messageLimits } from "@/lib/core/message-limits";
import { withNotFound } from "@/lib/web/with-not-found";
import { loadPass, type PassPageProps, titled } from "../load-pass";
import { alertOwnerAndStaff } from "./actions";

export const generateMetadata = titled("menu.cannotLeave");

async function CannotLeavePage(props: PassPageProps) {
  const [{ pass, path, view }, t] = await Promise.all([loadPass(props), getTranslations()]);
  const { leaveReport, help } = view;
  const isReported = leaveReport?.isOpen;
  if (!isReported && !view.can.reportStuck) redirect(path);
  const ownerPhone = await viewOwnerPhone(appContext(), { pass });
  return (
    <PassStep pass={pass} title={t("pass.menu.cannotLeave")}>
      {isReported ? (
        <CaseNotice {...leaveReport} />
      ) : (
        <ActionForm action={alertOwnerAndStaff} className="grid gap-3">
          <HiddenFields values={{ pass }} />
          <TextArea
            name="message"
            rows={2}
            maxLength={messageLimits.characters}
            label={t("cannotLeave.message")}
          />
          <SubmitButton size="large" icon={<Siren />}>
            {t("pass.help.report")}
          </SubmitButton>
        </ActionForm>
      )}
      <div className="grid gap-3">
        {ownerPhone && <CallLink label={t("thread.call", { side: "guest" })} phone={ownerPhone} />}
        {help.phone && <CallLink label={t("cannotLeave.callUs")} phone={help.phone} />}
        <p className="text-sm text-muted">
          {!ownerPhone && t("cannotLeave.noPhone")} {t("cannotLeave.danger")}
        </p>
      </div>
      {isReported && <BookingThread thread={pass} isForCase />}
    </PassStep>
  );
}

export default withNotFound(CannotLeavePage, <UnknownPass />);
