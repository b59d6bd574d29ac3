"use server";

import { headers } from "next/headers";
import { appContext } from "@/lib/app-context";
import { findMyBookings } from "@/lib/bookings/mail/find-my-bookings";
import type { FormState } from "@/lib/core/form-state";
import { translator } from "@/lib/platform/translator";
import { clientAddress } from "@/lib/web/client-address";
import { submitForm } from "@/lib/web/submit-form";

export async function mailLinks(_: FormState, form: FormData): Promise<FormState> {
  return submitForm(form, async ({ email }, language) => {
    await findMyBookings(appContext(), { email, language }, { address: clientAddress(await headers()) });
    return translator(language)("pass.find.sent");
  });
}
