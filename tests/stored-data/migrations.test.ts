// What a migration works out from stored rows, where the releases' fixtures hold no such row.
import { randomUUID } from "node:crypto";
import { sql } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { loadDatabase } from "@/cli/backup/load-database";
import { periodOf, wholeDays } from "@/lib/core/stay";
import { countFreeSpaces } from "@/lib/listings/availability/count-free-spaces";
import { takeSpace } from "@/lib/listings/availability/occupy-space";
import journal from "@/migrations/meta/_journal.json";
import { suiteContext } from "../support/context";
import { engines } from "../support/database";
import { addSpot } from "../support/spots";

describe.each(engines)("on %s", (engine) => {
  const context = suiteContext({ engine });

  /** Stores rows as a restore does, with the triggers off and the schema as it was before `tag`. Then migrates. */
  function storeBefore(tag, store) {
    const migrations = journal.entries.filter((entry) => entry.tag < tag).map(({ when }) => when);
    return context.db.transaction((tx) => loadDatabase(tx, { migrations, sequences: {} }, () => store(tx)));
  }

  test("bookings from before the summary of booked periods still take their spaces", async () => {
    const period = periodOf(wholeDays("2027-04-22"));
    await storeBefore("0190_booked_during", async (db) => {
      for (const spaces of [2, 5]) {
        const spot = await addSpot({ db }, { id: `lot${spaces}`, spaces });
        await takeSpace(db, { id: randomUUID(), spotId: spot.id, during: period });
      }
    });
    expect(await countFreeSpaces(context, { spotId: "lot2", period })).toBe(1);
    expect(await countFreeSpaces(context, { spotId: "lot5", period })).toBe(4);
  });

  test("drafts from before their amount was kept get it, as typed or as carried out", async () => {
    await storeBefore("0260_staff_records", async (db) => {
      await db.execute(sql`
        insert into users (id, name, email) values ('author', '', 'author@example.com');
        insert into staff_drafts (role, action, subject, input, author_id, drafted_at, verdict, decided_at) values
          ('support', 'refund_booking', 'A', '{"amount":"€ 4,5","reason":"12"}', 'author', now(), null, null),
          ('support', 'refund_booking', 'B', null, 'author', now(), 'approved', now()),
          ('support', 'refund_booking', 'C', null, 'author', now(), 'rejected', now());
        insert into audit_log (at, via, action, subjects, details) values
          (now() - interval '1 day', 'console', 'refund_booking', '{B}', '{"amount":100}'),
          (now(), 'console', 'refund_booking', '{B}', '{"amount":700}'),
          (now(), 'console', 'refund_booking', '{C}', '{"amount":900}')`);
    });
    const { rows } = await context.pool.query("select amount from staff_drafts order by subject");
    expect(rows.map(({ amount }) => amount)).toEqual([450, 700, null]);
  });
});
