import { useLocale, useTranslations } from "next-intl";
import { getTranslations } from "next-intl/server";
import { PassStep } from "@/components/booking/pass-step";
import { PrintButton } from "@/components/booking/print-button";
import { UnknownPass } from "@/components/booking/unknown-pass";
import { PriceBreakdown } from "@/components/spot/price-breakdown";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Logo } from "@/components/ui/logo";
import { Rows } from "@/components/ui/rows";
import { appContext } from "@/lib/app-context";
import type { Receipt } from "@/lib/bookings/pass/get-receipt";
import { getReceipt } from "@/lib/bookings/pass/get-receipt";
import { today } from "@/lib/core/brussels-time";
import { formatDay, formatStay } from "@/lib/core/format-stay";
import { type Cents, formatMoney } from "@/lib/core/money";
import { withNotFound } from "@/lib/web/with-not-found";
import { type PassPageProps, titled } from "../load-pass";

export const generateMetadata = titled("menu.receipt");

async function ReceiptPage({ params }: PassPageProps) {
  const [{ pass }, t] = await Promise.all([params, getTranslations("pass")]);
  const receipt = await getReceipt(appContext(), { pass });
  return (
    <PassStep pass={pass} title={t("menu.receipt")}>
      {/* Without a margin the browser does not print the page's address, which opens the pass. */}
      <style>{"@page { margin: 0 } @media print { main { padding: 1.5cm } }"}</style>
      <ReceiptSheet receipt={receipt} />
      <PrintButton label={t("receipt.print")} />
    </PassStep>
  );
}

export default withNotFound(ReceiptPage, <UnknownPass />);

function ReceiptSheet({ receipt }: { receipt: Receipt }) {
  const t = useTranslations("pass");
  const language = useLocale();
  const money = (amount: Cents) => formatMoney(amount, language);
  const dateOf = (instant: Date) => formatDay(today(instant), language, { dateStyle: "long" });
  const movements = [
    ...receipt.payments.map(({ kind, paidAt, amount }) => ({
      label: t(`receipt.${kind}`),
      at: paidAt,
      amount,
    })),
    ...receipt.refunds.map(({ state, at, amount }) => ({
      label: t(`receipt.refund.${state}`),
      at,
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
          ]}
        />
      </div>
      <div className="space-y-3">
        <PriceBreakdown price={receipt.price} />
        {receipt.waived > 0 && (
          <Rows rows={[{ label: t("receipt.waived"), value: money(-receipt.waived) }]} />
        )}
      </div>
      <dl className="space-y-2 *:flex *:justify-between *:gap-4 [&_dd]:shrink-0 [&_dd]:tabular-nums">
        {movements.map(({ label, at, amount }) => (
          <div key={`${label} ${at.getTime()} ${amount}`}>
            <dt>
              {label} <span className="block text-sm text-muted">{dateOf(at)}</span>
            </dt>
            <dd className="font-medium">{money(amount)}</dd>
          </div>
        ))}
        <div className="font-bold">
          <dt>{t("receipt.net")}</dt>
          <dd>{money(receipt.net)}</dd>
        </div>
      </dl>
      <p className="text-sm text-muted">{t("receipt.notAnInvoice")}</p>
    </Card>
  );
}
