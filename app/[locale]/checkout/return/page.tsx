import { CircleX, CreditCard, Hourglass, LockKeyhole, TimerOff, Undo2 } from "lucide-react";
import { redirect } from "next/navigation";
import { useLocale, useTranslations } from "next-intl";
import { getLocale, getTranslations } from "next-intl/server";
import { KeepChecking } from "@/components/booking/keep-checking";
import { StaySummary } from "@/components/booking/stay-summary";
import { UnknownPass } from "@/components/booking/unknown-pass";
import { ButtonLink, buttonClasses } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Page } from "@/components/ui/page";
import { appContext } from "@/lib/app-context";
import type { CheckoutReturn } from "@/lib/bookings/checkout/return-from-checkout";
import { returnFromCheckout } from "@/lib/bookings/checkout/return-from-checkout";
import { wallClock } from "@/lib/core/brussels-time";
import { pagePath } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
import type { SaleKind } from "@/lib/payments/tables";
import { readQuery, type SearchParams } from "@/lib/web/page-query";
import { withNotFound } from "@/lib/web/with-not-found";

export async function generateMetadata() {
  return { title: (await getTranslations("checkout"))("title") };
}

const notices: Partial<Record<SaleKind, string>> = { extension: "?done=extended", move: "?done=moved" };

async function CheckoutReturnPage({ searchParams }: { searchParams: SearchParams }) {
  const [language, { secret }] = await Promise.all([getLocale(), readQuery(searchParams)]);
  const outcome = await returnFromCheckout(appContext(), { secret, language });
  if (outcome.state === "paid") redirect(outcome.passPath + (notices[outcome.kind] ?? ""));
  return (
    <Page className="py-0 sm:py-0">
      <PaymentOutcome outcome={outcome} path={pagePath(language, "/checkout/return", { secret })} />
    </Page>
  );
}

export default withNotFound(CheckoutReturnPage, <UnknownPass />);

const icons = {
  unpaid: CreditCard,
  processing: Hourglass,
  expired: TimerOff,
  declined: CircleX,
  refunded: Undo2,
};

interface PaymentOutcomeProps {
  outcome: Exclude<CheckoutReturn, { state: "paid" }>;
  /** This page's own address. */
  path: string;
}

function PaymentOutcome({ outcome, path }: PaymentOutcomeProps) {
  const t = useTranslations("checkout");
  const language = useLocale();
  const { state, kind } = outcome;
  const time = state === "unpaid" ? wallClock(outcome.expiresAt).time : "";

  return (
    <EmptyState
      icon={icons[state]}
      heading="h1"
      title={t(`${state}.title`)}
      description={t(`${state}.text`, { kind, time })}
    >
      <div className="grid w-[min(28rem,100vw-2rem)] gap-3">
        <StaySummary title={outcome.spotName} stay={outcome.stay} amount={outcome.amount} />
        {state === "unpaid" && (
          <a href={outcome.checkoutUrl} className={buttonClasses({ size: "large" })}>
            <LockKeyhole />
            {t("form.pay", { amount: formatMoney(outcome.amount, language) })}
          </a>
        )}
        {state === "processing" ? (
          <a href={path} className={buttonClasses({ variant: "secondary" })}>
            {t("checkAgain")}
            <KeepChecking />
          </a>
        ) : (
          <ButtonLink
            href={outcome.backPath}
            prefetch={false}
            variant={state === "unpaid" ? "quiet" : "primary"}
          >
            {t(`back.${kind}`)}
          </ButtonLink>
        )}
      </div>
    </EmptyState>
  );
}
