import { sql } from "drizzle-orm";
import { bookingMailJob } from "@/lib/bookings/mail/queue-mail";
import { refundJob } from "@/lib/bookings/refunds/owe-refund";
import { payoutMailJob } from "@/lib/payouts/transfers/record-outcome";
import { transferJob } from "@/lib/payouts/transfers/send-transfer";
import { alertMailJob } from "@/lib/platform/alerts";
import type { Database } from "@/lib/platform/database";

const names = [bookingMailJob, alertMailJob, payoutMailJob, refundJob, transferJob].map(({ name }) => name);

/** Takes back the mail and money jobs that this transaction queued, which the worker would run in the present. */
export async function takeOwnJobs(tx: Database): Promise<{ name: string; payload: unknown }[]> {
  const { rows } = await tx.execute<{ name: string; payload: unknown }>(sql`
    with taken as (
      delete from graphile_worker._private_jobs job using graphile_worker._private_tasks task
      where task.id = job.task_id and task.identifier in ${names} and job.created_at = transaction_timestamp()
      returning job.id, task.identifier as name, job.payload)
    select name, payload from taken order by id`);
  return rows;
}
