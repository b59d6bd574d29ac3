import { rm, stat } from "node:fs/promises";
import { loadavg } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { withCleanup } from "@/cli/cleanup";
import { createLogger } from "@/lib/platform/log";
import { startCluster } from "@/tests/support/cluster";
import { openMigrated } from "@/tests/support/database";
import { company } from "@/tests/support/invoices";
import { temporaryFolder } from "@/tests/support/processes";
import { openZip } from "@/tests/support/zip";
import { count, machine, postgresVersion, table } from "./markdown";
import { measureCommand } from "./measure-command";

const { values: options } = parseArgs({ options: { bookings: { type: "string", default: "100000" } } });
const limits = { mb: 500, ratio: 12 };
const bookingsPerOwner = 100;
const oneInvoiceIn = 10;

const large = Number(options.bookings);
const runs = [await exportYear(large / 10), await exportYear(large)];
console.log(
  table(
    ["Bookings", "Journal lines", "Documents", "File, MB", "Peak memory, MB", "Seconds", "Processor seconds"],
    runs.map((run) =>
      [run.bookings, run.lines, run.documents, run.fileMb, run.peakMb, run.seconds, run.cpuSeconds].map(
        count,
      ),
    ),
  ),
);
const ratio = runs[1].seconds / runs[0].seconds;
console.log(`\nTen times the bookings took ${ratio.toFixed(1)} times as long.`);
console.log(machine({ load: loadavg()[1], versions: [runs[1].version] }));
if (runs[1].peakMb >= limits.mb || ratio > limits.ratio) throw new Error("The export missed its target.");

function exportYear(bookings) {
  return withCleanup(async (defer) => {
    const dataDir = await temporaryFolder();
    defer(() => rm(dataDir, { recursive: true }));
    const postgres = await startCluster();
    defer(postgres.remove);
    const env = { DATABASE_URL: postgres.url };
    const database = await openMigrated({ ...env, dataDir }, createLogger("warn"));
    defer(database.close);
    const stored = await seedYear(database.pool, bookings);

    const file = path.join(dataDir, "books.zip");
    const used = await measureCommand(
      ["books", "export", "2025", "--output", file, "--data-dir", dataDir],
      env,
    );
    const zip = await openZip(file);
    defer(zip.close);
    const journal = await zip.read(zip.entries.find(({ fileName }) => fileName === "journal.csv"));
    const lines = String(journal).trim().split("\n").length - 1;
    const documents = zip.entries.filter(({ fileName }) => /\.(pdf|xml)$/.test(fileName)).length / 2;
    if (lines !== stored.lines || documents !== stored.documents) throw new Error("The export is not whole.");
    const fileMb = Math.round((await stat(file)).size / 1e6);
    return { bookings, lines, documents, fileMb, ...used, version: await postgresVersion(database) };
  });
}

/** Each booking has its charge, Stripe's fee and a transfer. Each owner has an invoice for each month's commission. */
async function seedYear(pool, bookings) {
  const owners = Math.ceil(bookings / bookingsPerOwner);
  const contentOf = (about, line, amount, vat) => `$$${JSON.stringify({
    seller: { ...company, name: "Example BV", number: "0999999922", status: "vat" },
    ...{ buyer: company, language: "nl", legalLanguage: "nl", about },
    lines: [{ name: line, detail: "Oprit aan het station, Gent", quantity: 1, amount, vat }],
    notes: ["Betaald via Stripe.", "Opgemaakt door Example BV in naam en voor rekening van de verkoper."],
  })}$$::jsonb || jsonb_build_object(
    'reference', reference, 'paidOn', day, 'period', jsonb_build_object('from', day, 'to', day))`;
  await pool.query(`
    create temp table sales as
    select n, gen_random_uuid() as id, 'owner-' || n % ${owners} as owner, lpad(n::text, 8, 'B') as reference, at,
      (at at time zone 'Europe/Brussels')::date as day
    from generate_series(1, ${bookings}) n,
      lateral (select timestamptz '2025-01-01 12:00Z' + interval '364 days' * (n::float / ${bookings}) as at) moment;
    create temp table months as
    select gen_random_uuid() as id, owner, date_trunc('month', day)::date as month, to_char(min(day), 'YYYY-MM') as reference,
      (date_trunc('month', min(day)) + interval '1 month -1 day')::date as day
    from sales group by 2, 3;

    insert into bookings (id, reference, token, pass, status, spot_id, owner_id, place, stay, starts_at, ends_at, rates,
      commission_percent, email, plate, language, created_at)
    select id, reference, id, id, 'confirmed', owner, owner, '{}', '{}', at, at + interval '1 day', '{}', 15,
      'driver@example.com', '1ABC123', 'nl', at from sales;
    insert into orders (id, booking_id, kind, stay, total, commission, created_at)
    select id, id, 'stay', '{}', 1200, 180, at from sales;
    insert into payments (id, booking_id, order_id, status, amount, return_key, created_at, hold_until, check_at)
    select id, id, id, 'paid', 1200, id, at, at, at from sales;

    create temp table entries as
    select row_number() over (order by at, kind) as entry, * from (
      select kind, id as subject, id as booking, owner, at from sales, unnest(array['charge', 'stripe_fee', 'transfer']) kind
      union all
      select 'commission_invoiced', id, null, owner, (day + time '23:59:59') at time zone 'Europe/Brussels' from months) each;
    analyze sales, months, entries;
    insert into ledger_entries (id, key, kind, at) overriding system value
    select entry, kind || ':' || subject, kind, at from entries order by entry;
    insert into ledger_lines (entry_id, account, amount, booking_id, owner_id)
    select entry, account, amount, booking, owner from entries join (values
      ('charge', 'stripe', 1200), ('charge', 'owed_to_owners', -1020), ('charge', 'commission', -180),
      ('stripe_fee', 'stripe_fees', 43), ('stripe_fee', 'stripe', -43),
      ('transfer', 'owed_to_owners', 1020), ('transfer', 'stripe', -1020),
      ('commission_invoiced', 'vat_in_commission', 260), ('commission_invoiced', 'vat_due', -260)
    ) line (kind, account, amount) using (kind) order by entry;

    insert into documents (id, issuer, year, sequence, number, kind, owner_id, booking_id, payment_id, entry_id, month,
      issued_on, total, vat, content)
    select id, '0999999922', 2025, row_number() over series, 'OP2025-' || lpad((row_number() over series)::text, 6, '0'),
      'invoice', owner, booking, booking, entry, month, issued, total, vat, content
    from (
      select id, sales.owner, booking, entry, null::date as month, day as issued, 1200 as total, 208 as vat,
        ${contentOf("Parkeren, Kerkstraat 12, 9000 Gent", "Dag", 1200, 208)} as content
      from sales join entries on subject = id and kind = 'charge' where n % ${oneInvoiceIn} = 0
      union all
      select id, owner, null, null, month, day + 1, 1500, 260, ${contentOf("Commissie", "Commissie op reservaties", 1500, 260)}
      from months) each
    window series as (order by issued, id);`);
  await pool.query("vacuum analyze");
  const { rows } = await pool.query(
    "select (select count(*)::int from ledger_lines) as lines, (select count(*)::int from documents) as documents",
  );
  return rows[0];
}
