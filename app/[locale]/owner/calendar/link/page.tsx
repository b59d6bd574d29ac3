import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { getLocale, getTranslations } from "next-intl/server";
import { LinkCalendarForm } from "@/components/owner/calendar/link-calendar-form";
import { ButtonLink } from "@/components/ui/button";
import { Page, PageHeading } from "@/components/ui/page";
import { appContext } from "@/lib/app-context";
import { pagePath } from "@/lib/core/links";
import { viewCalendarForm } from "@/lib/owners/linked-calendars/view-calendars";
import { readQuery, type SearchParams } from "@/lib/web/page-query";
import { requireUser } from "@/lib/web/session";
import { withNotFound } from "@/lib/web/with-not-found";
import { previewCalendarAction } from "./actions";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("linkedCalendars"))("link") };
}

async function LinkCalendarPage({ searchParams }: { searchParams: SearchParams }) {
  const [t, language, { calendar: calendar_id, spot }] = await Promise.all([
    getTranslations("linkedCalendars"),
    getLocale(),
    readQuery(searchParams),
  ]);
  const actor = await requireUser(
    pagePath(undefined, "/owner/calendar/link", { calendar: calendar_id, spot }),
  );
  const view = await viewCalendarForm(appContext(), { actor, calendar_id, spot_id: spot });
  const back = pagePath(language, "/owner/calendar", { spot });
  if (view.choices.length === 0) redirect(back);

  return (
    <Page width="narrow">
      <PageHeading title={t(view.calendar ? "form.changeTitle" : "link")} description={t("form.intro")} />
      <LinkCalendarForm action={previewCalendarAction} {...view} />
      <ButtonLink href={back} prefetch={false} variant="secondary" className="w-full">
        {t("back")}
      </ButtonLink>
    </Page>
  );
}

export default withNotFound(LinkCalendarPage);
