import { useTranslations } from "next-intl";
import { TextArea, TextField } from "@/components/ui/fields";
import { terms } from "@/lib/core/terms";
import type { StepValues } from "@/lib/owners/listing/steps";

export function AccessFields({ answers }: { answers: StepValues }) {
  const t = useTranslations("listing");
  return (
    <>
      <TextArea
        name="directions"
        label={t("fields.directions")}
        hint={t("hints.directions")}
        defaultValue={answers.directions ?? ""}
      />
      <TextField
        name="access_code"
        label={t("fields.access_code")}
        hint={t("hints.access_code", { hours: terms.codeHoursBeforeStart, grace: terms.graceHoursAfterEnd })}
        defaultValue={answers.access_code ?? ""}
        autoComplete="off"
        autoCapitalize="none"
        spellCheck={false}
      />
    </>
  );
}
