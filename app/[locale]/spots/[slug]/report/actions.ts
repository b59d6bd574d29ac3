"use server";

import { headers } from "next/headers";
import { getTranslations } from "next-intl/server";
import { appContext } from "@/lib/app-context";
import type { FormState } from "@/lib/core/form-state";
import { reportListing } from "@/lib/listings/checks/report-listing";
import { clientAddress } from "@/lib/web/client-address";
import { submitForm } from "@/lib/web/submit-form";

export async function reportListingAction(_: FormState, form: FormData): Promise<FormState> {
  return submitForm(form, async (values, language) => {
    await reportListing(appContext(), { ...values, language }, { address: clientAddress(await headers()) });
    return (await getTranslations("listingReport"))("sent");
  });
}
