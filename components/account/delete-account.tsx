import { useLocale, useTranslations } from "next-intl";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { TextField } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import { SubmitButton } from "@/components/ui/submit-button";
import type { Blocker } from "@/lib/accounts/deletion-blockers";
import { formatMoney } from "@/lib/core/money";

export function DeleteAccount({ blockers, action }: { blockers: Blocker[]; action: FormAction }) {
  const t = useTranslations("account.delete");
  const language = useLocale();
  return (
    <Section title={t("title")}>
      <p className="text-muted">{t("text")}</p>
      {blockers.length > 0 ? (
        <Notice tone="warning" title={t("notYet")}>
          <ul className="list-disc space-y-1 pl-4">
            {blockers.map(({ kind, count }) => (
              <li key={kind}>{t(`blockers.${kind}`, { count, amount: formatMoney(count, language) })}</li>
            ))}
          </ul>
        </Notice>
      ) : (
        <ActionForm action={action} className="grid gap-3">
          <TextField name="email" type="email" label={t("confirm")} autoComplete="off" required />
          <SubmitButton variant="danger" className="justify-self-start">
            {t("button")}
          </SubmitButton>
        </ActionForm>
      )}
    </Section>
  );
}
