/** Mail, refunds and payouts that wait or run. A job that was replaced while it ran stays behind, spent. */
export const unfinishedJobs = `
  select task_identifier, last_error from graphile_worker.jobs where task_identifier ~ '^(send|mail|pay)-'
  and task_identifier <> 'send-reminders' and (attempts < max_attempts or locked_at is not null)`;

/** Plain rows, the sandbox's objects and the inbox: nothing that the app has added up or summarised. */
export async function readRecords({ pool, sandbox, inbox }) {
  const all = async (query) => (await pool.query(query)).rows;
  return {
    spots: await all("select id, spaces from spots"),
    occupancies: await all(
      "select booking_id as id, upper(during) as ends_at from occupancies where booking_id is not null",
    ),
    bookings: await all(
      `select b.*, u.email as owner_email,
        (select sum(total)::integer from orders where booking_id = b.id and paid_at is not null) as total
      from bookings b join users u on u.id = b.owner_id`,
    ),
    payments: await all("select p.*, o.kind from payments p join orders o on o.id = p.order_id"),
    refunds: await all("select * from refunds"),
    alerts: await all("select * from staff_alerts where resolved_at is null"),
    accounts: await all("select * from payout_accounts"),
    lines: await all("select * from ledger_lines"),
    jobs: await all(unfinishedJobs),
    stripe: {
      sessions: sandbox.sessions(),
      charges: sandbox.charges().filter(({ paid }) => paid),
      refunds: sandbox.refunds().filter(({ status }) => status !== "failed"),
      disputes: sandbox.disputes().filter(({ status }) => status !== "won"),
      transfers: sandbox.transfers(),
      accounts: sandbox.accounts(),
    },
    mails: inbox.mails(),
  };
}
