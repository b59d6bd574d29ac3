import { getTranslations } from "next-intl/server";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { Notice } from "@/components/ui/notice";
import { appContext } from "@/lib/app-context";
import { standardVatPercent } from "@/lib/core/vat";
import { viewNextInvoicing } from "@/lib/invoices/booking-documents";

/**
 * Stands before a further payment, and says so if it gives another kind of document than her last. `inForm` also sends
 * what she was led to expect.
 */
export async function ChangedInvoicing({
  inForm,
  ...which
}: {
  pass: string;
  isOverstay?: boolean;
  inForm?: boolean;
}) {
  const { invoice, isChanged } = await viewNextInvoicing(appContext(), which);
  const t = await getTranslations("pass.invoices");
  return (
    <>
      {inForm && <HiddenFields values={{ expected_invoice: invoice }} />}
      {isChanged && (
        <Notice role="note" data-online-only className="print:hidden">
          {t(`changed.${invoice}`, { percent: standardVatPercent })}
        </Notice>
      )}
    </>
  );
}
