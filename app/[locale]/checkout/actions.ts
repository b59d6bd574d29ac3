"use server";

import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { appContext } from "@/lib/app-context";
import { startCheckout } from "@/lib/bookings/checkout/start-checkout";
import { isSecret } from "@/lib/bookings/find-booking";
import type { FormState } from "@/lib/core/form-state";
import { randomSecret } from "@/lib/platform/ids-and-secrets";
import {
  keepBrowserId,
  keepCheckoutToken,
  keepTypedDetails,
  readBrowserId,
} from "@/lib/web/checkout-cookies";
import { clientAddress } from "@/lib/web/client-address";
import { companyIn, forgetCompany, leaveCompanyOff, rememberCompany } from "@/lib/web/remembered-company";
import { submitForm } from "@/lib/web/submit-form";

export async function checkOut(_: FormState, form: FormData): Promise<FormState> {
  return submitForm(form, async (values, language) => {
    const browserId = [await readBrowserId(), values.newBrowserId].find(isSecret) ?? randomSecret();
    // Setting a cookie also renders the page anew, so an error comes with today's price and availability.
    await keepBrowserId(browserId);
    await keepTypedDetails(values);
    const company = values.for_company ? companyIn(values) : undefined;
    await (company ? rememberCompany(company) : leaveCompanyOff(String(values.spot_id)));
    const address = clientAddress(await headers());
    const checkout = await startCheckout(
      appContext(),
      { ...values, company, language },
      { address, browserId },
    );
    await keepCheckoutToken(checkout.token);
    redirect(checkout.checkout_url);
  });
}

export async function forgetMyCompany(_: FormState, form: FormData): Promise<FormState> {
  return submitForm(form, forgetCompany);
}
