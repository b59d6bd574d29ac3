import { Bot, Eye, FilePen, ShieldCheck } from "lucide-react";
import { useTranslations } from "next-intl";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import type { Role } from "@/lib/core/actor";
import { destinationOf } from "./destination";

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
