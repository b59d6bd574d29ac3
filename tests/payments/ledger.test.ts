import { sql } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { postEntry, readBalances } from "@/lib/payments/ledger";
import { violatedConstraint } from "@/lib/platform/database";
import { suiteContext } from "../support/context";
import { engines } from "../support/database";

describe.each(engines)("the ledger on %s", (engine) => {
  const context = suiteContext({ engine });
  const post = (ownerId, amounts) =>
    context.db.transaction((db) =>
      postEntry({ ...context, db }, { kind: "charge", subject: ownerId, bookingId: null, ownerId, amounts }),
    );

  test("books an event once, and keeps each owner's balance apart", async () => {
    await Promise.all(
      [1, 2].map(() => post("first", { stripe: 1000, owed_to_owners: -850, commission: -150 })),
    );
    await post("second", { stripe: 300, owed_to_owners: -300, commission: 0 });
    expect(await readBalances(context.db, { ownerId: "first" })).toMatchObject({ owed_to_owners: 850 });
    expect(await readBalances(context.db)).toMatchObject({
      stripe: 1300,
      owed_to_owners: 1150,
      commission: 150,
    });
  });

  test("refuses an entry that does not balance", async () => {
    expect(await post("third", { stripe: 1000, owed_to_owners: -999 }).catch(violatedConstraint)).toBe(
      "ledger_balances",
    );
    expect(await readBalances(context.db, { ownerId: "third" })).toMatchObject({ stripe: 0 });
  });

  test.each([
    "update ledger_lines set amount = -amount",
    "delete from ledger_lines",
    "truncate ledger_lines",
    "update ledger_entries set kind = 'other'",
    "delete from ledger_entries",
  ])("refuses to %s", async (statement) => {
    expect(await context.db.execute(sql.raw(statement)).catch(violatedConstraint)).toBe("ledger_append_only");
  });
});
