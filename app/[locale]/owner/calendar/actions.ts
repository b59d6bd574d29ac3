"use server";

import { refresh } from "next/cache";
import { redirect } from "next/navigation";
import { getTranslations } from "next-intl/server";
import { appContext } from "@/lib/app-context";
import type { FormState, FormValues } from "@/lib/core/form-state";
import { formatStay } from "@/lib/core/format-stay";
import type { Language } from "@/lib/core/language";
import { pagePath } from "@/lib/core/links";
import { removeFeedLink, renewFeedLink } from "@/lib/owners/calendar/calendar-feed";
import { closeSpots, reopenSpots } from "@/lib/owners/calendar/closed-days";
import { setNotice } from "@/lib/owners/calendar/set-notice";
import { currentActor } from "@/lib/web/session";
import { submitForm } from "@/lib/web/submit-form";

/** Says what it did, unless bookings are in the way: then she goes to decide about them. */
async function closeOrReopen(values: FormValues, language: Language): Promise<string> {
  const t = await getTranslations("calendar.period");
  const input = { ...values, actor: await currentActor() };
  if (values.intent === "reopen") {
    const period = formatStay(await reopenSpots(appContext(), input), language);
    refresh();
    return t("reopened", { period });
  }
  const { closure, affected } = await closeSpots(appContext(), input);
  refresh();
  if (affected.length === 0) return t("closed", { period: formatStay(closure, language) });
  const spot = typeof values.spot_id === "string" ? values.spot_id : undefined;
  redirect(pagePath(language, "/owner/bookings", { closed: closure.from, spot }));
}

export async function setPeriodAction(_: FormState, form: FormData): Promise<FormState> {
  return submitForm(form, async (values, language) => void (await closeOrReopen(values, language)));
}

export async function changePeriodAction(_: FormState, form: FormData): Promise<FormState> {
  return submitForm(form, closeOrReopen);
}

export async function setNoticeAction(_: FormState, form: FormData): Promise<FormState> {
  return submitForm(form, async (values) => {
    await setNotice(appContext(), { ...values, actor: await currentActor() });
    refresh();
    return (await getTranslations("calendar.notice"))("saved");
  });
}

export async function changeFeedAction(_: FormState, form: FormData): Promise<FormState> {
  return submitForm(form, async ({ intent }, language) => {
    const change = intent === "remove" ? removeFeedLink : renewFeedLink;
    await change(appContext(), { actor: await currentActor(), language });
    refresh();
    return intent && (await getTranslations("calendar.feed"))("oldLinkStopped");
  });
}
