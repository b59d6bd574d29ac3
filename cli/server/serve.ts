import type pg from "pg";
import type { AppContext } from "@/lib/app-context";
import { lanes } from "@/lib/jobs/tasks";
import { startWorker } from "@/lib/jobs/worker";
import { writeCalls } from "@/lib/platform/calls/record-call";
import { withCleanup } from "../cleanup";
import { stopSignal } from "../stop-signal";
import { captureConsole } from "./capture-console";
import { requestHandler } from "./handle-request";
import type { Listener } from "./listen";
import { fromSource, startNextApp } from "./next-app";

interface Serving {
  listener: Listener;
  pool: pg.Pool;
  onReady(): void;
}

/** Answers requests and runs jobs until a signal, then finishes those in hand. */
export function serve(context: AppContext, { listener, pool, onReady }: Serving): Promise<void> {
  return withCleanup(async (defer) => {
    if (!fromSource) defer(captureConsole(context.log));
    defer(() => writeCalls(context));
    const app = await startNextApp(listener);
    defer(app.close);
    const worker = await startWorker(context, pool, lanes);
    defer(worker.stop);
    listener.answerWith(requestHandler(context, app.handle));
    defer(listener.close);
    const stopped = stopSignal();
    onReady();
    await stopped;
    context.log.info("Finishing the requests and jobs in hand");
  });
}
