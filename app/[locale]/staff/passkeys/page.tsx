import { useTranslations } from "next-intl";
import { getTranslations } from "next-intl/server";
import { List } from "@/components/staff/list";
import { Moment } from "@/components/staff/moment";
import { PasskeyForm } from "@/components/staff/passkey-form";
import { ActionForm } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { TextField } from "@/components/ui/fields";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { Notice } from "@/components/ui/notice";
import { Page, PageHeading, Section } from "@/components/ui/page";
import { SubmitButton } from "@/components/ui/submit-button";
import { appContext } from "@/lib/app-context";
import { allowsPasskeys, passkeysPath } from "@/lib/auth/passkeys/passkeys";
import { roles } from "@/lib/core/actor";
import { listPasskeys, passkeyLimits } from "@/lib/staff/passkeys/own-passkeys";
import { ClientTexts } from "@/lib/web/client-texts";
import { requireRole, tabTitle } from "@/lib/web/staff-area";
import { withNotFound } from "@/lib/web/with-not-found";
import { addPasskeyAction, removePasskeyAction } from "../../sign-in/passkey/actions";

export const generateMetadata = tabTitle("passkeys");

async function PasskeysPage() {
  const actor = await requireRole(passkeysPath, ...roles);
  const context = appContext();
  const { PUBLIC_URL } = context.settings;
  const [t, keys] = await Promise.all([getTranslations(), listPasskeys(context, { actor })]);
  return (
    <Page className="*:max-w-3xl">
      <PageHeading title={t("staff.tabs.passkeys")} description={t("passkeys.lead")} />
      {keys.length === 0 && <Notice>{t("passkeys.none")}</Notice>}
      <List>
        {keys.map((passkey) => (
          <PasskeyLine key={passkey.id} passkey={passkey} />
        ))}
      </List>
      <Card>
        <Section title={t("passkeys.add")}>
          {allowsPasskeys(PUBLIC_URL) ? (
            <ClientTexts namespaces={["passkeyPrompt"]}>
              <PasskeyForm
                action={addPasskeyAction}
                origin={new URL(PUBLIC_URL).origin}
                label={t("passkeys.create.button")}
              >
                <TextField
                  name="name"
                  label={t("passkeys.name")}
                  hint={t("passkeys.nameHint")}
                  maxLength={passkeyLimits.nameLength}
                  autoComplete="off"
                />
              </PasskeyForm>
            </ClientTexts>
          ) : (
            <Notice tone="warning">{t("errors.forbidden.passkey_address")}</Notice>
          )}
        </Section>
      </Card>
    </Page>
  );
}

export default withNotFound(PasskeysPage);

function PasskeyLine({ passkey }: { passkey: Awaited<ReturnType<typeof listPasskeys>>[number] }) {
  const t = useTranslations("passkeys");
  const { id, host, createdAt, lastUsedAt, isUsable, isLast } = passkey;
  const name = passkey.name ?? t("unnamed");
  return (
    <li className="flex flex-wrap items-center gap-x-6 gap-y-3">
      <div className="min-w-0 flex-1 basis-56 space-y-1 text-sm text-muted wrap-anywhere">
        <p className="text-base font-bold text-ink">
          <bdi>{name}</bdi>
        </p>
        <p>
          {t("made")} <Moment at={createdAt} />
        </p>
        {lastUsedAt && (
          <p>
            {t("used")} <Moment at={lastUsedAt} />
          </p>
        )}
        {!isUsable && <p>{t("otherHost", { host })}</p>}
        {isLast && <p>{t("last")}</p>}
      </div>
      {!isLast && (
        <ActionForm action={removePasskeyAction}>
          <HiddenFields values={{ passkey_id: id }} />
          <SubmitButton variant="danger" size="small">
            {t("remove")}
            <span className="sr-only">{name}</span>
          </SubmitButton>
        </ActionForm>
      )}
    </li>
  );
}
