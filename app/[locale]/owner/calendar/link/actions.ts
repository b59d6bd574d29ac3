"use server";

import { refresh } from "next/cache";
import { redirect } from "next/navigation";
import { getTranslations } from "next-intl/server";
import { appContext } from "@/lib/app-context";
import type { FormState } from "@/lib/core/form-state";
import { pagePath } from "@/lib/core/links";
import { previewCalendar, removeCalendar, saveCalendar } from "@/lib/owners/linked-calendars/link-calendar";
import { setHolidays } from "@/lib/owners/linked-calendars/public-holidays";
import { reopenCalendarDays, syncNow } from "@/lib/owners/linked-calendars/sync-calendar";
import { currentActor } from "@/lib/web/session";
import { submitForm } from "@/lib/web/submit-form";

export async function previewCalendarAction(_: FormState, form: FormData): Promise<FormState> {
  return submitForm(form, async (values, language) => {
    const id = await previewCalendar(appContext(), { ...values, actor: await currentActor() });
    redirect(pagePath(language, `/owner/calendar/link/${id}`));
  });
}

export async function saveCalendarAction(_: FormState, form: FormData): Promise<FormState> {
  return submitForm(form, async (values, language) => {
    await saveCalendar(appContext(), { ...values, actor: await currentActor() });
    redirect(`${pagePath(language, "/owner/calendar")}#linked`);
  });
}

const changes = { synced: syncNow, reopened: reopenCalendarDays, removed: removeCalendar };

/** The button that was pressed is named for its outcome, and holds the calendar's id. */
export async function changeCalendarAction(_: FormState, form: FormData): Promise<FormState> {
  return submitForm(form, async (values) => {
    const outcome = (["removed", "reopened"] as const).find((name) => values[name]) ?? "synced";
    const choice = { actor: await currentActor(), calendar_id: values[outcome] };
    // A sync that fails changes what the page says, too.
    await changes[outcome](appContext(), choice).finally(refresh);
    return (await getTranslations("linkedCalendars"))(outcome);
  });
}

export async function setHolidaysAction(_: FormState, form: FormData): Promise<FormState> {
  return submitForm(form, async (values) => {
    const isClosed = await setHolidays(appContext(), { ...values, actor: await currentActor() });
    refresh();
    return (await getTranslations("holidays"))(isClosed ? "closed" : "reopened");
  });
}
