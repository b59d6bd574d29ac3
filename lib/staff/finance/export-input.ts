import { z } from "zod";
import { AppError } from "@/lib/core/app-error";
import { optional, parseInput } from "@/lib/core/input";
import { yearInput } from "@/lib/payouts/earnings/booking-figures";

export const exportInput = z.object({ dialect: optional(z.enum(["plain", "belgian"])) });
const ledgerInput = exportInput.extend({ from: z.iso.date(), to: z.iso.date() });
const totalsInput = exportInput.extend({ year: yearInput });

export function parseLedgerInput(input: object) {
  const parsed = parseInput(ledgerInput, input);
  if (parsed.to < parsed.from) throw new AppError("invalid_input", "period_order", { field: "to" });
  return parsed;
}

export const parseTotalsInput = (input: object) => parseInput(totalsInput, input);

export interface CsvFile {
  filename: string;
  lines: AsyncGenerator<string>;
}
