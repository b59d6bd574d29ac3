import { Eye, KeyRound } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { SubmitButton } from "@/components/ui/submit-button";
import type { PassView } from "@/lib/bookings/pass/view-pass";
import { formatInstant } from "@/lib/core/format-stay";

export function AccessCode({ pass, view, action }: { pass: string; view: PassView; action: FormAction }) {
  const t = useTranslations("pass.code");
  const language = useLocale();
  const { accessCode } = view;
  if (accessCode.state === "none") return null;

  return (
    <section data-access-code aria-live="polite" className="space-y-2 rounded-2xl bg-accent-soft p-4">
      <h3 className="flex items-center gap-2 font-bold text-accent-strong">
        <KeyRound className="size-5" />
        {t("title")}
      </h3>
      {accessCode.state === "later" && (
        <p>{t("later", { from: formatInstant(accessCode.from, language) })}</p>
      )}
      {accessCode.state === "ready" && (
        <>
          <p className="text-[0.9375rem]">
            {t(view.cancellation?.free ? "endsFreeCancellation" : "showEarly")}
          </p>
          <ActionForm action={action} data-online-only className="grid gap-3 pt-1">
            <HiddenFields values={{ pass }} />
            <SubmitButton variant="secondary" icon={<Eye />}>
              {t("show")}
            </SubmitButton>
          </ActionForm>
        </>
      )}
      {accessCode.state === "shown" && (
        <p
          translate="no"
          className={`font-extrabold ${accessCode.code.length > 10 ? "text-2xl" : "text-4xl tracking-widest"}`}
        >
          {accessCode.code}
        </p>
      )}
    </section>
  );
}
