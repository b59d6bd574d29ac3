import type Stripe from "stripe";

// The fields that the sandbox fills in, picked from Stripe's own types so that the two cannot drift apart.
// A row's `hidden` part is the sandbox's own bookkeeping, and is never sent.

export type Session = Pick<
  Stripe.Checkout.Session,
  | "id"
  | "object"
  | "cancel_url"
  | "created"
  | "currency"
  | "customer_email"
  | "expires_at"
  | "livemode"
  | "locale"
  | "metadata"
  | "mode"
  | "payment_method_types"
  | "payment_status"
  | "status"
  | "url"
> & {
  amount_total: number;
  payment_intent: string | null;
  success_url: string;
  hidden: {
    lines: { name: string; description?: string; amount: number }[];
    note?: string;
    intent: Pick<PaymentIntent, "metadata" | "transfer_group" | "setup_future_usage">;
  };
};

export type PaymentIntent = Pick<
  Stripe.PaymentIntent,
  | "id"
  | "object"
  | "amount"
  | "amount_received"
  | "created"
  | "currency"
  | "livemode"
  | "metadata"
  | "status"
  | "transfer_group"
> &
  Payer & {
    latest_charge: string;
    last_payment_error?: Pick<
      Stripe.PaymentIntent.LastPaymentError,
      "type" | "code" | "decline_code" | "message"
    >;
    setup_future_usage?: "off_session";
  };

/** Only where a method is saved or a saved one is used. */
interface Payer {
  customer?: string;
  payment_method?: string;
}

export type Charge = Pick<
  Stripe.Charge,
  | "id"
  | "object"
  | "amount"
  | "amount_captured"
  | "amount_refunded"
  | "captured"
  | "created"
  | "currency"
  | "disputed"
  | "livemode"
  | "metadata"
  | "paid"
  | "refunded"
  | "status"
  | "transfer_group"
> &
  Payer & {
    payment_intent: string;
    payment_method_details: Pick<Stripe.Charge.PaymentMethodDetails, "type"> & {
      [Type in "card" | "bancontact" | "ideal" | "sepa_debit"]?: Partial<
        Stripe.Charge.PaymentMethodDetails[Type]
      >;
    };
    /** What the bank will say to a debit, and when. */
    hidden?: { outcome: "succeeded" | "failed"; settlesAt: number };
  };

export type Customer = Pick<Stripe.Customer, "id" | "object" | "created" | "email">;

/** How the bank behind a saved method answers the next charges. */
export interface Bank {
  /** A card says so at once. A debit fails later, for any answer but `pays`. */
  answer: "pays" | "declines" | "lacks_funds" | "asks_authentication";
  /** How long a debit is under way. */
  days: number;
}

export type PaymentMethod = Pick<Stripe.PaymentMethod, "id" | "object" | "created"> & {
  customer: string | null;
  type: "card" | "sepa_debit";
  hidden: { mandate: string | null; bank: Bank };
};

export type Mandate = Pick<Stripe.Mandate, "id" | "object" | "status" | "type"> & {
  created: number;
  payment_method: string;
};

export type Refund = Pick<
  Stripe.Refund,
  "id" | "object" | "amount" | "created" | "currency" | "failure_reason" | "metadata" | "pending_reason"
> & { charge: string; payment_intent: string; status: "pending" | "succeeded" | "failed" };

export type Dispute = Pick<
  Stripe.Dispute,
  | "id"
  | "object"
  | "amount"
  | "created"
  | "currency"
  | "is_charge_refundable"
  | "livemode"
  | "metadata"
  | "reason"
  | "status"
> & {
  charge: string;
  payment_intent: string;
  balance_transactions: Pick<
    Stripe.BalanceTransaction,
    "id" | "object" | "amount" | "created" | "currency"
  >[];
};

export type Transfer = Pick<
  Stripe.Transfer,
  | "id"
  | "object"
  | "amount"
  | "amount_reversed"
  | "created"
  | "currency"
  | "description"
  | "livemode"
  | "metadata"
  | "reversed"
  | "transfer_group"
> & { destination: string; source_transaction: string | null };

export type Payout = Pick<Stripe.Payout, "id" | "object" | "amount" | "created" | "currency" | "status">;

export type BalanceTransaction = Pick<
  Stripe.BalanceTransaction,
  | "id"
  | "object"
  | "amount"
  | "available_on"
  | "balance_type"
  | "created"
  | "currency"
  | "fee"
  | "net"
  | "reporting_category"
  | "type"
> & { source: string | null; hidden: { appearsAt?: number } };

export type Account = Pick<
  Stripe.V2.Core.Account,
  | "id"
  | "object"
  | "applied_configurations"
  | "contact_email"
  | "created"
  | "dashboard"
  | "livemode"
  | "metadata"
> & { hidden: { stage: "new" | "active" | "without_bank" | "restricted" } };

export interface Onboarding {
  object: "onboarding";
  id: string;
  account: string;
  expiresAt: number;
  refreshUrl: string;
  returnUrl: string;
}

export interface WebhookEvent {
  object: "event";
  id: string;
  type: Stripe.Event["type"];
  created: number;
  livemode: false;
  data: { object: { id: string } };
  hidden: { waiting: boolean };
}

/** The first answer to a request with an idempotency key. */
export interface Replay {
  object: "replay";
  id: string;
  expiresAt: number;
  request: unknown;
  status: number;
  body: unknown;
}

export type Resource =
  | Session
  | PaymentIntent
  | Charge
  | Refund
  | Dispute
  | Transfer
  | Customer
  | PaymentMethod
  | Mandate
  | Payout
  | BalanceTransaction;
export type Row = Resource | Account | Onboarding | WebhookEvent | Replay;
