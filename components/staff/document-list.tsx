import { useLocale, useTranslations } from "next-intl";
import { Badge } from "@/components/ui/badge";
import { formatCompanyNumber } from "@/lib/core/company";
import { formatDay } from "@/lib/core/format-stay";
import { documentsPath, pagePath } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
import type { DocumentsPage } from "@/lib/staff/finance/documents";
import { ActionLink } from "./links";
import { List } from "./list";
import { Moment } from "./moment";

type Listed = DocumentsPage["documents"][number];

const tones = {
  waiting: "warning",
  peppol: "success",
  mailed: "neutral",
  failed: "danger",
  undelivered: "danger",
} as const;

export function DocumentList({ documents }: Pick<DocumentsPage, "documents">) {
  return (
    <List>
      {documents.map((document) => (
        <DocumentItem key={document.id} {...document} />
      ))}
    </List>
  );
}

function DocumentItem(document: Listed) {
  const { id, kind, number, total, state, issuer, issuedOn, month, reference, buyerNumber } = document;
  const t = useTranslations();
  const language = useLocale();
  const name = `${t(`documents.kinds.${kind}`)} ${number}`;
  const facts = [
    formatDay(issuedOn, language, { day: "numeric", month: "short", year: "numeric" }),
    month
      ? t("documents.commission.about", {
          month: formatDay(month, language, { month: "long", year: "numeric" }),
        })
      : reference,
    t("staff.documents.seller", { number: formatCompanyNumber({ number: issuer, country: "BE" }) }),
    buyerNumber &&
      t("staff.documents.buyer", {
        number: formatCompanyNumber({ number: buyerNumber, country: document.buyerCountry }),
      }),
  ];
  return (
    <li className="flex flex-wrap items-center gap-x-6 gap-y-3">
      <div className="min-w-0 flex-1 basis-72 space-y-1 text-sm text-muted wrap-anywhere">
        <p className="flex flex-wrap items-center gap-x-3 gap-y-1 text-base font-bold text-ink">
          {name}
          <span className="tabular-nums">{formatMoney(total, language)}</span>
          <Badge tone={tones[state]}>{t(`staff.documents.states.${state}`)}</Badge>
        </p>
        <p>{facts.filter(Boolean).join(" · ")}</p>
        <Result {...document} />
      </div>
      <div className="flex items-center gap-4">
        {["PDF", "UBL"].map((format) => (
          <a
            key={format}
            href={pagePath(language, `${documentsPath}/${id}/${format.toLowerCase()}`)}
            aria-label={`${format}, ${name}`}
            className="link py-2"
          >
            {format}
          </a>
        ))}
        <ActionLink name="resend_document" on={{ document_id: id }} label={t("staff.documents.resend")} />
      </div>
    </li>
  );
}

function Result({ peppol, peppolAt, sentAs, problem, said, mail, mailedAt }: Listed) {
  const t = useTranslations("staff.documents");
  const alert = useTranslations("staffAlerts");
  return (
    <>
      {peppolAt && (
        <p>
          {t("states.peppol")} · <Moment at={peppolAt} /> · <span className="font-mono">{sentAs}</span>
        </p>
      )}
      {peppol === "off" && <p>{t("wasOff")}</p>}
      {problem && <p className="font-semibold text-ink">{alert(`${problem}.title`)}</p>}
      {said && <p className="font-mono">{said}</p>}
      {mailedAt && (
        <p>
          {t("states.mailed")} · <Moment at={mailedAt} />
        </p>
      )}
      {mail === "no_address" && <p>{t("noAddress")}</p>}
    </>
  );
}
