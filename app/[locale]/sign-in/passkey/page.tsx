import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { getLocale, getTranslations } from "next-intl/server";
import { PasskeyForm } from "@/components/staff/passkey-form";
import { ActionForm } from "@/components/ui/action-form";
import { ButtonLink } from "@/components/ui/button";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { Notice } from "@/components/ui/notice";
import { Page, PageHeading } from "@/components/ui/page";
import { SubmitButton } from "@/components/ui/submit-button";
import { getAccount } from "@/lib/accounts/account";
import { appContext } from "@/lib/app-context";
import { stepHours } from "@/lib/auth/passkeys/passkeys";
import { safeReturnPath } from "@/lib/auth/request-sign-in";
import { needsPasskey, roles } from "@/lib/core/actor";
import { pagePath } from "@/lib/core/links";
import { readStep } from "@/lib/staff/passkeys/second-step";
import { ClientTexts } from "@/lib/web/client-texts";
import { readQuery, type SearchParams } from "@/lib/web/page-query";
import { currentActor } from "@/lib/web/session";
import { pathAfterSignIn } from "@/lib/web/staff-area";
import { signOutAction } from "../actions";
import { skipStepAction, takeStepAction } from "./actions";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("passkeys"))("sign.title"), robots: { index: false } };
}

/** The second step of signing in, for staff. */
export default async function PasskeyStepPage({ searchParams }: { searchParams: SearchParams }) {
  const [t, language, actor] = await Promise.all([getTranslations(), getLocale(), currentActor()]);
  const next = safeReturnPath((await readQuery(searchParams)).next);
  if (actor.kind !== "user") redirect(pagePath(language, "/sign-in", { next }));
  if (!needsPasskey(actor, ...roles)) redirect(pathAfterSignIn(actor, language, next));

  const context = appContext();
  const [step, { email }] = await Promise.all([readStep(context, { actor }), getAccount(context, { actor })]);
  const isOpen = step === "create" || step === "sign";
  const task = step === "create" ? "create" : "sign";
  return (
    <Page width="narrow" className="wrap-anywhere">
      <PageHeading
        title={t(`passkeys.${task}.title`)}
        description={isOpen && t(`passkeys.${task}.lead`, { hours: stepHours })}
      />
      {isOpen ? (
        <ClientTexts namespaces={["passkeyPrompt"]}>
          <PasskeyForm
            action={takeStepAction}
            origin={new URL(context.settings.PUBLIC_URL).origin}
            label={t(`passkeys.${task}.button`)}
          >
            <HiddenFields values={{ next }} />
          </PasskeyForm>
        </ClientTexts>
      ) : (
        <Notice tone="warning">
          {t(step === "moved" ? "errors.forbidden.passkey_moved" : "errors.forbidden.passkey_address")}
        </Notice>
      )}
      {(step === "sign" || step === "moved") && (
        <p className="text-sm text-muted">
          {step === "sign" && t("passkeys.lost")}
          <code className="mt-1 block text-ink">oprit users reset-passkeys {email}</code>
        </p>
      )}
      {context.settings.mode === "demo" && (
        <ActionForm action={skipStepAction} className="grid gap-3 rounded-2xl bg-sunken p-5">
          <HiddenFields values={{ next }} />
          <p className="text-sm">{t("passkeys.demo.text")}</p>
          <SubmitButton variant="secondary">{t("passkeys.demo.button")}</SubmitButton>
        </ActionForm>
      )}
      <ActionForm action={signOutAction} className="grid gap-1">
        <p className="text-center text-sm text-muted">{t("passkeys.signedInAs", { email })}</p>
        <ButtonLink variant="quiet" href={pagePath(language, "/owner")}>
          {t("passkeys.asOwner")}
        </ButtonLink>
        <SubmitButton variant="quiet">{t("account.signOut")}</SubmitButton>
      </ActionForm>
    </Page>
  );
}
