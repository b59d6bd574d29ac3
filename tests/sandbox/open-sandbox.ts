import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";
import { startSandbox } from "@/demo/sandbox/start-sandbox";
import { testClock } from "../support/clock";
import { clientFor, sessionParams } from "../support/stripe-client";

export async function temporaryDirectory() {
  const directory = await mkdtemp(path.join(tmpdir(), "oprit-sandbox-"));
  onTestFinished(() => rm(directory, { recursive: true, force: true }));
  return directory;
}

/** A sandbox for one test, and the real client pointed at it. */
export async function openSandbox(options = {}) {
  const clock = testClock();
  const dataDir = options.dataDir ?? (await temporaryDirectory());
  const sandbox = await startSandbox({ port: 0, clock, ...options, dataDir });
  onTestFinished(sandbox.close);
  const stripe = clientFor(sandbox.url);
  const checkout = (params = {}) => stripe.v1.checkout.sessions.create(sessionParams(params));
  const paid = async (method = undefined) => sandbox.control.pay((await checkout()).id, method);
  return { ...sandbox, clock, dataDir, stripe, checkout, paid };
}
