import { useTranslations } from "next-intl";
import { useState } from "react";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Checkbox } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { SubmitButton } from "@/components/ui/submit-button";
import type { ImportReport } from "@/lib/owners/spreadsheet/import-report";

interface ConfirmImportProps {
  report: ImportReport;
  onConfirm: (choices: Record<string, string>) => Promise<void>;
}

export function ConfirmImport({ report: { counts, hidden }, onConfirm }: ConfirmImportProps) {
  const t = useTranslations("spreadsheet.confirm");
  const [publish, setPublish] = useState(false);
  const publishable = hidden.draft + hidden.paused;
  if (counts.created + counts.changed + publishable === 0)
    return <Notice>{t(counts.unchanged > 0 ? "nothing" : "noRows")}</Notice>;

  const confirm: FormAction = async (_, form) => {
    const declaration = form.has("declaration");
    await onConfirm({ publish: String(publish), declaration: String(declaration) });
    // The form outlives only a failure, after which her choices must stay.
    return { values: { declaration: declaration ? "on" : undefined } };
  };

  return (
    <ActionForm action={confirm} className="grid gap-3">
      {publishable > 0 && (
        <Checkbox
          name="publish"
          label={t("publish", { count: publishable })}
          hint={t(hidden.paused > 0 ? "alsoPaused" : "otherwiseDraft")}
          checked={publish}
          onChange={(event) => setPublish(event.target.checked)}
        />
      )}
      {publish && <Checkbox name="declaration" label={t("declaration")} required />}
      <SubmitButton size="large" className="mt-1 sm:justify-self-start">
        {t(publish ? "saveAndPublish" : "save")}
      </SubmitButton>
    </ActionForm>
  );
}
