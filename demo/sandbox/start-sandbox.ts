import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { text } from "node:stream/consumers";
import { type Clock, systemClock } from "@/lib/platform/clock";
import { createControl, type Transact } from "./control";
import { createFaults } from "./faults";
import { type Call, json, type Reply } from "./http";
import { startInbox } from "./inbox";
import { checkoutPages } from "./pages/checkout";
import { connectPages } from "./pages/connect";
import { inboxPages } from "./pages/inbox";
import { answerPage } from "./pages/page";
import { peppolPages } from "./pages/peppol";
import { openPeppol } from "./peppol";
import { answerApi } from "./stripe/api";
import { addPastTransactions } from "./stripe/balance";
import { settleDueDebits } from "./stripe/off-session";
import { expireOverdueSessions } from "./stripe/sessions";
import { openState, StripeError } from "./stripe/state";
import { createWebhooks, type Receiver } from "./webhooks";

/** The settings that go with the sandbox. They guard nothing: it has no money, and listens only on loopback. */
const sandboxKeys = { STRIPE_SECRET_KEY: "sk_test_sandbox", STRIPE_WEBHOOK_SECRET: "whsec_sandbox" };

interface SandboxOptions {
  /** 0 takes any free port. */
  port: number;
  dataDir: string;
  webhookUrl?: Receiver;
  webhookSecret?: string;
  clock?: Clock;
}

export type Sandbox = Awaited<ReturnType<typeof startSandbox>>;

/** A stand-in for Stripe, one for a Peppol access point, and an inbox for mail, on loopback. */
export async function startSandbox(options: SandboxOptions) {
  const {
    port,
    dataDir,
    webhookUrl,
    webhookSecret = sandboxKeys.STRIPE_WEBHOOK_SECRET,
    clock = systemClock,
  } = options;
  const server = createServer({ keepAliveTimeout: 120_000 });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const directory = path.join(dataDir, "sandbox");
  const state = openState(directory, url, clock);
  addPastTransactions(state);
  const inbox = await startInbox(directory, clock);
  const peppol = openPeppol(directory, url, clock);
  const faults = createFaults();
  const webhooks = createWebhooks(state, webhookSecret, webhookUrl);
  const pages = {
    ...checkoutPages(state),
    ...connectPages(state),
    ...inboxPages(inbox),
    ...peppolPages(peppol),
  };

  const transact: Transact = (change) => {
    try {
      expireOverdueSessions(state);
      settleDueDebits(state);
      return change();
    } finally {
      state.rows.commit();
      webhooks.sendDue();
    }
  };
  // Sessions expire, debits settle and webhooks are retried even while nobody calls.
  const heartbeat = setInterval(() => {
    try {
      transact(() => undefined);
    } catch {
      // The disk is full, which `isBehind` tells. The next beat writes what is missing.
    }
  }, 500);

  async function answer(request: IncomingMessage): Promise<Reply | undefined> {
    const { method = "GET", headers } = request;
    // The inbox holds sign-in links, so a website must not reach it by pointing its own name at loopback.
    if (!/^(127\.0\.0\.1|localhost):\d+$/.test(headers.host ?? ""))
      return { status: 403, headers: {}, body: "" };
    const call: Call = { method, headers, url: new URL(request.url ?? "/", url), body: await text(request) };
    if (call.url.pathname.startsWith("/api/")) return peppol.answer(call);
    if (/^\/v[12]\//.test(call.url.pathname))
      return faults.apply(call, () => transact(() => answerApi(state, call)));
    return transact(() => answerPage(pages, call));
  }

  server.on("request", async (request, response) => {
    const reply = await answer(request).catch((error) =>
      json(new StripeError(String(error), { type: "api_error" }).body, 500),
    );
    if (reply)
      response.writeHead(reply.status, { "Cache-Control": "no-store", ...reply.headers }).end(reply.body);
    else response.destroy();
  });

  return {
    url,
    inbox,
    /** What points the app at this sandbox and inbox. */
    settings: {
      ...sandboxKeys,
      STRIPE_WEBHOOK_SECRET: webhookSecret,
      SMTP_URL: inbox.smtpUrl,
      sandboxUrl: url,
      inboxUrl: `${url}/inbox`,
      ...peppol.settings,
    },
    control: createControl(state, transact, faults, webhooks, peppol),
    /** Whether it holds changes that the disk would not take. */
    isBehind: () => state.rows.isBehind,
    async close(): Promise<void> {
      clearInterval(heartbeat);
      webhooks.stop();
      server.close().closeAllConnections();
      await inbox.close();
    },
  };
}
