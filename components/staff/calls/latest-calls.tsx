import { useTranslations } from "next-intl";
import { Badge } from "@/components/ui/badge";
import { Section } from "@/components/ui/page";
import type { Masked } from "@/lib/platform/calls/mask";
import type { CallReport } from "@/lib/staff/report-calls";
import { List } from "../list";
import { Moment } from "../moment";

export function LatestCalls({ latest }: Pick<CallReport, "latest">) {
  const t = useTranslations("calls");
  return (
    <Section title={t("latest")}>
      <List>
        {latest.map((call) => (
          <li key={call.id} className="space-y-1 text-sm wrap-anywhere">
            <p className="flex flex-wrap items-center gap-2 text-base font-semibold">
              {call.tool}
              {call.errorCode && <Badge tone="danger">{call.errorCode}</Badge>}
              {call.resultCount !== null && <Badge>{t("spots", { count: call.resultCount })}</Badge>}
            </p>
            <Values label={t("asked")} values={call.arguments} />
            <Values label={t("understood")} values={call.understood} />
            <p className="text-muted">
              <Moment at={call.at} /> · {call.client ?? t("unknownClient")} ·{" "}
              {t("ms", { value: call.durationMs })}
            </p>
          </li>
        ))}
      </List>
    </Section>
  );
}

/** The database returns the fields by the length of their names, so `to` before `from`. */
const readingOrder = ["destination", "spot_id", "spot_ids", "from", "start_time", "to", "end_time", "days"];

function Values({ label, values }: { label: string; values: Masked }) {
  const names = new Set([...readingOrder.filter((name) => name in values), ...Object.keys(values)]);
  const pairs = [...names].map((name) => `${name}=${values[name]}`);
  if (pairs.length === 0) return null;
  return (
    <p>
      <span className="text-muted">{label}</span> <span className="font-mono">{pairs.join(" · ")}</span>
    </p>
  );
}
