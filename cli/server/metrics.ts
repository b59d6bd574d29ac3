import { setTimeout as pause } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { Counter, Gauge, Histogram, Registry } from "prom-client";
import type { Platform } from "@/lib/platform/context";
import { type Observation, observeWith } from "@/lib/platform/observe";
import { readBacklog, readMoneyOwed } from "@/lib/staff/vital-signs";
import type { Defer } from "../cleanup";
import { listen } from "./listen";

export type Metrics = ReturnType<typeof createMetrics>;

type Context = Pick<Platform, "db" | "log">;

/** Serves `/metrics` on a port of its own, which no proxy of the site leads to. */
export async function serveMetrics(context: Context & Pick<Platform, "settings">, defer: Defer) {
  const { METRICS_PORT: port, METRICS_HOST: host = "127.0.0.1" } = context.settings;
  if (!port) return undefined;
  const metrics = createMetrics(context);
  const listener = await listen({ host, port }, "METRICS_PORT");
  defer(listener.close);
  listener.answerWith(async (request, response) => {
    if (request.url?.split("?")[0] !== "/metrics") return response.writeHead(404).end("Ask for /metrics.");
    const text = await metrics.scrape();
    response.writeHead(200, { "content-type": Registry.PROMETHEUS_CONTENT_TYPE }).end(text);
  });
  return metrics;
}

/** Hands over what this process has observed, once a second. */
export function reportRegularly(report: (observations: Observation[], residentBytes: number) => void): void {
  const observations: Observation[] = [];
  observeWith((observation) => observations.push(observation));
  setInterval(() => report(observations.splice(0), process.memoryUsage.rss()), 1000).unref();
}

const buckets = [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10];

/**
 * An instance has one registry, to which its processes report. Summing a registry of each would make every counter
 * fall when a process dies, and a scrape wait for the busiest.
 */
function createMetrics(context: Context) {
  const registry = new Registry();
  const named = (name: string, help: string, ...labelNames: string[]) => ({
    name: `oprit_${name}`,
    help,
    labelNames,
    registers: [registry],
  });
  const requests = new Counter(named("requests_total", "Requests that ended", "route", "status"));
  const requestTimes = new Histogram({ ...named("request_seconds", "Time to answer", "route"), buckets });
  const refusals = new Counter(named("refusals_total", "Requests refused unread", "route", "reason"));
  const searches = new Counter(named("searches_total", "Searches, from any entry point", "outcome"));
  const searchTimes = new Histogram({ ...named("search_seconds", "Time to search"), buckets });
  const replacements = new Counter(named("process_replacements_total", "Serving processes that died"));
  const memory = new Gauge(named("process_resident_bytes", "Memory of each serving process", "process"));
  const [backlog, owed] = [kept(context, readBacklog, 5000), kept(context, readMoneyOwed, 300_000)];

  function record(seen: Observation): void {
    if (seen.of === "refusal") refusals.inc({ route: seen.route, reason: seen.reason });
    else if (seen.of === "search") {
      searches.inc({ outcome: seen.outcome });
      searchTimes.observe(seen.seconds);
    } else {
      requests.inc({ route: seen.route, status: seen.status });
      // Refusals are quick, and would make an overloaded server look fast.
      if (seen.status !== 429 && seen.status !== 503)
        requestTimes.observe({ route: seen.route }, seen.seconds);
    }
  }

  return {
    report(number: number, observations: Observation[], residentBytes: number) {
      observations.forEach(record);
      memory.set({ process: number }, residentBytes);
    },
    noteReplacement(number: number) {
      replacements.inc();
      memory.remove({ process: number });
    },
    async scrape(): Promise<string> {
      const stored = storedFigures(...(await Promise.all([backlog(), owed()])));
      return Registry.merge([registry, stored]).metrics();
    },
  };
}

/** A figure that the database did not give is left out, where an old one or a zero would mislead. */
function storedFigures(
  backlog?: Awaited<ReturnType<typeof readBacklog>>,
  owed?: Awaited<ReturnType<typeof readMoneyOwed>>,
): Registry {
  const registry = new Registry();
  const gauge = (name: string, help: string, ...labelNames: string[]) =>
    new Gauge({ name: `oprit_${name}`, help, labelNames, registers: [registry] });
  gauge("database_up", "Whether the database answered in time").set(backlog ? 1 : 0);
  if (backlog) {
    gauge("holds", "Bookings that await payment").set(backlog.holds);
    gauge("jobs_due", "Jobs that are due or running").set(backlog.dueJobs);
    gauge("jobs_failing", "Jobs whose last try failed").set(backlog.failingJobs);
    gauge("oldest_job_seconds", "How long the oldest job has been due").set(backlog.oldestJobSeconds);
  }
  if (owed) {
    const euros = gauge("owed_euros", "Other people's money in the ledger", "to");
    for (const [to, cents] of Object.entries(owed)) euros.set({ to }, cents / 100);
  }
  return registry;
}

const patienceMs = 2000;

/** However often anyone scrapes, the database is asked once in `ttl`. A late answer serves the next scrape. */
function kept<Figures extends object>(
  { db, log }: Context,
  read: (db: Context["db"]) => Promise<Figures>,
  ttl: number,
): () => Promise<Figures | undefined> {
  const cache = new LRUCache<1, Figures>({ max: 1, ttl, fetchMethod: () => read(db) });
  const fetch = () =>
    cache.fetch(1).catch((err) => void log.warn({ err }, "A figure for the metrics could not be read"));
  return () => Promise.race([fetch(), pause(patienceMs, undefined, { ref: false })]);
}
