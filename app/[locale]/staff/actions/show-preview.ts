import type { ShownPreview } from "@/components/admin/confirm-step";
import type { StaffAction } from "@/lib/admin/define-action";
import { describeEffects } from "@/lib/admin/effect";
import { appContext } from "@/lib/context/app-context";
import type { FormValues } from "@/lib/core/form-state";
import type { Language } from "@/lib/core/language";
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
