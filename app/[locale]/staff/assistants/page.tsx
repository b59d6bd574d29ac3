import { Bot } from "lucide-react";
import { getTranslations } from "next-intl/server";
import { AccessLine, destinationOf } from "@/components/staff/assistant-access";
import { List } from "@/components/staff/list";
import { CopyableAddress } from "@/components/ui/copyable-address";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { Page, PageHeading, Section } from "@/components/ui/page";
import { appContext } from "@/lib/app-context";
import { staffResource } from "@/lib/auth/assistants/metadata";
import { roles } from "@/lib/core/actor";
import { listAssistants } from "@/lib/staff/connect-assistant";
import { listTokens } from "@/lib/staff/personal-tokens";
import { readQuery, type SearchParams } from "@/lib/web/page-query";
import { requireRole, tabTitle } from "@/lib/web/staff-area";
import { withNotFound } from "@/lib/web/with-not-found";
import { endAccessAction } from "./actions";

export const generateMetadata = tabTitle("assistants");

async function AssistantsPage({ searchParams }: { searchParams: SearchParams }) {
  const actor = await requireRole("/staff/assistants", ...roles);
  const context = appContext();
  const [t, tabs, { ended }, connections, tokens] = await Promise.all([
    getTranslations("staffAssistants"),
    getTranslations("staff.tabs"),
    readQuery(searchParams),
    listAssistants(context, { actor }),
    listTokens(context, { actor }),
  ]);
  return (
    <Page className="*:max-w-3xl">
      <PageHeading title={tabs("assistants")} description={t("lead")} />
      {ended && <Notice tone="success">{t("ended")}</Notice>}
      {actor.roles.map((role) => (
        <CopyableAddress
          key={role}
          compact
          label={t("address", { role })}
          url={staffResource(context, role)}
        />
      ))}
      {connections.length + tokens.length === 0 ? (
        <div>
          <EmptyState icon={Bot} title={t("none.title")} description={t("none.text")} />
        </div>
      ) : (
        <Section title={t("connected")}>
          <List>
            {connections.map(({ clientId, name, scope, redirectUris, renewedAt, expiresAt }) => (
              <AccessLine
                key={clientId + scope}
                name={name || t("unnamed")}
                scope={scope}
                detail={[...new Set(redirectUris.map(destinationOf))].join(" · ")}
                activeAt={renewedAt}
                expiresAt={expiresAt}
                end={endAccessAction}
                values={{ client_id: clientId, scope }}
              />
            ))}
            {tokens.map(({ id, name, scope, lastUsedAt, expiresAt }) => (
              <AccessLine
                key={id}
                name={name ?? t("token")}
                scope={scope}
                detail={t("tokenId", { id })}
                activeAt={lastUsedAt}
                expiresAt={expiresAt}
                end={endAccessAction}
                values={{ token: id }}
              />
            ))}
          </List>
        </Section>
      )}
    </Page>
  );
}

export default withNotFound(AssistantsPage);
