import type pg from "pg";
import type { AppContext } from "@/lib/app-context";
import { lanes, serverPoolSize } from "@/lib/jobs/tasks";
import { startWorker } from "@/lib/jobs/worker";
import { writeCalls } from "@/lib/platform/call-log";
import { claimDatabase } from "@/lib/platform/installation";
import type { Logger } from "@/lib/platform/log";
import { openDatabase } from "@/lib/platform/open-database";
import { openReplica } from "@/lib/platform/replica";
import type { Settings } from "@/lib/platform/settings";
import { keepReadingAhead } from "@/lib/search/sketches/read-ahead";
import type { Defer } from "../cleanup";
import { stopSignal, withCleanup } from "../cleanup";
import { requestHandler } from "./handle-request";
import type { Listener } from "./listen";
import { captureConsole, fromSource, startNextApp } from "./next-app";
import { createRequestQueue } from "./request-queue";
import { servePages } from "./serve-pages";
import { serveTools } from "./serve-tools";

interface Serving {
  listener: Listener;
  pool: pg.Pool;
  runsJobs?: boolean;
  onReady(): unknown;
}

/** Answers requests and runs jobs until a signal, then finishes those in hand. */
export function serve(context: AppContext, serving: Serving): Promise<void> {
  const { listener, pool, runsJobs = true, onReady } = serving;
  return withCleanup(async (defer) => {
    if (!fromSource) defer(captureConsole(context.log));
    defer(() => writeCalls(context));
    const app = await startNextApp(listener);
    defer(app.close);
    if (runsJobs) defer((await startWorker(context, pool, lanes)).stop);
    defer(keepReadingAhead(context));
    const queue = createRequestQueue(listener.server, () => pool.waitingCount > 0);
    const pages = servePages(context, app.handle, { keepsPages: !fromSource });
    // From source, only Next takes up changes to the code.
    const handle = fromSource ? pages : serveTools(context, pages);
    listener.answerWith(requestHandler(context, handle, queue));
    defer(listener.close);
    const stopped = stopSignal();
    await Promise.race([onReady(), stopped]);
    await stopped;
    context.log.info("Finishing the requests and jobs in hand");
  });
}

/** What a server runs on: its own database, migrated and watched, and the replica if there is one. */
export async function openDatabases(
  settings: Pick<Settings, "DATABASE_URL" | "DATABASE_READ_URL" | "dataDir" | "mode">,
  log: Logger,
  defer: Defer,
  { poolSize = serverPoolSize, isClaimed = false } = {},
) {
  const { db, pool, watch, isReadOnly, close } = await openDatabase(settings, log, poolSize);
  defer(close);
  if (!isClaimed) await claimDatabase({ db, pool }, settings.mode, log);
  const { DATABASE_URL, DATABASE_READ_URL } = settings;
  const replica =
    DATABASE_URL && DATABASE_READ_URL ? openReplica(DATABASE_READ_URL, db, log, poolSize) : undefined;
  defer(() => replica?.close());
  return { db, pool, replica, isDatabaseAway: watch(), isDatabaseReadOnly: isReadOnly };
}
