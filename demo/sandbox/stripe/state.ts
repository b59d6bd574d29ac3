import path from "node:path";
import type Stripe from "stripe";
import type { Clock } from "@/lib/platform/clock";
import { randomId } from "@/lib/platform/ids-and-secrets";
import { Journal } from "../journal";
import type { Refund, Resource, Row, WebhookEvent } from "./objects";

export const minute = 60;
export const day = 24 * 60 * minute;

/** How the pretended Stripe account is doing. Only tests change it, and a restart resets it. */
export interface Conditions {
  bancontact: boolean;
  emptyBalance: boolean;
  /** On by default for the account's sessions. */
  managedPayments: boolean;
  newRefunds: Refund["status"];
  payoutInterval: "manual" | "daily";
  sepaDebit: boolean;
  /** The seconds by which a charge's balance transaction comes after it. It still bears the charge's time. */
  transactionDelay: number;
  /** As its dashboard lists them. The sandbox's own events go where it was told to send them. */
  webhookEndpoints: Pick<Stripe.WebhookEndpoint, "url" | "status" | "enabled_events">[];
}

export const usualConditions: Conditions = {
  bancontact: true,
  emptyBalance: false,
  managedPayments: false,
  newRefunds: "succeeded",
  payoutInterval: "manual",
  sepaDebit: true,
  transactionDelay: 0,
  webhookEndpoints: [],
};

/** Every change is synchronous, and checked before anything is written, so none is ever seen half done. */
export interface State {
  rows: Journal<Row>;
  conditions: Conditions;
  url: string;
  /** In seconds, as Stripe counts. */
  now(): number;
}

export function openState(directory: string, url: string, clock: Clock): State {
  const now = () => Math.floor(clock.now().getTime() / 1000);
  const rows = new Journal<Row>(path.join(directory, "stripe.jsonl"), (row) => {
    if (row.object === "event") return row.hidden.waiting;
    return row.object !== "replay" || row.expiresAt > now();
  });
  // Releases up to 0.1.1 stored a dispute without its movements.
  for (const dispute of rows.all("dispute")) {
    const { amount, created, status } = dispute;
    dispute.balance_transactions ??= (status === "won" ? [-amount, amount] : [-amount]).map((moved) =>
      movement(moved, created),
    );
  }
  return { rows, conditions: { ...usualConditions }, url, now };
}

export const newId = (prefix: string) => `${prefix}_${randomId(24)}`;

/** Money that a dispute takes from the balance or returns to it. */
const movement = (amount: number, created: number) =>
  ({ object: "balance_transaction", id: newId("txn"), amount, created, currency: "eur" }) as const;

export function get<Kind extends Row["object"]>({ rows }: State, kind: Kind, id: string) {
  const row = rows.find(kind, id);
  if (!row) throw new StripeError(`No such ${kind}: '${id}'`, { status: 404, code: "resource_missing" });
  return row;
}

/** A copy of a row as Stripe would send it. */
export function shown<Shown extends Row>(row: Shown): Omit<Shown, "hidden"> {
  const { hidden: _, ...visible } = row as Shown & { hidden?: unknown };
  return structuredClone(visible);
}

export function announce(state: State, type: WebhookEvent["type"], resource: Resource): void {
  state.rows.add({
    object: "event",
    id: newId("evt"),
    type,
    created: state.now(),
    livemode: false,
    data: { object: shown(resource) },
    hidden: { waiting: true },
  });
}

interface Details {
  status?: number;
  type?: "invalid_request_error" | "idempotency_error" | "api_error" | "card_error";
  code?: string;
  decline_code?: string;
  payment_intent?: object;
  param?: string;
}

/** In the shape that Stripe's client turns into its own errors. */
export class StripeError extends Error {
  readonly status: number;
  readonly body: object;

  constructor(message: string, { status = 400, type = "invalid_request_error", ...details }: Details = {}) {
    super(message);
    this.status = status;
    this.body = { error: { type, message, ...details } };
  }
}
