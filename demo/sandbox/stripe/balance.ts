import { z } from "zod";
import { type Endpoints, endpoint, list } from "./endpoint";
import type { BalanceTransaction, Charge, Dispute, Payout, Refund, Transfer } from "./objects";
import { day, get, newId, type State, StripeError } from "./state";

export const balanceEndpoints: Endpoints = {
  "GET /v1/balance_transactions": list("balance_transaction", ["currency", "source", "type"], hasAppeared),
  "GET /v1/balance": endpoint(z.strictObject({}), (state) => {
    const { available, pending } = readBalance(state);
    return {
      object: "balance",
      available: [{ amount: available, currency: "eur" }],
      pending: [{ amount: pending, currency: "eur" }],
    };
  }),
  "GET /v1/account": endpoint(z.strictObject({}), ({ conditions }) => ({
    object: "account",
    id: "acct_sandbox",
    settings: { payouts: { schedule: { interval: conditions.payoutInterval } } },
  })),
};

function hasAppeared({ hidden }: BalanceTransaction, now: number): boolean {
  return hidden.appearsAt === undefined || hidden.appearsAt <= now;
}

export function readBalance(state: State) {
  const now = state.now();
  const balance = { available: 0, pending: 0 };
  for (const row of state.rows.all("balance_transaction"))
    if (hasAppeared(row, now)) balance[row.available_on <= now ? "available" : "pending"] += row.net;
  return { ...balance, total: balance.available + balance.pending };
}

type Movement = Pick<BalanceTransaction, "type" | "amount"> & Partial<BalanceTransaction>;

export function moveBalance(state: State, movement: Movement): BalanceTransaction {
  const { type, amount, fee = 0, created = state.now() } = movement;
  return state.rows.add<BalanceTransaction>({
    object: "balance_transaction",
    id: newId("txn"),
    available_on: created,
    balance_type: "payments",
    created,
    currency: "eur",
    fee,
    net: amount - fee,
    reporting_category: type,
    source: null,
    hidden: {},
    ...movement,
  });
}

export const fees = { bankMethod: 35, failedDebit: 350, dispute: 2000 };

const isCard = (charge: Charge) => charge.payment_method_details.type === "card";

/** The balance counts a debit from the day on which it goes to the bank, and any other charge once it has succeeded. */
export const isDebit = (charge: Charge) => charge.payment_method_details.type === "sepa_debit";

export function recordCharge(state: State, charge: Charge, created = state.now()): void {
  const { transactionDelay } = state.conditions;
  moveBalance(state, {
    type: isCard(charge) ? "charge" : "payment",
    reporting_category: "charge",
    source: charge.id,
    amount: charge.amount,
    fee: isCard(charge) ? Math.round(charge.amount * 0.015) + 25 : fees.bankMethod,
    created,
    available_on: created + 3 * day,
    hidden: transactionDelay > 0 && !isDebit(charge) ? { appearsAt: created + transactionDelay } : {},
  });
}

export function recordFailedDebit(state: State, charge: Charge, created = state.now()): void {
  moveBalance(state, {
    type: "payment_failure_refund",
    reporting_category: "charge_failure",
    source: charge.id,
    amount: -charge.amount,
    fee: fees.failedDebit - fees.bankMethod,
    created,
  });
}

export function recordRefund(state: State, { id, charge, amount, created }: Refund): void {
  const type = isCard(get(state, "charge", charge)) ? "refund" : "payment_refund";
  moveBalance(state, { type, reporting_category: "refund", source: id, amount: -amount, created });
}

export function recordTransfer(state: State, { id, amount, created }: Transfer): void {
  moveBalance(state, { type: "transfer", source: id, amount: -amount, created });
}

export function recordDispute(state: State, { id }: Dispute, movement: Omit<Movement, "type">) {
  const reporting_category = movement.amount < 0 ? "dispute" : "dispute_reversal";
  return moveBalance(state, { ...movement, type: "adjustment", reporting_category, source: id });
}

/** To the platform's own bank. Unlike Stripe, it does not wait for money to become available. */
export function payOut(state: State, amount: number): Payout {
  if (amount < 1 || amount > readBalance(state).total)
    throw new StripeError("The balance is too low for this payout.", { code: "balance_insufficient" });
  const payout = state.rows.add<Payout>({
    object: "payout",
    id: newId("po"),
    amount,
    created: state.now(),
    currency: "eur",
    status: "paid",
  });
  moveBalance(state, { type: "payout", source: payout.id, amount: -amount });
  return payout;
}

export function failPayout(state: State, id: string): Payout {
  const payout = get(state, "payout", id);
  if (payout.status === "failed") throw new StripeError("This payout has already failed.");
  const { amount } = payout;
  moveBalance(state, { type: "payout_failure", reporting_category: "payout_reversal", source: id, amount });
  return state.rows.update(payout, { status: "failed" });
}

/** A journal from before the sandbox had a balance gets the transactions of what it holds. */
export function addPastTransactions(state: State): void {
  const { rows } = state;
  if (rows.all("balance_transaction").length > 0) return;
  for (const charge of rows.all("charge")) {
    if (charge.paid || isDebit(charge)) recordCharge(state, charge, charge.created);
    if (charge.status === "failed" && isDebit(charge)) recordFailedDebit(state, charge, charge.created);
  }
  for (const refund of rows.all("refund")) if (refund.status !== "failed") recordRefund(state, refund);
  for (const transfer of rows.all("transfer")) recordTransfer(state, transfer);
  for (const dispute of rows.all("dispute"))
    for (const movement of dispute.balance_transactions) recordDispute(state, dispute, movement);
}
