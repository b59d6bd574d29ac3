import type { Faults } from "./faults";
import type { PeppolSandbox } from "./peppol";
import { setStage } from "./stripe/accounts";
import { failPayout, moveBalance, payOut, readBalance } from "./stripe/balance";
import { appealDispute, closeDispute, openDispute } from "./stripe/disputes";
import type { BalanceTransaction, Bank, Row } from "./stripe/objects";
import { settleDebit } from "./stripe/off-session";
import { chargeOf, completeUnpaid, pay, settlePayment } from "./stripe/payments";
import { createRefund, settleRefund } from "./stripe/refunds";
import { endMandate, savedMethodOf } from "./stripe/saved-methods";
import { type Conditions, type State, shown, usualConditions } from "./stripe/state";
import type { Webhooks } from "./webhooks";

export type Transact = <Result>(change: () => Result) => Result;

const lastingKinds = [
  "checkout.session",
  "payment_intent",
  "charge",
  "customer",
  "payment_method",
  "mandate",
  "refund",
  "dispute",
  "v2.core.account",
  "transfer",
  "payout",
  "balance_transaction",
] as const;

/**
 * What payers, banks and Stripe's dashboard do, for tests. It has no HTTP routes.
 * A `session` is its id or its URL; a `payment` may also be the id of its PaymentIntent or Charge.
 * A saved `method` is its id, or that of its customer, its mandate or a payment that saved or used it.
 */
export function createControl(
  state: State,
  transact: Transact,
  faults: Faults,
  webhooks: Webhooks,
  peppol: PeppolSandbox,
) {
  const act = <Changed extends Row>(change: () => Changed) => shown(transact(change));
  const idOf = (reference: string) => reference.slice(reference.lastIndexOf("/") + 1);
  const listOf =
    <Kind extends Row["object"]>(kind: Kind) =>
    ({ where, last = Infinity }: { where?: [field: string, value: unknown]; last?: number } = {}) =>
      transact(() =>
        (where ? state.rows.where(kind, ...where) : state.rows.all(kind)).slice(-last).map(shown),
      );
  const handedOver = new Map<string, string>();
  return {
    ...faults.control,
    ...webhooks.control,
    ...peppol.control,
    pay: (session: string, method?: string) => act(() => pay(state, idOf(session), method)),
    completeUnpaid: (session: string) => act(() => completeUnpaid(state, idOf(session))),
    settlePayment: (session: string, outcome: "succeeded" | "failed") =>
      act(() => settlePayment(state, idOf(session), outcome)),
    setBank: (method: string, bank: Partial<Bank>) =>
      act(() => {
        const saved = savedMethodOf(state, idOf(method));
        return state.rows.update(saved, {
          hidden: { ...saved.hidden, bank: { ...saved.hidden.bank, ...bank } },
        });
      }),
    /** Before its day, on which it would settle by itself. */
    settleDebit: (payment: string, outcome: "succeeded" | "failed") =>
      act(() => settleDebit(state, chargeOf(state, payment), outcome)),
    endMandate: (method: string) => act(() => endMandate(state, savedMethodOf(state, idOf(method)))),
    refundFromDashboard: (payment: string, amount?: number) =>
      act(() => createRefund(state, chargeOf(state, idOf(payment)), { amount })),
    settleRefund: (refund: string, outcome: "succeeded" | "failed") =>
      act(() => settleRefund(state, refund, outcome)),
    openDispute: (payment: string, amount?: number) =>
      act(() => openDispute(state, chargeOf(state, idOf(payment)), amount)),
    appealDispute: (dispute: string) => act(() => appealDispute(state, dispute)),
    closeDispute: (dispute: string, outcome: "won" | "lost") =>
      act(() => closeDispute(state, dispute, outcome)),
    activateAccount: (account: string) => act(() => setStage(state, account, "active")),
    restrictAccount: (account: string) => act(() => setStage(state, account, "restricted")),
    restrictPayouts: (account: string) => act(() => setStage(state, account, "without_bank")),
    /** Available plus pending. */
    balance: () => transact(() => readBalance(state).total),
    payOut: (amount: number) => act(() => payOut(state, amount)),
    failPayout: (payout: string) => act(() => failPayout(state, payout)),
    /** What has no object of its own here, such as a `topup` or a `stripe_fee`. */
    moveBalance: (type: BalanceTransaction["type"], amount: number, rest?: Partial<BalanceTransaction>) =>
      act(() => moveBalance(state, { ...rest, type, amount })),
    setConditions(conditions: Partial<Conditions>): void {
      Object.assign(state.conditions, conditions);
    },
    /** Ends every fault and unusual condition. Objects and waiting events stay. */
    recover(): void {
      faults.clear();
      peppol.recover();
      webhooks.control.withholdEvents(false);
      Object.assign(state.conditions, usualConditions);
    },
    /** The objects that are new or changed since the last call, for another sandbox to `adopt`. */
    handOver(): Row[] {
      const rows = lastingKinds.flatMap((kind): Row[] => state.rows.all(kind));
      const changed = rows.filter((row) => handedOver.get(row.id) !== JSON.stringify(row));
      for (const row of changed) handedOver.set(row.id, JSON.stringify(row));
      return structuredClone(changed);
    },
    adopt: (rows: Row[]) => transact(() => rows.map((row) => state.rows.add(row))),
    // Copies, oldest first.
    sessions: listOf("checkout.session"),
    charges: listOf("charge"),
    savedMethods: listOf("payment_method"),
    refunds: listOf("refund"),
    disputes: listOf("dispute"),
    accounts: listOf("v2.core.account"),
    transfers: listOf("transfer"),
    payouts: listOf("payout"),
    balanceTransactions: listOf("balance_transaction"),
  };
}
