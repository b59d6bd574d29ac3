"use server";

import { refresh } from "next/cache";
import { redirect } from "next/navigation";
import { appContext } from "@/lib/app-context";
import { isAppError } from "@/lib/core/app-error";
import type { FormState } from "@/lib/core/form-state";
import { pagePath } from "@/lib/core/links";
import { decideDraft } from "@/lib/staff/drafts/decide-draft";
import { draftPath } from "@/lib/staff/drafts/draft";
import { currentActor } from "@/lib/web/session";
import { submitForm } from "@/lib/web/submit-form";

export async function decideDraftAction(_: FormState, form: FormData) {
  return submitForm(form, async (values, language) => {
    try {
      const { isRepeat } = await decideDraft(appContext(), { ...values, actor: await currentActor() });
      if (isRepeat) redirect(pagePath(language, draftPath(String(values.draft_id)), { already: 1 }));
      refresh();
    } catch (error) {
      // What she saw is out of date, so the page shows the effect as it is now.
      if (isAppError(error, "invalid_input")) refresh();
      throw error;
    }
  });
}
