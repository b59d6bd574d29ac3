import { StripeError } from "@/demo/sandbox/stripe/state";
import { isAppError } from "@/lib/core/app-error";
import { tasks } from "@/lib/jobs/tasks";
import { seededRandom } from "@/lib/platform/seeded-random";
import { operator } from "../support/invoices";
import { runJobs } from "../support/jobs";
import { createSandboxContext } from "../support/sandbox";
import { slimInbox } from "./mails";
import { addSpots, createWitness } from "./town";

const staged = /pretending to be unreachable|^Recommand answers 50[34]|^An earlier try to send/;

/** The app on a database, a sandbox and a clock of its own, with a small town to park in. */
export async function createWorld({ engine, seed, spotCount, spotColumns = undefined }) {
  const context = await createSandboxContext({ engine, settings: operator });
  const witness = createWitness();
  const weather = { stripe: false, mail: false, balance: false };

  /** A refusal, the sandbox's "no" to a payer and a staged fault are all part of life. */
  function judge(error) {
    if (isAppError(error) && error.cause) judge(error.cause);
    else if (!isAppError(error) && !(error instanceof StripeError) && !staged.test(error.message))
      witness.surprises.add(`${error.cause?.message ?? ""} ${error.stack}`);
  }
  const attempt = async (action) => {
    try {
      await action();
    } catch (error) {
      judge(error);
    }
  };

  // The app logs some failures and carries on. They count too.
  for (const level of ["warn", "error"]) context.log[level] = ({ err }) => err && judge(err);
  context.inbox = slimInbox(context.clock, context.inbox);
  context.mailer.send = (message) =>
    weather.mail
      ? Promise.reject(new Error("The mail server is pretending to be unreachable."))
      : context.inbox.receive(message);

  return {
    context,
    witness,
    weather,
    attempt,
    spots: await addSpots(context, seededRandom(`${seed}:spots`), spotCount, spotColumns),
    openTabs: [],
    /** How many times the usual town of 24 spots this one is. It has as many times the drivers. */
    size: Math.max(1, spotCount / 24),
    /** The last event of any booking that `findOversold` has seen. */
    lastEvent: 0,
    sentEvents: [],
    sweep: (name) => attempt(() => tasks.find((task) => task.name === name).run(context)),
    work: async (options) => (await runJobs(context, { ...options, mayFail: true })).forEach(judge),
  };
}
