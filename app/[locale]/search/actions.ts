"use server";

import { redirect } from "next/navigation";
import { safeReturnPath } from "@/lib/auth/request-sign-in";
import type { FormState } from "@/lib/core/form-state";
import { pagePath } from "@/lib/core/links";
import { presetNames, vehiclePresets } from "@/lib/core/vehicle";
import { withVehicle } from "@/lib/core/vehicle-query";
import { parseVehicle, rememberVehicle } from "@/lib/web/remembered-vehicle";
import { submitForm } from "@/lib/web/submit-form";

/** Remembers a kind of vehicle or its sizes, and shows `page` again for it. With neither, it forgets hers. */
export async function setVehicle(_: FormState, form: FormData): Promise<FormState> {
  return submitForm(form, async (values, language) => {
    const preset = presetNames.find((name) => name === values.preset);
    const vehicle = preset ? vehiclePresets[preset] : parseVehicle(values);
    await rememberVehicle(vehicle);
    const [path = "", query] = (safeReturnPath(values.page) ?? pagePath(language, "")).split("?");
    redirect(pagePath(undefined, path, withVehicle(Object.fromEntries(new URLSearchParams(query)), vehicle)));
  });
}
