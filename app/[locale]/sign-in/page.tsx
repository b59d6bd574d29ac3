import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { getLocale, getTranslations } from "next-intl/server";
import { ActionForm } from "@/components/ui/action-form";
import { TextField } from "@/components/ui/fields";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { Notice } from "@/components/ui/notice";
import { Page, PageHeading } from "@/components/ui/page";
import { SubmitButton } from "@/components/ui/submit-button";
import { sampleOwnerEmail, sampleStaffEmail } from "@/demo/sample-accounts";
import { safeReturnPath } from "@/lib/auth/request-sign-in";
import { roles } from "@/lib/core/actor";
import { publicContext } from "@/lib/public-context";
import type { SearchParams } from "@/lib/web/page-query";
import { readQuery } from "@/lib/web/page-query";
import { currentActor } from "@/lib/web/session";
import { pathAfterSignIn } from "@/lib/web/staff-area";
import { requestCodeAction } from "./actions";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("signIn"))("title"), robots: { index: false } };
}

export default async function SignInPage({ searchParams }: { searchParams: SearchParams }) {
  const [t, language] = await Promise.all([getTranslations("signIn"), getLocale()]);
  const query = await readQuery(searchParams);
  const next = safeReturnPath(query.next);
  const actor = await currentActor();
  if (actor.kind === "user") redirect(pathAfterSignIn(actor, language, next));

  return (
    <Page width="narrow">
      {query.deleted && (
        <Notice tone="success">{t(query.deleted === "paid" ? "deletedAndPaid" : "deleted")}</Notice>
      )}
      <PageHeading title={t("title")} description={t("lead")} />
      <ActionForm action={requestCodeAction}>
        <HiddenFields values={{ next }} />
        <TextField name="email" type="email" label={t("email")} autoComplete="email" required />
        <SubmitButton size="large">{t("request")}</SubmitButton>
      </ActionForm>
      {publicContext().settings.mode === "demo" && (
        <div className="grid gap-3 rounded-2xl bg-sunken p-5">
          <p className="text-sm">{t("sample.text", { email: sampleOwnerEmail })}</p>
          <SampleSignIn email={sampleOwnerEmail} next={next} label={t("sample.button")} />
          <p className="mt-2 text-sm">{t("sample.staff")}</p>
          <div className="grid gap-3 sm:grid-cols-2">
            {roles.map((role) => (
              <SampleSignIn
                key={role}
                email={sampleStaffEmail(role)}
                next={next}
                label={t(`sample.${role}`)}
              />
            ))}
          </div>
        </div>
      )}
    </Page>
  );
}

function SampleSignIn({ label, ...values }: { email: string; next?: string; label: string }) {
  return (
    <ActionForm action={requestCodeAction} className="grid gap-3">
      <HiddenFields values={values} />
      <SubmitButton variant="secondary">{label}</SubmitButton>
    </ActionForm>
  );
}
