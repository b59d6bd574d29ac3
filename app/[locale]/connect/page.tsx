import { Unplug } from "lucide-react";
import type { Metadata } from "next";
import { getLocale, getTranslations } from "next-intl/server";
import { ConsentTerms } from "@/components/staff/assistant-access";
import { ActionForm } from "@/components/ui/action-form";
import { EmptyState } from "@/components/ui/empty-state";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { Notice } from "@/components/ui/notice";
import { Page, PageHeading } from "@/components/ui/page";
import { SubmitButton } from "@/components/ui/submit-button";
import { getAccount } from "@/lib/accounts/account";
import { appContext } from "@/lib/app-context";
import { authorizationParameters, readAuthorization } from "@/lib/auth/assistants/authorization";
import { consentPath } from "@/lib/auth/assistants/metadata";
import { pagePath } from "@/lib/core/links";
import { attempt } from "@/lib/web/explain-on-page";
import type { SearchParams } from "@/lib/web/page-query";
import { readQuery } from "@/lib/web/page-query";
import { requireSecondStep } from "@/lib/web/staff-area";
import { answerConsentAction } from "./actions";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("consent"))("title"), robots: { index: false } };
}

export default async function ConsentPage({ searchParams }: { searchParams: SearchParams }) {
  const [t, language, query] = await Promise.all([
    getTranslations("consent"),
    getLocale(),
    readQuery(searchParams),
  ]);
  const request = Object.fromEntries(authorizationParameters.map((name) => [name, query[name]]));
  const { answer: asked, error } = await attempt(readAuthorization(appContext(), request), language);
  if (error)
    return (
      <Page width="narrow">
        <EmptyState heading="h1" icon={Unplug} title={t("faulty")} description={error.detail} />
      </Page>
    );

  const { role, clientName, redirectUri } = asked;
  const actor = await requireSecondStep(pagePath(undefined, consentPath, request), role);
  const { email } = await getAccount(appContext(), { actor });
  const mayAllow = actor.roles.includes(role);
  return (
    <Page width="narrow">
      <PageHeading title={t("title")} description={t("lead", { role })} />
      {mayAllow ? (
        <ConsentTerms role={role} clientName={clientName} redirectUri={redirectUri} email={email} />
      ) : (
        <Notice tone="warning" title={t("noRole.title")}>
          <p className="wrap-anywhere">{t("noRole.text", { email, role })}</p>
        </Notice>
      )}
      <div className="grid gap-3">
        {mayAllow && (
          <ActionForm action={answerConsentAction}>
            <HiddenFields values={{ ...request, answer: "allow" }} />
            <SubmitButton>{t("allow")}</SubmitButton>
          </ActionForm>
        )}
        <ActionForm action={answerConsentAction}>
          <HiddenFields values={request} />
          <SubmitButton variant="secondary">{t(mayAllow ? "deny" : "back")}</SubmitButton>
        </ActionForm>
      </div>
    </Page>
  );
}
