import { z } from "zod";
import { type Actor, userIdOf } from "@/lib/core/actor";
import { languageInput, parseInput, type RawInput } from "@/lib/core/input";
import type { Store } from "@/lib/platform/context";
import { type Cell, writeTable } from "@/lib/platform/spreadsheet/write-table";
import { type Messages, translator } from "@/lib/platform/translator";
import { yearInput } from "./booking-figures";
import { type QuarterTotals, readYearlyTotals } from "./read-yearly-totals";

const statementInput = z.object({ year: yearInput, language: languageInput });

type Column = keyof Messages["statement"]["columns"];

const cells: Record<Column, (totals: QuarterTotals) => Cell> = {
  year: ({ year }) => year,
  quarter: ({ quarter }) => quarter,
  spot: ({ place }) => place.name,
  address: ({ place }) =>
    `${[place.street, place.houseNumber].filter(Boolean).join(" ")}, ${place.postcode} ${place.city}`,
  bookings: ({ bookings }) => bookings,
  daysLet: ({ daysLet }) => daysLet,
  charged: ({ charged }) => ({ cents: charged }),
  refunded: ({ refunded }) => ({ cents: refunded }),
  commission: ({ commission }) => ({ cents: commission }),
  share: ({ share }) => ({ cents: share }),
  paidOut: ({ paidOut }) => ({ cents: paidOut }),
};

/** Her yearly statement by quarter and spot, as a CSV file that opens in a Belgian spreadsheet. */
export async function exportStatement(
  store: Store,
  input: { actor: Actor } & RawInput<typeof statementInput>,
): Promise<{ filename: string; content: string }> {
  const { actor } = input;
  const ownerId = userIdOf(actor);
  const { year, language } = parseInput(statementInput, input);
  const t = translator(language);
  const columns = Object.keys(cells) as Column[];
  const titleOf = (column: Column) => t(`statement.columns.${column}`);
  const totals = await readYearlyTotals(store, { actor, year, owner_id: ownerId });
  const rows = totals.map((row) =>
    Object.fromEntries(columns.map((column) => [titleOf(column), cells[column](row)])),
  );
  let content = "";
  for await (const line of writeTable(columns.map(titleOf), rows, "belgian")) content += line;
  return { filename: `oprit-${t("statement.filename")}-${year}.csv`, content };
}
