import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import { getTranslations } from "next-intl/server";
import { AgreedTerms } from "@/components/booking/agreed-terms";
import { CompanyLines } from "@/components/booking/company-fields";
import { PassStep } from "@/components/booking/pass-step";
import { PrintButton } from "@/components/booking/print-button";
import { UnknownPass } from "@/components/booking/unknown-pass";
import { PriceBreakdown } from "@/components/spot/price-breakdown";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Logo } from "@/components/ui/logo";
import { Rows } from "@/components/ui/rows";
import { appContext } from "@/lib/app-context";
import { findByPass } from "@/lib/bookings/find-booking";
import type { Receipt, ReceiptItem } from "@/lib/bookings/pass/get-receipt";
import { getReceipt } from "@/lib/bookings/pass/get-receipt";
import { today } from "@/lib/core/brussels-time";
import { formatDay, formatDays, formatMonth, formatStay } from "@/lib/core/format-stay";
import { invoicesPath, pagePath } from "@/lib/core/links";
import { type Cents, formatMoney, totalOf } from "@/lib/core/money";
import type { Month } from "@/lib/core/months";
import { type BookingDocuments, companyFor, viewDocuments } from "@/lib/invoices/booking-documents";
import { readQuery } from "@/lib/web/page-query";
import { withNotFound } from "@/lib/web/with-not-found";
import { type PassPageProps, titled } from "../load-pass";

export const generateMetadata = titled("menu.receipt");

async function ReceiptPage({ params, searchParams }: PassPageProps) {
  const [{ pass }, { month }, t] = await Promise.all([
    params,
    readQuery(searchParams),
    getTranslations("pass"),
  ]);
  const receipt = await getReceipt(appContext(), { pass, month });
  const { termsVersion } = await findByPass(appContext().db, pass);
  const invoices = await viewDocuments(appContext(), { pass });
  return (
    <PassStep pass={pass} title={t("menu.receipt")}>
      {/* Without a margin the browser does not print the page's address, which opens the pass. */}
      <style>{"@page { margin: 0 } @media print { main { padding: 1.5cm } }"}</style>
      <ReceiptSheet pass={pass} receipt={receipt} invoices={invoices} />
      <AgreedTerms version={termsVersion} />
      <PrintButton label={t("receipt.print")} />
      {receipt.stay.monthly && <OtherReceipts pass={pass} receipt={receipt} />}
    </PassStep>
  );
}

export default withNotFound(ReceiptPage, <UnknownPass />);

/** From all months to each one, and back. */
function OtherReceipts({ pass, receipt: { month, items = [] } }: { pass: string; receipt: Receipt }) {
  const t = useTranslations("pass.receipt");
  const language = useLocale();
  const path = (day?: string) => pagePath(language, `/bookings/${pass}/receipt`, { month: day });
  const months = items.flatMap((item) => (item.kind === "month" && item.month) || []).reverse();
  const links = month
    ? [{ href: path(), label: t("allMonths") }]
    : months.map((each) => ({ href: path(each.from), label: formatMonth(each, language) }));
  return (
    <nav aria-label={t("byMonth")} className="space-y-2 print:hidden">
      {!month && <h2 className="font-bold">{t("byMonth")}</h2>}
      <ul className="flex flex-wrap gap-2">
        {links.map(({ href, label }) => (
          <li key={href}>
            <ButtonLink href={href} prefetch={false} variant="secondary" size="small">
              {label}
            </ButtonLink>
          </li>
        ))}
      </ul>
    </nav>
  );
}

function Items({ items }: { items: ReceiptItem[] }) {
  const t = useTranslations("pass.receipt.items");
  const language = useLocale();
  const rows = items.map(({ kind, days, month, amount }) => ({
    label: t(kind, { days: formatDays(days, language), month: month ? formatMonth(month, language) : "" }),
    amount,
  }));
  return <Amounts rows={rows} total={{ label: t("total"), amount: totalOf(items) }} />;
}

type Amount = { label: string; note?: string; amount: Cents };

function Amounts({ rows, total }: { rows: Amount[]; total: Amount }) {
  const language = useLocale();
  return (
    <dl className="space-y-2 *:flex *:break-inside-avoid *:justify-between *:gap-4 [&_dd]:shrink-0 [&_dd]:tabular-nums">
      {[...rows.entries()].map(([position, { label, note, amount }]) => (
        <div key={position}>
          <dt>
            {label} {note && <span className="block text-sm text-muted">{note}</span>}
          </dt>
          <dd className="font-medium">{formatMoney(amount, language)}</dd>
        </div>
      ))}
      <div className="font-bold">
        <dt>{total.label}</dt>
        <dd>{formatMoney(total.amount, language)}</dd>
      </div>
    </dl>
  );
}

function ReceiptSheet({
  pass,
  receipt,
  invoices,
}: {
  pass: string;
  receipt: Receipt;
  invoices: BookingDocuments;
}) {
  const t = useTranslations("pass");
  const company = companyFor(invoices, receipt.month);
  const hasInvoices = invoices.documents.length > 0;
  const language = useLocale();
  const money = (amount: Cents) => formatMoney(amount, language);
  const dateOf = (instant: Date) => formatDay(today(instant), language, { dateStyle: "long" });
  const noteOf = (at: Date, month?: Month) =>
    [dateOf(at), month && !receipt.month && t("receipt.forMonth", { month: formatMonth(month, language) })]
      .filter(Boolean)
      .join(" · ");
  const movements = [
    ...receipt.payments.map(({ kind, paidAt, amount, month }) => ({
      label: t(`receipt.${kind === "month" ? "stay" : kind}`),
      note: noteOf(paidAt, month),
      amount,
    })),
    ...receipt.refunds.map(({ state, at, amount, month }) => ({
      label: t(`receipt.refund.${state}`),
      note: noteOf(at, month),
      amount: -amount,
    })),
  ];

  return (
    <Card className="divide-y divide-line *:py-5 *:first:pt-0 *:last:pb-0 print:border-0 print:p-0">
      <div className="flex items-center justify-between gap-4">
        <Logo />
        {receipt.cancelled && <Badge>{t("receipt.cancelled")}</Badge>}
      </div>
      <div>
        <h2 className="text-lg font-bold">{receipt.spotName}</h2>
        <p>{receipt.address}</p>
        <p className="mb-4">{formatStay(receipt.stay, language)}</p>
        <Rows
          className="[&_dd]:min-w-0"
          rows={[
            { label: t("reference"), value: receipt.reference },
            { label: t("plate"), value: receipt.plate },
            { label: t("receipt.customer"), value: receipt.email },
            ...(company ? [{ label: t("receipt.company"), value: <CompanyLines company={company} /> }] : []),
          ]}
        />
      </div>
      {!receipt.stay.monthly && (
        <div className="space-y-3">
          <PriceBreakdown price={receipt.price} />
          {receipt.asSold !== undefined && (
            <p className="text-sm text-muted">
              {t("receipt.asSold", {
                amount: money(Math.abs(receipt.asSold)),
                isLess: String(receipt.asSold < 0),
              })}
            </p>
          )}
          {receipt.waived > 0 && (
            <Rows rows={[{ label: t("receipt.waived"), value: money(-receipt.waived) }]} />
          )}
        </div>
      )}
      {receipt.items && <Items items={receipt.items} />}
      {receipt.extraTime && (
        <Rows rows={[{ label: t("receipt.extraTime"), value: money(receipt.extraTime) }]} />
      )}
      <Amounts rows={movements} total={{ label: t("receipt.net"), amount: receipt.net }} />
      <p className="text-sm text-muted">
        {t("receipt.notAnInvoice")} {hasInvoices && t("receipt.hasInvoices")}{" "}
        <Link href={invoicesPath(language, pass)} prefetch={false} className="link print:hidden">
          {t(hasInvoices || company ? "menu.invoices" : "receipt.addCompany")}
        </Link>
      </p>
    </Card>
  );
}
