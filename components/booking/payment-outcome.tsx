import { CircleX, CreditCard, Hourglass, LockKeyhole, TimerOff, Undo2 } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import type { ButtonLook } from "@/components/ui/button";
import { ButtonLink, buttonClasses } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import type { CheckoutReturn } from "@/lib/bookings/checkout/return-from-checkout";
import { wallClock } from "@/lib/core/brussels-time";
import type { Cents } from "@/lib/core/money";
import { formatMoney } from "@/lib/core/money";
import { KeepChecking } from "./keep-checking";
import { StaySummary } from "./stay-summary";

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

export function PaymentOutcome({ outcome, path }: PaymentOutcomeProps) {
  const t = useTranslations("checkout");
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
        {state === "unpaid" && <PayLink url={outcome.checkoutUrl} amount={outcome.amount} size="large" />}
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

interface PayLinkProps extends ButtonLook {
  url: string;
  amount: Cents;
}

/** Leads back to a payment page that is already open. */
function PayLink({ url, amount, ...look }: PayLinkProps) {
  const t = useTranslations("checkout");
  return (
    <a href={url} className={buttonClasses(look)}>
      <LockKeyhole />
      {t("form.pay", { amount: formatMoney(amount, useLocale()) })}
    </a>
  );
}
