import { Bot, Eye, FilePen, ShieldCheck } from "lucide-react";
import { useTranslations } from "next-intl";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { Notice } from "@/components/ui/notice";
import { SubmitButton } from "@/components/ui/submit-button";
import type { Role } from "@/lib/core/actor";
import { Moment } from "./moment";

interface ConsentTermsProps {
  role: Role;
  clientName: string | null;
  redirectUri: string;
  email: string;
}

const terms = [
  ["reads", Eye],
  ["drafts", FilePen],
  ["never", ShieldCheck],
] as const;

export function ConsentTerms({ role, clientName, redirectUri, email }: ConsentTermsProps) {
  const t = useTranslations("consent");
  const assistants = useTranslations("staffAssistants");
  return (
    <>
      <Card className="space-y-5">
        <div className="flex items-center gap-4 border-b border-line pb-5">
          <span className="grid size-12 shrink-0 place-items-center rounded-full bg-accent-soft text-accent">
            <Bot />
          </span>
          <div className="min-w-0 wrap-anywhere">
            <h2 className="text-lg font-bold">
              <bdi>{clientName ?? assistants("unnamed")}</bdi>
            </h2>
            <p className="text-sm text-muted">{t("actsAs", { email })}</p>
          </div>
        </div>
        <ul className="space-y-3">
          {terms.map(([term, Icon]) => (
            <li key={term} className="flex gap-3">
              <Icon className="mt-0.5 size-5 shrink-0 text-accent" />
              {t(term, { role })}
            </li>
          ))}
        </ul>
      </Card>
      <Notice className="wrap-anywhere" title={t("goesTo", { destination: destinationOf(redirectUri) })}>
        <p>{t("check")}</p>
      </Notice>
    </>
  );
}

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

/** Where a client has its users sent, which is the one thing about it that cannot be made up. */
export function destinationOf(redirectUri: string): string {
  const { protocol, host } = new URL(redirectUri);
  return protocol.startsWith("http") ? host : `${protocol}//${host}`;
}
