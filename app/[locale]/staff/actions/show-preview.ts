import type { ShownPreview } from "@/components/staff/confirm-step";
import { appContext } from "@/lib/app-context";
import type { FormValues } from "@/lib/core/form-state";
import type { Language } from "@/lib/core/language";
import type { StaffAction } from "@/lib/staff/define-action";
import { describeEffects } from "@/lib/staff/wording";
import { currentActor } from "@/lib/web/session";

export async function showPreview(
  action: StaffAction,
  values: FormValues,
  language: Language,
): Promise<ShownPreview> {
  const { effects, confirmation } = await action.preview(appContext(), {
    ...values,
    actor: await currentActor(),
  });
  return { effects: describeEffects(effects, language), confirmation };
}
