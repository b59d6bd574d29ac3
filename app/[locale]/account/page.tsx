import { Download, LogOut } from "lucide-react";
import type { Metadata } from "next";
import { getLocale, getTranslations } from "next-intl/server";
import { DeleteAccount } from "@/components/account/delete-account";
import { ActionForm } from "@/components/ui/action-form";
import { buttonClasses } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { SelectField } from "@/components/ui/fields";
import { Page, PageHeading, Section } from "@/components/ui/page";
import { SubmitButton } from "@/components/ui/submit-button";
import { deletionBlockers, readLastPayout } from "@/lib/accounts/deletion-blockers";
import { getAccount } from "@/lib/accounts/get-account";
import { appContext } from "@/lib/app-context";
import { languages } from "@/lib/core/language";
import { OwnerNavigation } from "@/lib/web/owner-navigation";
import { requireUser } from "@/lib/web/session";
import { signOutAction } from "../sign-in/actions";
import { deleteAccountAction, setLanguageAction } from "./actions";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("navigation"))("account") };
}

export default async function AccountPage() {
  const context = appContext();
  const actor = await requireUser("/account");
  const [t, language] = await Promise.all([getTranslations(), getLocale()]);
  const [account, blockers, lastPayout] = await Promise.all([
    getAccount(context, actor),
    deletionBlockers(context, actor),
    readLastPayout(context, actor),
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
          <DeleteAccount blockers={blockers} lastPayout={lastPayout} action={deleteAccountAction} />
        </Card>
      </Page>
    </>
  );
}
