"use server";

import { refresh } from "next/cache";
import { RedirectType, redirect } from "next/navigation";
import { appContext } from "@/lib/app-context";
import type { FormState } from "@/lib/core/form-state";
import { uploadPath } from "@/lib/owners/listing/steps";
import { confirmUpload } from "@/lib/owners/spreadsheet/upload-listings";
import { currentActor } from "@/lib/web/session";
import { submitForm } from "@/lib/web/submit-form";

export async function confirmUploadAction(_: FormState, form: FormData) {
  return submitForm(form, async (values, language) => {
    // A refusal may come with a new preview, and the browser's Back must not offer to save it again.
    refresh();
    await confirmUpload(appContext(), { ...values, language, actor: await currentActor() });
    redirect(uploadPath(language, String(values.id), { page: "1" }), RedirectType.replace);
  });
}
