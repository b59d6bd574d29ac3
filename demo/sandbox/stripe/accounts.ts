import type Stripe from "stripe";
import { z } from "zod";
import { type Endpoints, endpoint, euro, metadata, text, webAddress } from "./endpoint";
import type { Account } from "./objects";
import { get, minute, newId, type State, StripeError, shown } from "./state";

const include = z.array(z.literal("configuration.recipient")).default([]);

const creation = z.strictObject({
  contact_email: z.email({ pattern: z.regexes.unicodeEmail }),
  dashboard: z.literal("express"),
  identity: z.strictObject({ country: z.string().length(2) }),
  defaults: z.strictObject({
    currency: euro.optional(),
    locales: z.array(text).optional(),
    responsibilities: z.strictObject({
      fees_collector: z.literal("application"),
      losses_collector: z.literal("application"),
    }),
  }),
  configuration: z.strictObject({
    recipient: z.strictObject({
      capabilities: z.strictObject({
        stripe_balance: z.strictObject({ stripe_transfers: z.strictObject({ requested: z.literal(true) }) }),
      }),
    }),
  }),
  metadata,
  include,
});

const linkCreation = z.strictObject({
  account: text,
  use_case: z.strictObject({
    type: z.literal("account_onboarding"),
    account_onboarding: z.strictObject({ refresh_url: webAddress, return_url: webAddress }),
  }),
});

export const accountEndpoints: Endpoints = {
  "POST /v2/core/accounts": endpoint(creation, (state, params) =>
    described(createAccount(state, params), params.include),
  ),
  "GET /v2/core/accounts/:id": endpoint(z.strictObject({ include }), (state, params, id) =>
    described(get(state, "v2.core.account", id), params.include),
  ),
  "POST /v2/core/account_links": endpoint(linkCreation, createAccountLink),
  "POST /v1/accounts/:id/login_links": endpoint(z.strictObject({}), (state, _, id): Stripe.LoginLink => {
    if (get(state, "v2.core.account", id).hidden.stage === "new")
      throw new StripeError("An account that has not completed onboarding has no login link.");
    return { object: "login_link", created: state.now(), url: `${state.url}/express/${id}` };
  }),
};

export function setStage(state: State, id: string, stage: Account["hidden"]["stage"]): Account {
  return state.rows.update(get(state, "v2.core.account", id), { hidden: { stage } });
}

function createAccount(state: State, params: z.output<typeof creation>): Account {
  const { contact_email, dashboard, metadata } = params;
  return state.rows.add<Account>({
    object: "v2.core.account",
    id: newId("acct"),
    applied_configurations: ["recipient"],
    contact_email,
    created: timestamp(state.now()),
    dashboard,
    livemode: false,
    metadata,
    hidden: { stage: "new" },
  });
}

/** Version 2 of the API leaves out whatever `include` does not name. */
function described(account: Account, included: z.output<typeof include>): Stripe.V2.Core.Account {
  if (included.length === 0) return shown(account);
  const stripe_balance = {
    stripe_transfers: capability(takesTransfers(account)),
    payouts: capability(account.hidden.stage === "active"),
  };
  return {
    ...shown(account),
    configuration: { recipient: { applied: true, capabilities: { stripe_balance } } },
  };
}

export const takesTransfers = ({ hidden }: Account) =>
  hidden.stage === "active" || hidden.stage === "without_bank";

function capability(
  isActive: boolean,
): Stripe.V2.Core.Account.Configuration.Recipient.Capabilities.StripeBalance.StripeTransfers {
  return isActive
    ? { status: "active", status_details: [] }
    : {
        status: "restricted",
        status_details: [{ code: "requirements_past_due", resolution: "provide_info" }],
      };
}

function createAccountLink(
  state: State,
  { account, use_case }: z.output<typeof linkCreation>,
): Stripe.V2.Core.AccountLink {
  const { id, expiresAt } = state.rows.add({
    object: "onboarding",
    id: newId("link"),
    account: get(state, "v2.core.account", account).id,
    expiresAt: state.now() + 10 * minute,
    refreshUrl: use_case.account_onboarding.refresh_url,
    returnUrl: use_case.account_onboarding.return_url,
  });
  return {
    object: "v2.core.account_link",
    account,
    created: timestamp(state.now()),
    expires_at: timestamp(expiresAt),
    livemode: false,
    url: `${state.url}/onboarding/${id}`,
    use_case,
  };
}

const timestamp = (seconds: number) => new Date(seconds * 1000).toISOString();
