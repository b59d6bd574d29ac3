import { LogOut } from "lucide-react";
import { getTranslations } from "next-intl/server";
import { Page, PageHeading } from "@/components/ui/page";
import { SubmitButton } from "@/components/ui/submit-button";
import { OwnerNavigation } from "@/lib/web/owner-navigation";
import { requireUser } from "@/lib/web/session";
import { signOutAction } from "../sign-in/actions";

export default async function AccountPage() {
  await requireUser("/account");
  const t = await getTranslations();
  return (
    <>
      <OwnerNavigation />
      <Page>
        <PageHeading title={t("navigation.account")}>
          <form action={signOutAction}>
            <SubmitButton variant="secondary" icon={<LogOut />}>
              {t("account.signOut")}
            </SubmitButton>
          </form>
        </PageHeading>
      </Page>
    </>
  );
}
