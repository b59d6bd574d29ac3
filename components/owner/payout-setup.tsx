import { Hourglass, Landmark } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { buttonClasses } from "@/components/ui/button";
import { SubmitButton } from "@/components/ui/submit-button";
import { pagePath } from "@/lib/core/links";
import type { AccountState } from "@/lib/payouts/payout-account";

interface PayoutSetupProps {
  state: Exclude<AccountState, "ready">;
  start: FormAction;
}

export function PayoutSetup({ state, start }: PayoutSetupProps) {
  const t = useTranslations(`earnings.setup.${state}`);
  const language = useLocale();
  const Icon = state === "verifying" ? Hourglass : Landmark;
  return (
    <section className="flex flex-col gap-4 rounded-2xl bg-accent-soft p-5 sm:flex-row sm:p-6">
      <span className="grid size-12 shrink-0 place-items-center rounded-full bg-surface text-accent">
        <Icon className="size-6" />
      </span>
      <div className="min-w-0 flex-1">
        <h2 className="text-xl font-bold tracking-tight">{t("title")}</h2>
        <p className="mt-1 mb-4 max-w-2xl text-pretty">{t("text")}</p>
        {state === "verifying" ? (
          <a
            href={pagePath(language, "/owner/earnings/return")}
            className={buttonClasses({ variant: "secondary" })}
          >
            {t("button")}
          </a>
        ) : (
          <ActionForm action={start} className="grid gap-3">
            <SubmitButton className="sm:justify-self-start">{t("button")}</SubmitButton>
          </ActionForm>
        )}
      </div>
    </section>
  );
}
