"use server";

import { refresh } from "next/cache";
import { getTranslations } from "next-intl/server";
import { appContext } from "@/lib/app-context";
import type { FormState } from "@/lib/core/form-state";
import { standardVatPercent } from "@/lib/core/vat";
import { setLandRegisterNumber } from "@/lib/owners/tax/land-register";
import { setTaxDetails } from "@/lib/owners/tax/set-tax-details";
import { isBusiness } from "@/lib/tax/profile";
import { currentActor } from "@/lib/web/session";
import { submitForm } from "@/lib/web/submit-form";

export async function setTaxDetailsAction(_: FormState, form: FormData) {
  return submitForm(form, async (values) => {
    const { status, isReleased } = await setTaxDetails(appContext(), {
      ...values,
      actor: await currentActor(),
    });
    refresh();
    const t = await getTranslations("tax.saved");
    const saved = isBusiness(status)
      ? `${t("invoices")} ${t(status, { percent: standardVatPercent })}`
      : t("receipts");
    return isReleased ? `${saved} ${t("released")}` : saved;
  });
}

export async function setLandRegisterAction(_: FormState, form: FormData) {
  return submitForm(form, async (values) => {
    const count = await setLandRegisterNumber(appContext(), { ...values, actor: await currentActor() });
    refresh();
    return (await getTranslations("tax.landRegister"))("saved", { count });
  });
}
