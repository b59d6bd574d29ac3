"use server";

import { refresh } from "next/cache";
import { redirect } from "next/navigation";
import { getTranslations } from "next-intl/server";
import { appContext } from "@/lib/app-context";
import { isAppError } from "@/lib/core/app-error";
import type { FormState, FormValues } from "@/lib/core/form-state";
import { formatStay } from "@/lib/core/format-stay";
import type { Language } from "@/lib/core/language";
import { pagePath } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
import { removeFeedLink, renewFeedLink } from "@/lib/owners/calendar/calendar-feed";
import { closeSpots, isAnyClosed, reopenSpots, sumCredits } from "@/lib/owners/calendar/closed-days";
import { removeDatePrice, setDatePrice } from "@/lib/owners/calendar/set-date-price";
import { setNotice } from "@/lib/owners/calendar/set-notice";
import { currentActor } from "@/lib/web/session";
import { submitForm } from "@/lib/web/submit-form";

/** Says what it did, unless she first has to see what it costs, or has to decide about bookings in the way. */
async function closeOrReopen(values: FormValues, language: Language): Promise<string> {
  const t = await getTranslations("calendar.period");
  const input = { ...values, actor: await currentActor() };
  if (values.intent === "reopen") {
    const reopened = await reopenSpots(appContext(), input);
    refresh();
    const isPartly = await isAnyClosed(appContext(), input, reopened);
    return t(isPartly ? "partlyReopened" : "reopened", { period: formatStay(reopened, language) });
  }
  const { closure, credits, affected } = await closeSpots(appContext(), {
    expected_credit: "0",
    ...input,
  }).catch((error) => {
    if (!isAppError(error, "price_changed")) throw error;
    // On the page that shows the amount, she reads that it has changed.
    refresh();
    if (values.expected_credit) throw error;
    redirect(closingPath(language, values));
  });
  refresh();
  const period = formatStay(closure, language);
  if (credits.length > 0) {
    const { credit, share } = sumCredits(credits);
    return t("credited", {
      period,
      count: credits.length,
      amount: formatMoney(credit, language),
      share: formatMoney(share, language),
    });
  }
  if (affected.count === 0) return t("closed", { period });
  const spot = typeof values.spot_id === "string" ? values.spot_id : undefined;
  redirect(pagePath(language, "/owner/bookings", { closed: closure.from, spot }));
}

function closingPath(language: Language, { spot_id, from, to, start_time, end_time }: FormValues): string {
  const fields = Object.entries({ spots: spot_id, from, to, start_time, end_time });
  return pagePath(
    language,
    "/owner/calendar/close",
    Object.fromEntries(fields.map(([name, value]) => [name, value?.toString()])),
  );
}

export async function setPeriodAction(_: FormState, form: FormData): Promise<FormState> {
  return submitForm(form, async (values, language) => void (await closeOrReopen(values, language)));
}

export async function changePeriodAction(_: FormState, form: FormData): Promise<FormState> {
  return submitForm(form, closeOrReopen);
}

export async function changePriceAction(_: FormState, form: FormData): Promise<FormState> {
  return submitForm(form, async (values, language) => {
    const t = await getTranslations("calendar.price");
    const input = { ...values, actor: await currentActor() };
    if (values.intent === "remove") {
      const days = await removeDatePrice(appContext(), input);
      refresh();
      return t("removed", { period: formatStay(days, language) });
    }
    const { days, price } = await setDatePrice(appContext(), input);
    refresh();
    return t("saved", { period: formatStay(days, language), amount: formatMoney(price, language) });
  });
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
