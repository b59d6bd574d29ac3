import { Inbox } from "lucide-react";
import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { getLocale, getTranslations } from "next-intl/server";
import { ActionForm } from "@/components/ui/action-form";
import { ButtonLink, buttonClasses } from "@/components/ui/button";
import { TextField } from "@/components/ui/fields";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { Page, PageHeading } from "@/components/ui/page";
import { SubmitButton } from "@/components/ui/submit-button";
import { safeReturnPath } from "@/lib/auth/request-sign-in";
import { emailInput } from "@/lib/core/input";
import { pagePath } from "@/lib/core/links";
import { publicContext } from "@/lib/public-context";
import { readQuery, type SearchParams } from "@/lib/web/page-query";
import { resendCodeAction, signInAction } from "../actions";

export async function generateMetadata(): Promise<Metadata> {
  const t = await getTranslations("signIn");
  // The address may hold the code.
  return { title: t("submit"), robots: { index: false }, referrer: "strict-origin" };
}

/** Also where the mail's link leads, with the code filled in. Only the button signs in. */
export default async function CodePage({ searchParams }: { searchParams: SearchParams }) {
  const [t, language] = await Promise.all([getTranslations("signIn"), getLocale()]);
  const { code, ...query } = await readQuery(searchParams);
  const next = safeReturnPath(query.next);
  const startOver = pagePath(language, "/sign-in", { next });
  const email = emailInput.safeParse(query.email).data ?? redirect(startOver);
  const { inboxUrl } = publicContext().settings;
  const state = code ? "fromLink" : "sent";

  return (
    <Page width="narrow">
      <PageHeading
        title={t(`${state}.title`)}
        description={t.rich(`${state}.lead`, { email, b: (text) => <b className="text-ink">{text}</b> })}
      />
      {inboxUrl && !code && (
        <a
          href={inboxUrl}
          target="_blank"
          rel="noreferrer"
          className={buttonClasses({ variant: "secondary", className: "w-full" })}
        >
          <Inbox />
          {t("sample.inbox")}
        </a>
      )}
      <ActionForm action={signInAction}>
        <HiddenFields values={{ email, next }} />
        <TextField
          name="code"
          label={t("code")}
          defaultValue={code}
          inputMode="numeric"
          autoComplete="one-time-code"
          required
          className="[&_input]:text-center [&_input]:text-3xl [&_input]:font-bold [&_input]:tracking-[0.3em]"
        />
        <SubmitButton size="large">{t("submit")}</SubmitButton>
      </ActionForm>
      <ActionForm action={resendCodeAction} className="grid gap-1">
        <HiddenFields values={{ email, next }} />
        <SubmitButton variant="quiet">{t("resend")}</SubmitButton>
        <ButtonLink variant="quiet" href={startOver}>
          {t("otherAddress")}
        </ButtonLink>
      </ActionForm>
    </Page>
  );
}
