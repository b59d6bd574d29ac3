import { useTranslations } from "next-intl";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { TextField } from "@/components/ui/fields";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { SubmitButton } from "@/components/ui/submit-button";

export function EmailForm({ action, next }: { action: FormAction; next?: string }) {
  const t = useTranslations("signIn");
  return (
    <ActionForm action={action}>
      <HiddenFields values={{ next }} />
      <TextField name="email" type="email" label={t("email")} autoComplete="email" required />
      <SubmitButton size="large">{t("request")}</SubmitButton>
    </ActionForm>
  );
}
