import { getLocale, getTranslations } from "next-intl/server";
import { Moment } from "@/components/staff/moment";
import { Notice } from "@/components/ui/notice";
import { appContext } from "@/lib/app-context";
import { formatMoney } from "@/lib/core/money";
import { readOutcome } from "@/lib/staff/audit-log";
import { readQuery, type SearchParams } from "@/lib/web/page-query";
import { currentActor } from "@/lib/web/session";

/** An action comes back with its request's id as `done`, or as `already` if it had been carried out before. */
export async function DoneNotice({ searchParams }: { searchParams: SearchParams }) {
  const { done, already } = await readQuery(searchParams);
  const outcome = await readOutcome(appContext(), {
    actor: await currentActor(),
    request_id: already ?? done,
  });
  if (!outcome) return null;
  const [t, language] = await Promise.all([getTranslations(), getLocale()]);
  const { action, amount, at } = outcome;
  return (
    <Notice tone={already ? "warning" : "success"} title={already && t("staff.alreadyDone.title")}>
      <p>
        {t(`audit.actions.${action}`)}. {typeof amount === "number" && `${formatMoney(amount, language)} · `}
        <Moment at={at} />
      </p>
      {already && <p>{t("staff.alreadyDone.again")}</p>}
    </Notice>
  );
}
