import { formatCompanyNumber } from "@/lib/core/company";
import { operatorAsSeller } from "@/lib/invoices/operator";
import { createRecommand } from "@/lib/peppol/recommand";
import type { DoctorContext, Finding } from "./finding";
import { fault, ok, orFault, warning } from "./finding";

export function checkCommissionInvoices({ settings }: DoctorContext, isProduction: boolean): Finding[] {
  const seller = operatorAsSeller(settings);
  if (seller) return [ok(`Commission is invoiced by ${seller.name}, ${formatCompanyNumber(seller)}.`)];
  if (!isProduction) return [];
  return [
    fault(
      "Owners get no invoice for the commission, and its VAT is not booked. The months wait until you are named.",
      'Set OPERATOR_NAME, a Belgian OPERATOR_COMPANY_NUMBER, and OPERATOR_ADDRESS as "Street 1, 1000 Town".',
    ),
  ];
}

/** Signs in, and neither sends nor registers anything. */
export async function checkPeppol({ settings }: DoctorContext, isProduction: boolean): Promise<Finding[]> {
  const peppol = createRecommand(settings);
  if (!peppol) return isProduction ? [noAccessPoint] : [];
  const seller = operatorAsSeller(settings);
  return orFault("Check RECOMMAND_API_KEY and RECOMMAND_API_SECRET, and any RECOMMAND_URL.", async () => {
    // Any number tries the key.
    const isVerified = await peppol.isVerified(seller?.number ?? "0");
    const unverified = warning(
      `${peppol.name} has not verified your own company, and may refuse your invoices for the commission.`,
      "Add and verify it in their dashboard. Let it receive only if you want your suppliers' invoices there.",
    );
    return [ok(`${peppol.name} takes the key.`), ...(seller && !isVerified ? [unverified] : [])];
  });
}

const noAccessPoint = warning(
  "No access point. By law, Belgian businesses must get their invoices over Peppol, and now they are only mailed.",
  "Set RECOMMAND_API_KEY and RECOMMAND_API_SECRET.",
);
