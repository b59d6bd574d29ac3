import { useTranslations } from "next-intl";
import { CallLink } from "@/components/thread/call-link";
import { MessageList } from "@/components/thread/message-list";
import type { CaseThread } from "@/lib/staff/support/case-thread";
import { ActionLink } from "./links";
import { Panel } from "./panel";

export function ThreadPanel({ reference, messages, isOpen, ownerPhone }: CaseThread) {
  const t = useTranslations("thread");
  return (
    <Panel title={t("title")} actions={isOpen && <ActionLink name="send_message" on={{ reference }} />}>
      {ownerPhone && <CallLink label={t("call", { side: "guest" })} phone={ownerPhone} />}
      {messages.length === 0 && <p className="text-muted">{t("none")}</p>}
      <MessageList messages={messages} reader="staff" photoPath={`/api/cases/${reference}/photos`} />
    </Panel>
  );
}
