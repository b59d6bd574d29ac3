import Link from "next/link";
import { redirect } from "next/navigation";
import { PassStep } from "@/components/booking/pass-step";
import { StaySummary } from "@/components/booking/stay-summary";
import { UnknownPass } from "@/components/booking/unknown-pass";
import { ActionForm } from "@/components/ui/action-form";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { SubmitButton } from "@/components/ui/submit-button";
import { describeDriverMoney } from "@/lib/bookings/money/describe-money";
import { formatMoney, toDecimal } from "@/lib/core/money";
import { withNotFound } from "@/lib/web/with-not-found";
import { cancel } from "../actions";
import { loadPass, type PassPageProps, titled } from "../load-pass";

export const generateMetadata = titled("menu.cancel");

async function CancelPage(props: PassPageProps) {
  const { pass, path, view, language, t } = await loadPass(props);
  if (!view.cancellation) redirect(view.droppableDays.length > 0 ? `${path}/drop?rest=1` : path);
  const { free, refund, afterDispute } = view.cancellation;
  const amount = formatMoney(refund + afterDispute, language);

  return (
    <PassStep pass={pass} title={t("menu.cancel")}>
      <StaySummary title={view.place.name} stay={view.stay} amount={view.total} />
      <Card className="space-y-2">
        <p className="font-semibold">
          {t("cancel.youGetBack")}{" "}
          <strong className="block text-4xl font-extrabold tracking-tight">{amount}</strong>
        </p>
        <p className="text-muted">
          {t(free ? "cancel.free" : `cancel.${view.phase === "upcoming" ? "codeShown" : "begun"}`)}
        </p>
        {describeDriverMoney({ pending: refund, afterDispute }, language).map(({ kind, title, text }) => (
          <p key={kind} className="text-muted">
            {afterDispute > 0 ? `${title}. ${text}` : text}
          </p>
        ))}
        {!free && view.hasOpenCase && <p className="font-semibold">{t("cancel.reportStays")}</p>}
        {!free && !view.hasOpenCase && (
          <Link href={`${path}/cannot-park`} prefetch={false} className="link inline-block">
            {t("cancel.reportInstead")}
          </Link>
        )}
      </Card>
      <ActionForm action={cancel} className="grid gap-3">
        <HiddenFields values={{ pass, expected_refund: toDecimal(refund) }} />
        <SubmitButton variant="danger">
          {t(refund + afterDispute > 0 ? "cancel.withRefund" : "cancel.withoutRefund", { amount })}
        </SubmitButton>
        <ButtonLink href={path} prefetch={false} variant="quiet">
          {t("cancel.keep")}
        </ButtonLink>
      </ActionForm>
    </PassStep>
  );
}

export default withNotFound(CancelPage, <UnknownPass />);
