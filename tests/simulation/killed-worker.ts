// A process that does one round of background work at a set time, until it is killed.
import { once } from "node:events";
import { createAppContext } from "@/lib/app-context";
import { tasks } from "@/lib/jobs/tasks";
import { connect } from "@/lib/platform/database";
import { createLogger } from "@/lib/platform/log";
import { createPublicContext } from "@/lib/public-context";
import { runJobs } from "../support/jobs";

process.on("disconnect", () => process.exit());
process.send("ready");
const [{ url, settings, now, sweeps }] = await once(process, "message");
const log = createLogger("silent");
const { db, pool } = connect({ connectionString: url, max: 4 }, log);
const clock = { now: () => new Date(now) };
const context = { ...createAppContext(createPublicContext({ db, clock, log, settings })), pool };
for (const { name, run } of tasks) if (sweeps.includes(name)) await run(context).catch(() => {});
await runJobs(context, { mayFail: true });
process.send("done");
