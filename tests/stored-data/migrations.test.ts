// What a migration works out from stored rows, where the releases' fixtures hold no such row.

import { randomUUID } from "node:crypto";
import { sql } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { loadDatabase } from "@/cli/backup/load-database";
import { periodOf, wholeDays } from "@/lib/core/stay";
import { alwaysOpen } from "@/lib/core/weekly-hours";
import { countFreeSpaces } from "@/lib/listings/availability/count-free-spaces";
import { compareAddresses } from "@/lib/listings/checks/compare-addresses";
import { isStillDue, readBookingTotal, readSoldPrice } from "@/lib/payments/orders";
import { findHoldingPayment } from "@/lib/payments/payments";
import { rangeLiteral } from "@/lib/platform/columns";
import journal from "@/migrations/meta/_journal.json";
import { nameOf } from "../places/support";
import { suiteContext } from "../support/context";
import { engines } from "../support/database";

describe.each(engines)("on %s", (engine) => {
  const context = suiteContext({ engine });

  /** Stores rows as a restore does, with the triggers off and the schema as it was before `tag`. Then migrates. */
  function storeBefore(tag, store) {
    const migrations = journal.entries
      .slice(
        0,
        journal.entries.findIndex((entry) => entry.tag.endsWith(tag)),
      )
      .map(({ when }) => when);
    return context.db.transaction((tx) => loadDatabase(tx, { migrations, sequences: {} }, () => store(tx)));
  }

  test("bookings from before the summary of booked periods still take their spaces", async () => {
    const period = periodOf(wholeDays("2027-04-22"));
    await storeBefore("0190_booked_during", async (db) => {
      await db.execute(sql`insert into users (id, email) values ('owner', 'owner@example.com')`);
      for (const spaces of [2, 5, 500]) {
        const id = `lot${spaces}`;
        await db.execute(sql`
          insert into spots (id, owner_id, reference, status, name, type, street, postcode, city, latitude, longitude,
            position, spaces, day_price, weekly_hours)
          values (${id}, 'owner', ${id}, 'published', 'Lot', 'lot', 'Rue de Mérode',
            '1060', 'Saint-Gilles', 50.834, 4.339, point(0, 0), ${spaces}, 1200, ${alwaysOpen}::bit(672))`);
        await db.execute(sql`
          insert into occupancies (spot_id, kind, during) values (${id}, 'booking', ${rangeLiteral(period)})`);
      }
    });
    expect(await countFreeSpaces(context, { spotId: "lot2", periods: [period] })).toBe(1);
    expect(await countFreeSpaces(context, { spotId: "lot5", periods: [period] })).toBe(4);
    expect(await countFreeSpaces(context, { spotId: "lot500", periods: [period] })).toBe(499);
  });

  test("of stored listings, only the later claim to an address waits for staff", async () => {
    await storeBefore("_trust", (db) =>
      db.execute(sql`
        with listed (id, street, number, year) as (
          values ('later', 'de Merodestraat', '12 bus 1', 2026), ('older', 'Rue de Mérode', '12', 2025),
            ('alone', 'Rue de Mérode', '14', 2026)
        ), owners as (
          insert into users (id, email) select id, id || '@example.com' from listed
        ), secrets as (
          insert into spot_secrets (spot_id, house_number, latitude, longitude) select id, number, 50.834, 4.339 from listed
        )
        insert into spots (id, owner_id, reference, status, name, type, street, postcode, city, latitude, longitude,
          position, spaces, day_price, weekly_hours, created_at)
        select id, id, id, 'published', 'Lot', 'lot', street, '1060', 'Saint-Gilles', 50.834, 4.339, point(0, 0), 1, 1200,
          ${alwaysOpen}::bit(672), make_date(year, 1, 1) from listed`),
    );
    await compareAddresses(context);
    const { rows } = await context.pool.query("select spot_id, kind from listing_checks");
    expect(rows).toEqual([{ spot_id: "later", kind: "shared_address" }]);
  });

  test("bookings from before orders keep their receipts", async () => {
    const rates = { dayPrice: 1200, hourPrice: 40, weekendPrice: 800, weekPrice: 6000 };
    const timed = (to, end_time) => ({ from: "2027-04-22", to, start_time: "08:00", end_time });
    const days = (to) => wholeDays("2027-04-22", to);
    const sold = {
      minimum: {
        stay: timed("2027-04-22", "10:15"),
        payments: [[timed("2027-04-22", "10:15"), 300, "paid"]],
      },
      week: { stay: days("2027-05-01"), payments: [[days("2027-05-01"), 9200, "paid"]] },
      extended: {
        stay: days("2027-04-28"),
        payments: [
          [days("2027-04-22"), 1200, "paid"],
          [days("2027-04-30"), 7200, "expired"],
          [days("2027-04-28"), 3600, "paid"],
          [days("2027-04-23"), 1200, "paid"],
          [days("2027-04-29"), 1200, "open"],
        ],
      },
      waived: { stay: timed("2027-04-22", "19:00"), payments: [[timed("2027-04-22", "18:00"), 400, "paid"]] },
    };
    const ids = Object.fromEntries(Object.keys(sold).map((name) => [name, randomUUID()]));
    await storeBefore("_orders", async (db) => {
      for (const [name, { stay, payments }] of Object.entries(sold)) {
        const total = payments.reduce((sum, [, amount, status]) => sum + (status === "paid" ? amount : 0), 0);
        const { start, end } = periodOf(stay);
        await db.execute(sql`
          insert into bookings (id, reference, token, pass, status, spot_id, owner_id, place, stay, starts_at, ends_at,
            rates, total, commission_percent, terms_version, email, plate, language, created_at, confirmed_at)
          values (${ids[name]}, ${name}, ${name}, ${name}, 'confirmed', '', '', '{}', ${stay}, ${start}, ${end},
            ${rates}, ${total}, 12.5, '1', '', '', 'en', now(), now())`);
        for (const [index, [paidFor, amount, status]] of payments.entries())
          await db.execute(sql`
            insert into payments (id, booking_id, kind, status, stay, amount, commission, return_key,
              created_at, hold_until, check_at)
            values (gen_random_uuid(), ${ids[name]}, ${index ? "extension" : "stay"}, ${status}, ${paidFor},
              ${amount}, ${Math.round(amount / 8)}, ${name + index}, now(), now(), now())`);
      }
    });

    const receiptOf = async (name) => {
      const { lines, waived } = await readSoldPrice(context.db, ids[name]);
      const parts = lines.map(({ quantity, kind, unitPrice }) => `${quantity} ${kind} at ${unitPrice}`);
      return `${parts.join(", ")}; ${waived} waived, ${await readBookingTotal(context.db, ids[name])} paid`;
    };
    expect(await receiptOf("minimum")).toBe("3 hour at 40, 1 minimum at 180; 0 waived, 300 paid");
    expect(await receiptOf("week")).toBe(
      "1 week at 6000, 2 day at 1200, 1 weekend_day at 800; 0 waived, 9200 paid",
    );
    expect(await receiptOf("extended")).toBe("1 week at 6000; 0 waived, 6000 paid");
    expect(await receiptOf("waived")).toBe("11 hour at 40; 40 waived, 400 paid");
    expect(await isStillDue(context.db, (await findHoldingPayment(context.db, ids.extended)).order)).toBe(
      true,
    );
    const { rows: unbalanced } = await context.pool.query(`
      select from orders o left join order_lines line on line.order_id = o.id group by o.id
      having (o.total, o.commission) is distinct from (sum(quantity * unit_price), sum(line.commission))`);
    expect(unbalanced).toEqual([]);
  });

  test("streets from before the index of whole words are found, also by words that have since got synonyms", async () => {
    const streets = [
      ["Bareelstraat", "bareel rue bareelstraat", "Bareelstr. Spa"],
      ["Rue des Bains", "rue bains ruedesbains", "rue Bains Spa"],
      ["Rue du Travail", "rue travail ruedutravail", "rue Travail Spa"],
      ["Kantoorlaan", "kantoor avenue kantoorlaan", "avenue Kantoor Spa"],
    ];
    await storeBefore("_houses_and_place_words", async (db) => {
      await db.execute(sql`insert into places_revision (revision) values ('released')`);
      for (const [name, searchText] of streets)
        await db.execute(sql`
          insert into places (id, kind, names, aliases, latitude, longitude, importance, postcode, municipality,
            search_text, row_count, import_id)
          values (${name}, 'street', ${{ local: name }}, '[]', 50.49, 5.86, 0.05, '4900', '{"local":"Spa"}',
            ${searchText}, 1, gen_random_uuid())`);
    });
    for (const [name, , shortened] of streets)
      for (const typed of [`${name} Spa`, shortened])
        expect.soft(await nameOf(context, typed)).toContain(name);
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
