import { BanknoteX, LockOpen, Undo2 } from "lucide-react";
import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { getLocale, getTranslations } from "next-intl/server";
import { Effects } from "@/components/owner/booking/effects";
import { BookingList } from "@/components/owner/booking-list";
import { SpotFields } from "@/components/owner/calendar/spot-fields";
import { UntilDone } from "@/components/owner/calendar/until-done";
import { Pager } from "@/components/owner/pager";
import { ActionForm } from "@/components/ui/action-form";
import { ButtonLink } from "@/components/ui/button";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { Page, PageHeading } from "@/components/ui/page";
import { StayText } from "@/components/ui/stay-text";
import { SubmitButton } from "@/components/ui/submit-button";
import { appContext } from "@/lib/app-context";
import { isAppError } from "@/lib/core/app-error";
import { summarizeDays } from "@/lib/core/format-stay";
import { pagePath } from "@/lib/core/links";
import { formatMoney, toDecimal } from "@/lib/core/money";
import { stayQuery } from "@/lib/core/stay";
import { previewClosure, sumCredits } from "@/lib/owners/calendar/closed-days";
import { readQuery, type SearchParams } from "@/lib/web/page-query";
import { requireUser } from "@/lib/web/session";
import { withNotFound } from "@/lib/web/with-not-found";
import { changePeriodAction } from "../actions";

const path = "/owner/calendar/close";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("calendar.credit"))("title") };
}

/** A closure over a monthly driver's days costs money, so she sees the amount before it is stored. */
async function ClosePage({ searchParams }: { searchParams: SearchParams }) {
  const [t, language, query] = await Promise.all([getTranslations(), getLocale(), readQuery(searchParams)]);
  const actor = await requireUser(pagePath(undefined, path, query));
  const spotIds = query.spots?.split(",") ?? [];
  const calendar = pagePath(language, "/owner/calendar", {
    spot: spotIds.length === 1 ? spotIds[0] : undefined,
    day: query.from,
  });
  const { closure, credits, affected } = await previewClosure(appContext(), {
    ...query,
    actor,
    spot_id: spotIds,
  }).catch((error) => {
    // Such as a closure that has passed since she left this page open.
    if (isAppError(error) && error.code !== "not_found") redirect(calendar);
    throw error;
  });
  const { credit, share } = sumCredits(credits);
  const refunds = credits.map(({ reference, days, credit: amount }) => ({
    Icon: Undo2,
    text: t("calendar.credit.driver", {
      reference,
      count: days.length,
      days: summarizeDays(days, language),
      amount: formatMoney(amount, language),
    }),
  }));

  return (
    <Page width="narrow">
      <PageHeading title={t("calendar.credit.title")} description={<StayText stay={closure} />} />
      <ActionForm action={changePeriodAction}>
        <UntilDone>
          <SpotFields spots={spotIds.map((id) => ({ id }))} />
          <HiddenFields values={{ ...stayQuery(closure), expected_credit: toDecimal(credit) }} />
          <Effects
            effects={[
              ...refunds,
              { Icon: BanknoteX, text: t("calendar.credit.share", { amount: formatMoney(share, language) }) },
              { Icon: LockOpen, text: t("calendar.credit.final") },
            ]}
          />
          <SubmitButton>
            {t("calendar.credit.confirm", { amount: formatMoney(credit, language) })}
          </SubmitButton>
        </UntilDone>
      </ActionForm>
      {affected.count > 0 && (
        <section id="others" className="space-y-3">
          <h2 className="font-bold">{t("calendar.credit.others")}</h2>
          <BookingList bookings={affected.bookings} />
          <Pager page={affected.page} pages={affected.pages} path={path} query={query} anchor="others" />
        </section>
      )}
      <ButtonLink href={calendar} prefetch={false} variant="secondary" className="w-full">
        {t("ownerBookings.toCalendar")}
      </ButtonLink>
    </Page>
  );
}

export default withNotFound(ClosePage);
