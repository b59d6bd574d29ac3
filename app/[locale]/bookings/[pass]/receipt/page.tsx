import { getTranslations } from "next-intl/server";
import { PassStep } from "@/components/booking/pass-step";
import { PrintButton } from "@/components/booking/print-button";
import { ReceiptSheet } from "@/components/booking/receipt-sheet";
import { UnknownPass } from "@/components/booking/unknown-pass";
import { appContext } from "@/lib/app-context";
import { getReceipt } from "@/lib/bookings/pass/get-receipt";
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
