import { LockKeyhole } from "lucide-react";
import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { Notice } from "@/components/ui/notice";
import { SubmitButton } from "@/components/ui/submit-button";
import type { CaseNotice as Words } from "@/lib/bookings/cases/read-cases";
import type { PassView } from "@/lib/bookings/pass/view-pass";
import { wallClock } from "@/lib/core/brussels-time";
import { formatStay } from "@/lib/core/format-stay";
import { formatMoney, toDecimal } from "@/lib/core/money";
import { stayQuery } from "@/lib/core/stay";

const moneyTones = {
  refunded: "success",
  byHand: "success",
  returnedByBank: "success",
  pending: "neutral",
  delayed: "warning",
  afterDispute: "warning",
} as const;

interface PassNoticesProps {
  view: PassView;
  /** The pass's own address. */
  path: string;
  /** The change that the address says led here. */
  done?: string;
  /** The change that awaits payment. */
  children: ReactNode;
}

/** What has just happened to the booking, or is still under way. */
export function PassNotices({ view, path, done, children }: PassNoticesProps) {
  const t = useTranslations("pass");
  const thread = useTranslations("thread");
  const language = useLocale();
  const { money, recentChange } = view;

  return (
    <>
      <Notice tone="warning" title={t("offline.title")} data-offline-only hidden>
        <p>{t("offline.text")}</p>
        <a href={path} className="font-semibold underline underline-offset-4">
          {t("offline.retry")}
        </a>
        <div data-other-passes="" />
      </Notice>
      {view.phase === "ended" && view.accessUntil && !view.isOverstaying && (
        <Notice title={t("grace.title")}>
          <p>
            {t(view.can.extend ? "grace.text" : "grace.final", { time: wallClock(view.accessUntil).time })}
          </p>
          {view.can.extend && (
            <Link href={`${path}/extend`} prefetch={false} data-online-only className="link">
              {t("menu.extend")}
            </Link>
          )}
        </Notice>
      )}
      {recentChange && done === recentChange && (
        <Notice tone="success" data-online-only>
          {t(`done.${recentChange}`, { plate: view.plate, stay: formatStay(view.stay, language) })}
        </Notice>
      )}
      {view.report && (
        <CaseNotice {...view.report}>
          {view.hasOpenCase && view.can.parkElsewhere && !view.cancelledBy && (
            <Link href={`${path}/cannot-park`} prefetch={false} data-online-only className="link">
              {t("report.alternatives")}
            </Link>
          )}
          {view.hasOpenCase && (
            <a href="#messages" data-online-only className="link block w-fit">
              {thread("addToCase")}
            </a>
          )}
        </CaseNotice>
      )}
      {view.leaveReport && (
        <CaseNotice {...view.leaveReport}>
          {view.leaveReport.isOpen && (
            <Link href={`${path}/cannot-leave`} prefetch={false} data-online-only className="link">
              {thread("addToCase")}
            </Link>
          )}
        </CaseNotice>
      )}
      {money.map(({ kind, title, text }) => (
        <Notice key={kind} tone={moneyTones[kind]} title={title}>
          <p>{text}</p>
        </Notice>
      ))}
      {children}
    </>
  );
}

export function CaseNotice({ title, paragraphs, children }: Words & { children?: ReactNode }) {
  return (
    <Notice title={title}>
      {paragraphs.map((paragraph) => (
        <p key={paragraph} className="whitespace-pre-line wrap-anywhere">
          {paragraph}
        </p>
      ))}
      {children}
    </Notice>
  );
}

interface PendingChangeProps {
  pass: string;
  change: NonNullable<PassView["pendingChange"]>;
  pay: FormAction;
  drop: FormAction;
}

export function PendingChange({ pass, change, pay, drop }: PendingChangeProps) {
  const t = useTranslations();
  const language = useLocale();
  const { kind, stay, amount, expectedTotal, payBy } = change;
  return (
    <Notice tone="warning" title={t(`pass.${kind}.${payBy ? "unpaid" : "processing"}`)}>
      <p>{formatStay(stay, language)}</p>
      {payBy && (
        <div data-online-only className="flex flex-wrap items-end gap-2">
          <p className="w-full">{t(`pass.${kind}.heldUntil`, { time: wallClock(payBy).time })}</p>
          <ActionForm action={pay} className="grid gap-2">
            <HiddenFields values={{ pass, ...stayQuery(stay), expected_total: toDecimal(expectedTotal) }} />
            <SubmitButton size="small" icon={<LockKeyhole />}>
              {t("checkout.form.pay", { amount: formatMoney(amount, language) })}
            </SubmitButton>
          </ActionForm>
          <ActionForm action={drop} className="grid gap-2">
            <HiddenFields values={{ pass }} />
            <SubmitButton size="small" variant="secondary">
              {t(`pass.${kind}.drop`)}
            </SubmitButton>
          </ActionForm>
        </div>
      )}
    </Notice>
  );
}
