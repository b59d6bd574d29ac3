import { Pause } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Checkbox } from "@/components/ui/fields";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { SubmitButton } from "@/components/ui/submit-button";
import { spotPath } from "@/lib/core/links";
import type { SpotStatus } from "@/lib/core/spot";
import { SpotLinks } from "../spot-links";
import { StatusBadge } from "../status-badge";

interface StatusPanelProps {
  spot: { id: string; name: string };
  status: SpotStatus;
  publish: FormAction;
  pause: FormAction;
}

export function StatusPanel({ spot, status, publish, pause }: StatusPanelProps) {
  const t = useTranslations("listing.panel");
  const language = useLocale();
  return (
    <Card className="space-y-4 shadow-card">
      <div className="flex items-start justify-between gap-3">
        <h2 className="min-w-0 text-lg/snug font-bold">{spot.name}</h2>
        <StatusBadge status={status} />
      </div>
      <p role="status" className="text-muted">
        {t(status)}
      </p>
      {status !== "suspended" && (
        <ActionForm action={status === "published" ? pause : publish} className="grid gap-3">
          <HiddenFields values={{ id: spot.id }} />
          {status === "draft" && <Checkbox name="declaration" label={t("declaration")} required />}
          {status === "published" ? (
            <>
              <ButtonLink href={spotPath(language, spot)} prefetch={false} variant="secondary">
                {t("view")}
              </ButtonLink>
              <SubmitButton variant="secondary" icon={<Pause />}>
                {t("pause")}
              </SubmitButton>
            </>
          ) : (
            <SubmitButton size="large">{t(status === "draft" ? "publish" : "resume")}</SubmitButton>
          )}
        </ActionForm>
      )}
      {status !== "draft" && <SpotLinks id={spot.id} />}
    </Card>
  );
}
