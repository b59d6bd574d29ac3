import { and, count, desc, eq, gte, isNotNull, type SQL, sql } from "drizzle-orm";
import { requireStaff, roles } from "@/lib/core/actor";
import { addDays, instantOf, timeZone, today } from "@/lib/core/brussels-time";
import { callsKeptDays } from "@/lib/platform/call-log";
import { mcpCalls as calls } from "@/lib/platform/tables";
import type { StaffContext, StaffInput } from "./context";

const most = 20;

const countOf = (which: SQL) => sql`count(*) filter (where ${which})`.mapWith(Number);
const percentile = (share: number) =>
  sql`coalesce(percentile_cont(${share}::float) within group (order by ${calls.durationMs}), 0)`.mapWith(
    Number,
  );

const failed = isNotNull(calls.errorCode);
const traffic = { calls: count(), errors: countOf(failed), p50: percentile(0.5), p95: percentile(0.95) };
// With hours, two days are an honest night's stay.
const wholeDays = sql`${calls.resultCount} is not null and ${calls.understood}->>'days' is not null
  and ${calls.understood}->>'start_time' is null`;

export type CallReport = Awaited<ReturnType<typeof reportCalls>>;

/** What assistants asked the public servers, over the days that the log keeps. */
export async function reportCalls({ db, clock }: StaffContext, { actor }: StaffInput) {
  requireStaff(actor, ...roles);
  const firstDay = addDays(today(clock.now()), 1 - callsKeptDays);
  const recent = gte(calls.at, instantOf(firstDay, "00:00"));
  const mostOften = (value: SQL, which: SQL) =>
    db
      .select({ value: sql<string>`${value}`, calls: count() })
      .from(calls)
      .where(and(recent, which, isNotNull(value)))
      .groupBy(sql`1`)
      .orderBy(sql`2 desc, 1`)
      .limit(most);

  const [total = { calls: 0, errors: 0, p50: 0, p95: 0 }] = await db
    .select(traffic)
    .from(calls)
    .where(recent);
  const busyDays = await db
    .select({
      day: sql<string>`to_char(${calls.at} at time zone ${timeZone}, 'YYYY-MM-DD')`,
      calls: traffic.calls,
      errors: traffic.errors,
    })
    .from(calls)
    .where(recent)
    .groupBy(sql`1`);
  return {
    total,
    days: Array.from({ length: callsKeptDays }, (_, index) => addDays(firstDay, index)).map(
      (day) => busyDays.find((busy) => busy.day === day) ?? { day, calls: 0, errors: 0 },
    ),
    tools: await db
      .select({ tool: calls.tool, ...traffic })
      .from(calls)
      .where(recent)
      .groupBy(calls.tool)
      .orderBy(desc(count())),
    clients: await db
      .select({
        client: calls.client,
        calls: count(),
        protocols: sql<string | null>`string_agg(distinct ${calls.protocol}, ', ')`,
        daySearches: countOf(wholeDays),
        twoDaySearches: countOf(sql`${wholeDays} and ${calls.understood}->>'days' = '2'`),
      })
      .from(calls)
      .where(recent)
      .groupBy(calls.client)
      .orderBy(desc(count()), calls.client)
      .limit(most),
    errors: await mostOften(sql`${calls.errorCode}`, failed),
    placesNotFound: await mostOften(
      sql`lower(${calls.arguments}->>'destination')`,
      eq(calls.errorCode, "place_not_found"),
    ),
    withoutResult: await mostOften(sql`(${calls.understood}->>'destination')`, eq(calls.resultCount, 0)),
    latest: await db.select().from(calls).where(recent).orderBy(desc(calls.at), desc(calls.id)).limit(most),
  };
}
