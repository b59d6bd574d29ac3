"use server";

import { redirect } from "next/navigation";
import { appContext } from "@/lib/app-context";
import type { FormState } from "@/lib/core/form-state";
import { openPayoutDashboard, startOnboarding } from "@/lib/payouts/onboarding";
import { currentActor } from "@/lib/web/session";
import { submitForm } from "@/lib/web/submit-form";

export async function startOnboardingAction(_: FormState, form: FormData): Promise<FormState> {
  return submitForm(form, async (_, language) =>
    redirect(await startOnboarding(appContext(), { actor: await currentActor(), language })),
  );
}

export async function openDashboardAction(_: FormState, form: FormData): Promise<FormState> {
  return submitForm(form, async () =>
    redirect(await openPayoutDashboard(appContext(), { actor: await currentActor() })),
  );
}
