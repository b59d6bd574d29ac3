import { z } from "zod";
import { takesTransfers } from "./accounts";
import { recordTransfer } from "./balance";
import {
  type Endpoints,
  endpoint,
  euro,
  expanded,
  expansions,
  integer,
  list,
  metadata,
  retrieve,
  text,
} from "./endpoint";
import type { Charge, Transfer } from "./objects";
import { get, newId, type State, StripeError } from "./state";

const creation = z.strictObject({
  amount: integer.pipe(z.number().min(1)),
  currency: euro,
  destination: text,
  source_transaction: text.optional(),
  transfer_group: text.optional(),
  description: text.optional(),
  metadata,
  expand: expansions("transfer"),
});

type Creation = z.output<typeof creation>;

export const transferEndpoints: Endpoints = {
  "POST /v1/transfers": endpoint(creation, (state, params) =>
    expanded(state, createTransfer(state, params), params.expand),
  ),
  "GET /v1/transfers": list("transfer", ["destination", "transfer_group"]),
  "GET /v1/transfers/:id": retrieve("transfer"),
};

function createTransfer(state: State, params: Creation): Transfer {
  if (!takesTransfers(get(state, "v2.core.account", params.destination)))
    throw new StripeError("The destination's `stripe_transfers` capability is not active.", {
      code: "insufficient_capabilities_for_transfer",
    });
  const source = params.source_transaction ? get(state, "charge", params.source_transaction) : undefined;
  if (source) checkSource(state, source, params);
  if (state.conditions.emptyBalance)
    throw new StripeError("The available balance is too low for this transfer.", {
      code: "balance_insufficient",
    });
  const transfer = state.rows.add<Transfer>({
    object: "transfer",
    id: newId("tr"),
    amount: params.amount,
    amount_reversed: 0,
    created: state.now(),
    currency: params.currency,
    description: params.description ?? null,
    destination: params.destination,
    livemode: false,
    metadata: params.metadata,
    reversed: false,
    source_transaction: source?.id ?? null,
    transfer_group: params.transfer_group ?? source?.transfer_group ?? null,
  });
  recordTransfer(state, transfer);
  return transfer;
}

function checkSource({ rows }: State, source: Charge, { amount, transfer_group }: Creation): void {
  if (source.transfer_group && transfer_group && source.transfer_group !== transfer_group)
    throw new StripeError("The `source_transaction` already has another `transfer_group`.", {
      param: "transfer_group",
    });
  const earlier = rows.where("transfer", "source_transaction", source.id);
  if (earlier.reduce((sum, transfer) => sum + transfer.amount, amount) > source.amount_captured)
    throw new StripeError("Transfers from one charge must not add up to more than its amount.", {
      param: "amount",
    });
}
