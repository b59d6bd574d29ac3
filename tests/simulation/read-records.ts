/** Mail, refunds, invoices and payouts that wait or run. A job that was replaced while it ran stays behind, spent. */
export const unfinishedJobs = `
  select task_identifier, last_error from graphile_worker.jobs where task_identifier ~ '^(send-|mail-|pay-|invoice-|release-document)'
  and task_identifier <> 'send-reminders' and (attempts < max_attempts or locked_at is not null)`;

/** Plain rows, the sandbox's objects and the inbox: nothing that the app has added up or summarised. */
export async function readRecords({ pool, sandbox, inbox }) {
  const all = async (query) => (await pool.query(query)).rows;
  const charges = sandbox.charges();
  return {
    spots: await all("select id, spaces from spots"),
    occupancies: await all(
      "select booking_id as id, upper(during) as ends_at from occupancies where booking_id is not null",
    ),
    bookings: await all(
      `select b.*, b.last_day::text, u.email as owner_email,
        (select -coalesce(sum(total), 0)::integer from orders where booking_id = b.id and total < 0) as credited,
        (select sum(total)::integer from orders where booking_id = b.id and paid_at is not null and total > 0) as total
      from bookings b join users u on u.id = b.owner_id`,
    ),
    payments: await all("select p.*, o.kind, o.stay from payments p join orders o on o.id = p.order_id"),
    orders: await all("select * from orders"),
    overstays: await all(
      "select *, exists (select from occupancies where overstay_id = o.id) as takes_space from overstays o",
    ),
    displacements: await all("select * from displacements"),
    refunds: await all("select * from refunds"),
    disputes: await all("select booking_id from disputes"),
    alerts: await all("select * from staff_alerts where resolved_at is null"),
    accounts: await all("select * from payout_accounts"),
    lines: await all("select * from ledger_lines"),
    documents: await all("select *, month::text, issued_on::text from documents order by position"),
    peppol: sandbox.peppolDocuments(),
    commission: await all(
      `select owner_id, done.month::text, -sum(amount)::integer as amount
      from ledger_lines join ledger_entries entry on entry.id = entry_id
      join invoiced_months done on done.month = date_trunc('month', at at time zone 'Europe/Brussels')
      where account = 'commission' group by 1, 2`,
    ),
    jobs: await all(unfinishedJobs),
    stripe: {
      sessions: sandbox.sessions(),
      charges: charges.filter(({ paid }) => paid),
      failedCharges: charges.filter(({ status }) => status === "failed"),
      refunds: sandbox.refunds().filter(({ status }) => status !== "failed"),
      disputes: sandbox.disputes().filter(({ status }) => status !== "won"),
      transfers: sandbox.transfers(),
      accounts: sandbox.accounts(),
      payouts: sandbox.payouts().filter(({ status }) => status !== "failed"),
      transactions: transactionsOf(sandbox, charges),
      balance: sandbox.balance(),
    },
    mails: inbox.mails(),
  };
}

/** Those of charges and disputes, which carry the fees, get their booking's `reference`. */
function transactionsOf(sandbox, charges) {
  const references = new Map(charges.map(({ id, metadata }) => [id, metadata.booking]));
  for (const { id, charge } of sandbox.disputes()) references.set(id, references.get(charge));
  return sandbox.balanceTransactions().map((row) => ({ ...row, reference: references.get(row.source) }));
}
