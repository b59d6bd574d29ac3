"use server";

import { refresh } from "next/cache";
import { redirect } from "next/navigation";
import type { ConfirmState } from "@/components/staff/confirm-step";
import { appContext } from "@/lib/app-context";
import type { FormState } from "@/lib/core/form-state";
import { pagePath } from "@/lib/core/links";
import { staffActionNamed } from "@/lib/staff/actions";
import { currentActor } from "@/lib/web/session";
import { subjectPath } from "@/lib/web/staff-area";
import { submitForm } from "@/lib/web/submit-form";
import { showPreview } from "./show-preview";

/** Shows the effect of a staff action, or with that effect's `confirmation` carries it out. */
export async function previewOrPerformAction(_: FormState, form: FormData): Promise<ConfirmState> {
  let previewed: ConfirmState | undefined;
  const refused = await submitForm(form, async (values, language) => {
    const action = staffActionNamed(values.staff_action);
    if (!values.confirmation) {
      previewed = { values, preview: await showPreview(action, values, language) };
      return;
    }
    const { requestId, isRepeat } = await action.perform(appContext(), {
      ...values,
      actor: await currentActor(),
    });
    // The layout counts what waits.
    refresh();
    redirect(
      pagePath(language, subjectPath(action.role, values), { [isRepeat ? "already" : "done"]: requestId }),
    );
  });
  return previewed ?? refused;
}
