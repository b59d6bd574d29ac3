"use server";

import { refresh } from "next/cache";
import { redirect } from "next/navigation";
import { decideDraft } from "@/lib/admin/drafts/decide-draft";
import { draftPath } from "@/lib/admin/drafts/draft";
import { appContext } from "@/lib/context/app-context";
import type { FormState } from "@/lib/core/form-state";
import { pagePath } from "@/lib/core/links";
import { isRefusal } from "@/lib/core/refusal";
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
      if (isRefusal(error, "invalid_input")) refresh();
      throw error;
    }
  });
}
