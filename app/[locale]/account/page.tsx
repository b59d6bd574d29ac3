import { Download, LogOut } from "lucide-react";
import type { Metadata } from "next";
import { useLocale, useTranslations } from "next-intl";
import { getLocale, getTranslations } from "next-intl/server";
import { OwnerDetailsFields } from "@/components/owner/owner-details";
import { OwnerNavigation } from "@/components/owner/owner-navigation";
import { ActionForm } from "@/components/ui/action-form";
import { buttonClasses } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { SelectField, TextField } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { Page, PageHeading, Section } from "@/components/ui/page";
import { SubmitButton } from "@/components/ui/submit-button";
import { getAccount } from "@/lib/accounts/account";
import type { Blocker } from "@/lib/accounts/deletion-blockers";
import { deletionBlockers, readLastPayout } from "@/lib/accounts/deletion-blockers";
import { appContext } from "@/lib/app-context";
import { formatInstant } from "@/lib/core/format-stay";
import { languages } from "@/lib/core/language";
import type { Cents } from "@/lib/core/money";
import { formatMoney } from "@/lib/core/money";
import { requireUser } from "@/lib/web/session";
import { signOutAction } from "../sign-in/actions";
import { deleteAccountAction, setLanguageAction, setOwnerDetailsAction } from "./actions";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("navigation"))("account") };
}

export default async function AccountPage() {
  const context = appContext();
  const actor = await requireUser("/account");
  const [t, language] = await Promise.all([getTranslations(), getLocale()]);
  const [account, blockers, lastPayout] = await Promise.all([
    getAccount(context, { actor }),
    deletionBlockers(context, { actor }),
    readLastPayout(context, { actor }),
  ]);
  const names = new Intl.DisplayNames(language, { type: "language" });

  return (
    <>
      <OwnerNavigation />
      <Page className="*:max-w-2xl">
        <PageHeading title={t("navigation.account")} description={account.email}>
          <ActionForm action={signOutAction} className="grid">
            <SubmitButton variant="secondary" size="small" icon={<LogOut />}>
              {t("account.signOut")}
            </SubmitButton>
          </ActionForm>
        </PageHeading>
        <Card>
          <Section title={t("ownerDetails.title")}>
            <ActionForm action={setOwnerDetailsAction} className="grid gap-3">
              <OwnerDetailsFields name={account.name} phone={account.phone} />
              <SubmitButton variant="secondary" className="justify-self-start">
                {t("ownerDetails.keep")}
              </SubmitButton>
            </ActionForm>
          </Section>
        </Card>
        <Card>
          <ActionForm
            action={setLanguageAction}
            className="grid grid-cols-[1fr_auto] items-end gap-3 *:data-outcome:col-span-2"
          >
            <SelectField
              name="language"
              label={t("account.language.label")}
              defaultValue={account.language ?? language}
            >
              {languages.map((choice) => (
                <option key={choice} value={choice}>
                  {names.of(choice)}
                </option>
              ))}
            </SelectField>
            <SubmitButton variant="secondary">{t("listing.save")}</SubmitButton>
          </ActionForm>
        </Card>
        <Card>
          <Section title={t("account.export.title")}>
            <p className="text-muted">{t("account.export.text")}</p>
            <a href="/api/account/export" className={buttonClasses({ variant: "secondary" })}>
              <Download />
              {t("account.export.button")}
            </a>
          </Section>
        </Card>
        <Card>
          <DeleteAccount blockers={blockers} lastPayout={lastPayout} />
        </Card>
      </Page>
    </>
  );
}

function DeleteAccount({ blockers, lastPayout }: { blockers: Blocker[]; lastPayout: Cents }) {
  const t = useTranslations("account.delete");
  const language = useLocale();
  return (
    <Section title={t("title")}>
      <p className="text-muted">{t("text")}</p>
      <p className="text-muted">{t("kept")}</p>
      {blockers.length > 0 ? (
        <Notice tone="warning" title={t("notYet")}>
          <ul className="list-disc space-y-1 pl-4">
            {blockers.map(({ kind, count, until }) => (
              <li key={kind}>
                {t(`blockers.${kind}`, {
                  count,
                  amount: formatMoney(count, language),
                  until: until ? formatInstant(until, language) : "",
                })}
              </li>
            ))}
          </ul>
        </Notice>
      ) : (
        <ActionForm action={deleteAccountAction} className="grid gap-3">
          {lastPayout > 0 && (
            <Notice>{t("lastPayout", { amount: formatMoney(lastPayout, language) })}</Notice>
          )}
          <TextField name="email" type="email" label={t("confirm")} autoComplete="off" required />
          <SubmitButton variant="danger" className="justify-self-start">
            {t("button")}
          </SubmitButton>
        </ActionForm>
      )}
    </Section>
  );
}
