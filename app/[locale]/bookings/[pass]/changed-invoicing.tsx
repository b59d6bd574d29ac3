import { getTranslations } from "next-intl/server";
import { Notice } from "@/components/ui/notice";
import { appContext } from "@/lib/app-context";
import { standardVatPercent } from "@/lib/core/vat";
import { viewChangedInvoicing } from "@/lib/invoices/booking-documents";

/** Stands before a further payment that gives another kind of document than her last. */
export async function ChangedInvoicing(props: { pass: string; isOverstay?: boolean }) {
  const invoice = await viewChangedInvoicing(appContext(), props);
  if (!invoice) return null;
  const t = await getTranslations("pass.invoices");
  return (
    <Notice role="note" data-online-only className="print:hidden">
      {t(`changed.${invoice}`, { percent: standardVatPercent })}
    </Notice>
  );
}
