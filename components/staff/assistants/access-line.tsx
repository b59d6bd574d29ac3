import { useTranslations } from "next-intl";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Badge } from "@/components/ui/badge";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { SubmitButton } from "@/components/ui/submit-button";
import type { Role } from "@/lib/core/actor";
import { Moment } from "../moment";

interface AccessLineProps {
  name: string;
  scope: Role;
  detail: string;
  activeAt: Date | null;
  expiresAt: Date;
  /** Ends this access, when it is sent `values`. */
  end: FormAction;
  values: Record<string, string>;
}

/** A connected assistant or a personal token. */
export function AccessLine({ name, scope, detail, activeAt, expiresAt, end, values }: AccessLineProps) {
  const t = useTranslations("staffAssistants");
  return (
    <li className="flex flex-wrap items-center gap-x-6 gap-y-3">
      <div className="min-w-0 flex-1 basis-56 space-y-1 text-sm text-muted wrap-anywhere">
        <p className="flex flex-wrap items-center gap-2 text-base font-bold text-ink">
          <bdi>{name}</bdi>
          <Badge>{t(`scopes.${scope}`)}</Badge>
        </p>
        <p className="font-mono">{detail}</p>
        <p>
          {activeAt ? (
            <>
              {t("active")} <Moment at={activeAt} />
            </>
          ) : (
            t("neverUsed")
          )}
        </p>
        <p>
          {t("expires")} <Moment at={expiresAt} />
        </p>
      </div>
      <ActionForm action={end}>
        <HiddenFields values={values} />
        <SubmitButton variant="danger" size="small">
          {t("disconnect")}
          <span className="sr-only">{name}</span>
        </SubmitButton>
      </ActionForm>
    </li>
  );
}
