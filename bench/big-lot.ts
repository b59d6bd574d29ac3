import { addDays, today } from "@/lib/core/brussels-time";
import { addSpot } from "@/tests/support/spots";

export const festival = addDays(today(new Date()), 10);
export const [dayPrice, share] = [1200, 1020];

/**
 * One owner's lot, paid for from 400 days ago until 120 days ahead. A tenth of its bookings are for one festival day.
 * The others last one or two days, or some hours. Every stay that is due has had its transfer, one in ten has an
 * invoice, and one in 47 has lost the platform money.
 */
export async function seedBigLot(context, pool, bookings) {
  const spot = await addSpot(context, { type: "lot", name: "Festival car park", spaces: 5000 });
  const { name, type, street, postcode, city, latitude, longitude } = spot;
  const json = (value) => `$$${JSON.stringify(value)}$$::jsonb`;
  const place = {
    name,
    type,
    street,
    postcode,
    city,
    latitude,
    longitude,
    houseNumber: "1",
    directions: null,
  };
  const party = { name: "Example BV", number: "0999999922", street, postcode, city, country: "BE" };
  const seller = { ...party, status: "vat" };
  const content = {
    ...{ seller, buyer: party, language: "nl", legalLanguage: "nl", about: name, notes: [] },
    lines: [{ name: "Dag", detail: name, quantity: 1, amount: dayPrice, vat: 208 }],
  };
  await pool.query(`
    begin;
    -- The triggers guard one booking at a time.
    set local session_replication_role = replica;
    set local timezone = 'Europe/Brussels';
    create temp table sales on commit drop as
    select *, least(starts - interval '3 days', now() - interval '1 minute' * (1 + n % 86400 * 997 % 86400)) as at,
      '${spot.ownerId}' as owner, '${spot.id}' as spot, 'B' || lpad(n::text, 7, '0') as reference, gen_random_uuid() as id,
      jsonb_strip_nulls(jsonb_build_object('from', first, 'to', last,
        'start_time', to_char(opens, 'HH24:MI'), 'end_time', to_char(closes, 'HH24:MI'))) as stay
    from generate_series(1, ${bookings}) n,
      lateral (select case when n % 10 = 0 then date '${festival}' else current_date - 400 + n * 520 / ${bookings} end as first) a,
      lateral (select first + (n % 10 = 1)::integer as last,
        case when n % 10 in (2, 3) then time '08:00' + interval '1 hour' * (n % 7) end as opens) b,
      lateral (select opens + interval '3 hours' as closes) c,
      lateral (select (first + coalesce(opens, '00:00'))::timestamptz as starts,
        (last + coalesce(closes, '24:00'))::timestamptz as ends) d;

    insert into bookings (id, reference, token, pass, status, spot_id, owner_id, place, stay, starts_at, ends_at, rates,
      commission_percent, email, plate, language, created_at, confirmed_at)
    select id, reference, id, id, 'confirmed', spot, owner, ${json(place)}, stay, starts, ends, ${json({ dayPrice })}, 15,
      'driver' || n || '@example.com', 'CAR-' || n, 'nl', at, at from sales order by at;
    insert into occupancies (spot_id, kind, during, booking_id)
    select spot, 'booking', tstzrange(starts, ends), id from sales where ends > now() - interval '7 days';
    insert into orders (id, booking_id, kind, stay, total, commission, created_at, paid_at, position, seller)
    select id, id, 'stay', stay, 1200, 180, at, at, 1, ${json(seller)} from sales;
    insert into order_lines (order_id, position, kind, days, quantity, unit_price, vat, commission)
    select id, 0, 'day', array[first], 1, 1200, 208, 180 from sales;
    insert into payments (id, booking_id, order_id, status, amount, received, return_key, created_at, hold_until, check_at, paid_at)
    select id, id, id, 'paid', 1200, 1200, id, at, at, at, at from sales;
    insert into transfers (payment_id, booking_id, owner_id, payout_id, destination, amount, netted, status, updated_at)
    select id, id, owner, md5(last::text)::uuid, 'acct_example', 1020, 0, 'paid', least(now(), ends + interval '2 days')
    from sales where ends < now() - interval '47 hours';

    create temp table entries on commit drop as
    select nextval(pg_get_serial_sequence('ledger_entries', 'id')) as entry, * from (
      select kind, id, n, at from sales, unnest(array['charge', 'stripe_fee']) kind
      union all
      select 'transfer', payment_id, 1, updated_at from transfers order by at) each;
    insert into ledger_entries (id, key, kind, at, payment_id) overriding system value
    select entry, kind || ':' || id, kind, at, case when kind <> 'transfer' then id end from entries;
    insert into ledger_lines (entry_id, account, amount, booking_id, owner_id)
    select entry, account, amount * case when kind = 'stripe_fee' and n % 47 = 0 then 5 else 1 end, id,
      case when kind <> 'stripe_fee' then '${spot.ownerId}' end
    from entries join (values
      ('charge', 'stripe', 1200), ('charge', 'owed_to_owners', -1020), ('charge', 'commission', -180),
      ('stripe_fee', 'stripe_fees', 43), ('stripe_fee', 'stripe', -43),
      ('transfer', 'owed_to_owners', 1020), ('transfer', 'stripe', -1020)
    ) line (kind, account, amount) using (kind) order by entry;
    insert into unsummed (owner_id, booking_id, line_id) select '${spot.ownerId}', booking_id, id from ledger_lines;

    insert into documents (issuer, year, sequence, number, kind, owner_id, booking_id, payment_id, entry_id,
      issued_on, total, vat, content)
    select '${party.number}', extract(year from sales.at), sales.n, 'OP-' || sales.n, 'invoice', owner, id, id, entry,
      sales.at, 1200, 208, ${json(content)} || jsonb_build_object(
        'reference', reference, 'paidOn', sales.at::date, 'period', stay)
    from sales join entries using (id) where kind = 'charge' and sales.n % 10 = 5 order by entry;
    insert into deliveries (document_id, bundle, queued_at, mail, mailed_at)
    select id, id, issued_on, 'sent', issued_on from documents;
    insert into tax_profiles (owner_id, status, first_name, last_name) values ('${spot.ownerId}', 'small', 'Example', 'Owner');
    insert into payout_accounts (owner_id, stripe_account_id, readiness) values ('${spot.ownerId}', 'acct_example', 'ready');
    select recount_lot('${spot.id}', ${spot.spaces});
    commit;`);
  return spot;
}
