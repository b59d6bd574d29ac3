import { useMessages, useTranslations } from "next-intl";
import { Notice } from "@/components/ui/notice";
import type { ActionName } from "@/lib/admin/actions";

/** `action` is the query parameter with which an action comes back. */
export function DoneNotice({ action }: { action?: string }) {
  const t = useTranslations("audit.actions");
  const { actions } = useMessages().staff;
  if (!action || !Object.hasOwn(actions, action)) return null;
  return <Notice tone="success">{t(action as ActionName)}.</Notice>;
}
