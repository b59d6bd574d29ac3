"use server";

import { refresh } from "next/cache";
import { RedirectType, redirect } from "next/navigation";
import { getTranslations } from "next-intl/server";
import { appContext } from "@/lib/app-context";
import { reportCannotPark } from "@/lib/bookings/cases/report-cannot-park";
import { cancelBooking } from "@/lib/bookings/changes/cancel-booking";
import { changePlate } from "@/lib/bookings/changes/change-plate";
import { dropChange } from "@/lib/bookings/changes/change-stay";
import { dropDay } from "@/lib/bookings/changes/drop-days";
import { extendBooking } from "@/lib/bookings/changes/extend-booking";
import { moveBooking } from "@/lib/bookings/changes/move-booking";
import { acceptPrice } from "@/lib/bookings/monthly/change-price";
import { payMonth } from "@/lib/bookings/monthly/pay-month";
import { stopMonthly } from "@/lib/bookings/monthly/stop-monthly";
import { rateStay } from "@/lib/bookings/pass/rate-stay";
import { revealAccessCode } from "@/lib/bookings/pass/reveal-access-code";
import type { FormState, FormValues } from "@/lib/core/form-state";
import type { Language } from "@/lib/core/language";
import { extendPath, invoicesPath, passPath } from "@/lib/core/links";
import { setCompany } from "@/lib/invoices/invoice-booking";
import { companyIn, rememberCompany } from "@/lib/web/remembered-company";
import { submitForm } from "@/lib/web/submit-form";

type PassInput = FormValues & { pass: string; language: Language };

/** Renders the page anew whatever the outcome: an error often means that what it showed has changed. */
function submit(
  form: FormData,
  work: (input: PassInput, path: string) => Promise<unknown>,
): Promise<FormState> {
  return submitForm(form, (values, language) => {
    const pass = String(values.pass);
    refresh();
    return work({ ...values, pass, language }, passPath(language, pass));
  });
}

export async function showCode(_: FormState, form: FormData) {
  return submit(form, async (input) => {
    await revealAccessCode(appContext(), input);
  });
}

export async function cancel(_: FormState, form: FormData) {
  return submit(form, async (input, path) => {
    await cancelBooking(appContext(), input);
    redirect(path);
  });
}

/** Only the pay button sends an amount. Without JavaScript the fields may since have left the end that was priced. */
export async function extend(_: FormState, form: FormData) {
  return submit(form, async (input, path) => {
    const { pass, language, to = "", end_time = "", expected_total, priced } = input;
    const chosen = { to: String(to), end_time: String(end_time) };
    if (expected_total && priced === extendPath(language, pass, chosen)) return goToPay(input, path);
    redirect(extendPath(language, pass, chosen, { repriced: expected_total && 1 }), RedirectType.replace);
  });
}

export async function payExtension(_: FormState, form: FormData) {
  return submit(form, goToPay);
}

async function goToPay(input: PassInput, path: string): Promise<never> {
  const extension = await extendBooking(appContext(), { ...input, expected_total: input.expected_total });
  redirect(extension.state === "to_pay" ? extension.checkoutUrl : `${path}?done=extended`);
}

export async function move(_: FormState, form: FormData) {
  return submit(form, async (input, path) => {
    const answer = await moveBooking(appContext(), input);
    redirect("checkout_url" in answer ? answer.checkout_url : `${path}?done=moved`);
  });
}

export async function drop(_: FormState, form: FormData) {
  return submit(form, async (input, path) => {
    redirect(`${path}?done=${await dropChange(appContext(), input)}`);
  });
}

export async function dropDays(_: FormState, form: FormData) {
  return submit(form, async ({ pass, day, expected_refund }, path) => {
    const { state } = await dropDay(appContext(), { pass, day, expected_refund });
    redirect(state === "dropped" ? `${path}?done=days` : path);
  });
}

export async function stop(_: FormState, form: FormData) {
  return submit(form, async (input, path) => {
    await stopMonthly(appContext(), input);
    // Under the same address, the page would stay scrolled past what it says about her last day.
    redirect(`${path}?done=stopped`);
  });
}

export async function payUnpaidMonth(_: FormState, form: FormData) {
  return submit(form, async (input) => redirect(await payMonth(appContext(), input)));
}

export async function acceptNewPrice(_: FormState, form: FormData) {
  return submit(form, (input) => acceptPrice(appContext(), input));
}

export async function savePlate(_: FormState, form: FormData) {
  return submit(form, async ({ pass, plate }, path) => {
    const { changed } = await changePlate(appContext(), { pass, plate });
    redirect(changed ? `${path}?done=plate` : path);
  });
}

export async function saveCompany(_: FormState, form: FormData) {
  return submit(form, async ({ pass, only_future, ...values }) => {
    const company = companyIn(values);
    await setCompany(appContext(), { pass, company, only_future });
    await rememberCompany(company);
    return (await getTranslations("pass.invoices"))("saved");
  });
}

export async function removeCompany(_: FormState, form: FormData) {
  return submit(form, async ({ pass, language }) => {
    await setCompany(appContext(), { pass, company: null });
    redirect(invoicesPath(language, pass, { done: "removed" }));
  });
}

export async function report(_: FormState, form: FormData) {
  return submit(form, async (input, path) => {
    await reportCannotPark(appContext(), input);
    // Under the same address, the page would stay scrolled past what it says about her money.
    redirect(`${path}/cannot-park?done=reported`);
  });
}

export async function rate(_: FormState, form: FormData) {
  return submit(form, (input) => rateStay(appContext(), input));
}
