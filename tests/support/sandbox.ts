import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { createTransport } from "nodemailer";
import { afterAll, beforeAll, beforeEach } from "vitest";
import { startSandbox } from "@/demo/sandbox/start-sandbox";
import { testClock, testStart } from "./clock";
import { createTestContext } from "./context";

/**
 * A test context that pays in a sandbox and mails to its inbox, all on one clock. `context.sandbox` is
 * the control (demo/sandbox/control.ts); its events wait for `deliverEvents({ to })`. `context.inbox.mails(to)`
 * reads the mail. `skipSmtp` hands mail straight to the inbox, for a test that sends thousands.
 */
export async function createSandboxContext({ skipSmtp = false, settings = {}, ...options } = {}) {
  const dataDir = await mkdtemp(path.join(tmpdir(), "oprit-sandbox-"));
  const clock = testClock();
  const sandbox = await startSandbox({ port: 0, dataDir, clock });
  const context = await createTestContext({
    ...options,
    clock,
    settings: { ...sandbox.settings, ...settings },
  });
  if (skipSmtp) context.mailer.send = (message) => handOver(message, sandbox.inbox);
  async function close() {
    await sandbox.close();
    await context.close();
    await rm(dataDir, { recursive: true, force: true });
  }
  return { ...context, sandbox: sandbox.control, inbox: sandbox.inbox, close };
}

/** One such context for the enclosing suite. Each test starts on a fresh clock, with no faults and no waiting events. */
export function sandboxContext(options = {}) {
  const context = {};
  beforeAll(async () => {
    Object.assign(
      context,
      await createSandboxContext(typeof options === "function" ? await options() : options),
    );
  });
  beforeEach(() => {
    context.clock.set(testStart);
    context.sandbox.recover();
    context.sandbox.loseEvents();
    context.inbox.setOutage(false);
  });
  afterAll(() => context.close?.());
  return context;
}

async function handOver(mail, inbox) {
  const { message } = await createTransport({ streamTransport: true, buffer: true }).sendMail(mail);
  await inbox.receive(message, mail.to.address);
}
