/** The settings that go with the sandbox. They guard nothing: it has no money, and listens only on loopback. */
export const sandboxKeys = { STRIPE_SECRET_KEY: "sk_test_sandbox", STRIPE_WEBHOOK_SECRET: "whsec_sandbox" };
