import { createHmac } from "node:crypto";
import type { WebhookEvent } from "./stripe/objects";
import { day, type State, shown } from "./stripe/state";

export type SentEvent = Omit<WebhookEvent, "hidden">;

/** A URL, or a function that throws or returns a failed `Response` to refuse an event. */
export type Receiver = string | ((delivery: { body: string; signature: string }) => unknown);

const longestPauseMs = 60_000;

/** Without a receiver, or while withheld, events wait until a test delivers them. */
export function createWebhooks(state: State, secret: string, receiver?: Receiver) {
  const retries = new Map<string, { pauseMs: number; dueAt: number }>();
  let withheld = false;
  let stopped = false;

  const waiting = () => state.rows.all("event");

  function finish({ id }: SentEvent): void {
    const event = state.rows.find("event", id);
    if (!event || stopped) return;
    state.rows.forget(state.rows.update(event, { hidden: { waiting: false } }));
    state.rows.commit();
    retries.delete(id);
  }

  async function send(event: SentEvent, to: Receiver): Promise<void> {
    const body = JSON.stringify(event, null, 2);
    const time = state.now();
    const digest = createHmac("sha256", secret).update(`${time}.${body}`).digest("hex");
    const signature = `t=${time},v1=${digest}`;
    const answer = await (typeof to === "string" ? post(to, body, signature) : to({ body, signature }));
    if (answer instanceof Response && !answer.ok)
      throw new Error(`${event.type} was answered with ${answer.status}.`);
    finish(event);
  }

  async function post(url: string, body: string, signature: string): Promise<Response> {
    const response = await fetch(url, {
      method: "POST",
      body,
      headers: { "Content-Type": "application/json", "Stripe-Signature": signature },
      redirect: "manual",
      signal: AbortSignal.timeout(20_000),
    });
    await response.body?.cancel();
    return response;
  }

  /** Like Stripe, it tries again with growing pauses, and gives up after three days. */
  function sendDue(): void {
    if (!receiver || withheld) return;
    for (const event of waiting()) {
      const { pauseMs = 500, dueAt = 0 } = retries.get(event.id) ?? {};
      if (dueAt > performance.now()) continue;
      retries.set(event.id, { pauseMs, dueAt: Infinity });
      send(shown(event), receiver).catch(() => {
        if (state.now() > event.created + 3 * day) return finish(event);
        retries.set(event.id, {
          pauseMs: Math.min(pauseMs * 2, longestPauseMs),
          dueAt: performance.now() + pauseMs,
        });
      });
    }
  }

  const control = {
    withholdEvents(withhold = true): void {
      withheld = withhold;
    },
    /** Oldest first. */
    waitingEvents: (): SentEvent[] => waiting().map(shown),
    /** One after another, in the order given, whether or not they were delivered before. Throws if one is refused. */
    async deliverEvents({ to = receiver, events = waiting().map(shown) } = {}): Promise<void> {
      if (!to) throw new Error("Say where the events go, with `to`.");
      for (const event of events) await send(event, to);
    },
    loseEvents(events = waiting().map(shown)): void {
      events.forEach(finish);
    },
  };

  function stop(): void {
    stopped = true;
  }

  return { sendDue, stop, control };
}

export type Webhooks = ReturnType<typeof createWebhooks>;
