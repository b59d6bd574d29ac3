// A process that does rounds of background work, each at a set time, until it is killed.
import { createAppContext } from "@/lib/app-context";
import { tasks } from "@/lib/jobs/tasks";
import { connect } from "@/lib/platform/database";
import { createLogger } from "@/lib/platform/log";
import { createPublicContext } from "@/lib/public-context";
import { runJobs } from "../support/jobs";

process.on("disconnect", () => process.exit());
process.on("message", async ({ url, settings, now, sweeps }) => {
  const log = createLogger("silent");
  const { db, pool } = connect({ connectionString: url, max: 4 }, log);
  const clock = { now: () => new Date(now) };
  const context = { ...createAppContext(createPublicContext({ db, clock, log, settings })), pool };
  for (const { name, run } of tasks) if (sweeps.includes(name)) await run(context).catch(() => {});
  await runJobs(context, { mayFail: true });
  await pool.end();
  process.send("done");
});
process.send("ready");
