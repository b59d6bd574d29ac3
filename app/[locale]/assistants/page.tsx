import { CreditCard, Eye, UserRoundX } from "lucide-react";
import type { Metadata } from "next";
import { useTranslations } from "next-intl";
import { getTranslations } from "next-intl/server";
import { Card } from "@/components/ui/card";
import { CopyableAddress } from "@/components/ui/copyable-address";
import { Notice } from "@/components/ui/notice";
import { Page, PageHeading, Section } from "@/components/ui/page";
import { publicContext } from "@/lib/public-context";
import { ClientTexts } from "@/lib/web/client-texts";
import { pageMetadata } from "@/lib/web/page-metadata";
import { Conversation } from "./conversation";

const promises = [
  ["noAccount", UserRoundX],
  ["onlySearches", Eye],
  ["youPay", CreditCard],
] as const;

export async function generateMetadata(): Promise<Metadata> {
  const t = await getTranslations("assistants");
  return pageMetadata({ path: "/assistants", title: t("title"), description: t("description") });
}

export default async function AssistantsPage() {
  const t = await getTranslations("assistants");
  const { PUBLIC_URL } = publicContext().settings;
  return (
    <ClientTexts namespaces={["assistants", "filters", "searchForm", "spotFeatures", "spotTypes", "vehicle"]}>
      <Page width="medium" className="sm:space-y-10">
        <PageHeading title={t("title")} description={t("description")} />
        <Conversation />
        <Section title={t("setupTitle")}>
          <CopyableAddress label={t("address.label")} url={`${PUBLIC_URL}/mcp`} />
          {!PUBLIC_URL.startsWith("https:") && <Notice tone="warning">{t("address.notPublic")}</Notice>}
          <div className="grid gap-4 sm:grid-cols-2">
            <SetupSteps assistant="chatgpt" />
            <SetupSteps assistant="claude" />
          </div>
          <p className="text-sm text-muted">{t("menusVary")}</p>
        </Section>
        <Section title={t("promisesTitle")}>
          <ul className="grid gap-6 sm:grid-cols-3">
            {promises.map(([promise, Icon]) => (
              <li key={promise} className="space-y-1">
                <Icon className="mb-2 size-6 text-accent" />
                <h3 className="font-bold">{t(`${promise}.title`)}</h3>
                <p className="text-muted">{t(`${promise}.text`)}</p>
              </li>
            ))}
          </ul>
        </Section>
      </Page>
    </ClientTexts>
  );
}

const names = { chatgpt: "ChatGPT", claude: "Claude" };
const steps = ["open", "add", "ask"] as const;

function SetupSteps({ assistant }: { assistant: keyof typeof names }) {
  const t = useTranslations(`assistants.${assistant}`);
  return (
    <Card className="space-y-4">
      <h3 className="text-lg font-bold">{names[assistant]}</h3>
      <ol className="space-y-3">
        {steps.map((step, index) => (
          <li key={step} className="flex gap-3">
            <span
              aria-hidden
              className="grid size-6 shrink-0 place-items-center rounded-full bg-accent-soft text-sm font-bold text-accent"
            >
              {index + 1}
            </span>
            {t(step)}
          </li>
        ))}
      </ol>
    </Card>
  );
}
