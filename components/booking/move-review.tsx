import { LockKeyhole } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { StayText } from "@/components/ui/stay-text";
import { SubmitButton } from "@/components/ui/submit-button";
import type { MoveQuote } from "@/lib/bookings/changes/move-booking";
import type { PassView } from "@/lib/bookings/pass/view-pass";
import { type Cents, formatMoney, toDecimal } from "@/lib/core/money";
import { periodOf, type Stay, stayQuery } from "@/lib/core/stay";

interface MoveReviewProps {
  pass: string;
  /** The pass's own address. */
  path: string;
  view: PassView;
  quote: MoveQuote;
  now: Date;
  action: FormAction;
  /** What she must read before she pays. */
  children?: ReactNode;
}

/** The old stay, the new one and the difference, above the button that moves. */
export function MoveReview({ pass, path, view, quote, now, action, children }: MoveReviewProps) {
  const t = useTranslations();
  const language = useLocale();
  const { stay, total, due, refund, afterDispute, waived, refundedBefore } = quote;
  const money = (cents: Cents) => formatMoney(cents, language);
  const outcome = (due > 0 && "due") || (refund > 0 && "refund") || "free";
  const amount = money(due + refund);
  const notes = [
    due > 0 && t("pass.move.keepsOld"),
    waived > 0 && t("pass.move.waived", { amount: money(waived) }),
    refundedBefore > 0 && t("pass.move.refundedBefore", { amount: money(refundedBefore) }),
    refund > 0 && t(afterDispute > 0 ? "money.why.afterDispute" : "money.refundTime"),
    periodOf(stay).start <= now && t("pass.move.final"),
  ];
  const fields = { pass, expected_total: toDecimal(total), expected_refund: toDecimal(refund) };

  return (
    <>
      <Card className="space-y-4">
        <dl className="space-y-4">
          <PricedStay label={t("pass.move.old")} stay={view.stay} price={money(view.total)} />
          <PricedStay label={t("pass.move.new")} stay={stay} price={money(total)} />
          <div className="flex items-center justify-between gap-4 border-t border-line pt-4">
            <dt className="font-bold">{t(`pass.move.difference.${outcome}`)}</dt>
            <dd className="text-3xl font-extrabold tracking-tight">{amount}</dd>
          </div>
        </dl>
        <p className="text-sm text-muted empty:hidden">{notes.filter(Boolean).join(" ")}</p>
      </Card>
      <ActionForm action={action} className="grid gap-3">
        <HiddenFields values={{ ...fields, ...stayQuery(stay) }} />
        {children}
        <SubmitButton size="large" icon={due > 0 ? <LockKeyhole /> : undefined}>
          {t(`pass.move.confirm.${outcome}`, { amount })}
        </SubmitButton>
        <ButtonLink href={path} prefetch={false} variant="quiet">
          {t("pass.cancel.keep")}
        </ButtonLink>
      </ActionForm>
    </>
  );
}

function PricedStay({ label, stay, price }: { label: string; stay: Stay; price: string }) {
  return (
    <div>
      <dt className="text-sm text-muted">{label}</dt>
      <dd className="flex justify-between gap-4 font-semibold">
        <span className="min-w-0">
          <StayText stay={stay} />
        </span>{" "}
        <span className="shrink-0 tabular-nums">{price}</span>
      </dd>
    </div>
  );
}
