import { useLocale, useTranslations } from "next-intl";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { TextField } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import { SubmitButton } from "@/components/ui/submit-button";
import type { Blocker } from "@/lib/accounts/deletion-blockers";
import { formatInstant } from "@/lib/core/format-stay";
import { type Cents, formatMoney } from "@/lib/core/money";

interface DeleteAccountProps {
  blockers: Blocker[];
  lastPayout: Cents;
  action: FormAction;
}

export function DeleteAccount({ blockers, lastPayout, action }: DeleteAccountProps) {
  const t = useTranslations("account.delete");
  const language = useLocale();
  return (
    <Section title={t("title")}>
      <p className="text-muted">{t("text")}</p>
      {blockers.length > 0 ? (
        <Notice tone="warning" title={t("notYet")}>
          <ul className="list-disc space-y-1 pl-4">
            {blockers.map(({ kind, count, until }) => (
              <li key={kind}>
                {t(`blockers.${kind}`, {
                  count,
                  amount: formatMoney(count, language),
                  until: until ? formatInstant(until, language) : "",
                })}
              </li>
            ))}
          </ul>
        </Notice>
      ) : (
        <ActionForm action={action} className="grid gap-3">
          {lastPayout > 0 && (
            <Notice>{t("lastPayout", { amount: formatMoney(lastPayout, language) })}</Notice>
          )}
          <TextField name="email" type="email" label={t("confirm")} autoComplete="off" required />
          <SubmitButton variant="danger" className="justify-self-start">
            {t("button")}
          </SubmitButton>
        </ActionForm>
      )}
    </Section>
  );
}
