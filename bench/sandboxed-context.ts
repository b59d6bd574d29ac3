import { match } from "node:assert/strict";
import { createAppContext } from "@/lib/app-context";
import { contextOn } from "./searches";

/** As `startInstance` sets them. */
export const siteSettings = {
  PUBLIC_URL: "http://localhost",
  APP_SECRET: "the same secret on every instance",
};

/** Every service, for a benchmark that calls use cases itself. */
export function sandboxedContext(database, sandbox) {
  const context = contextOn(database, { ...siteSettings, ...sandbox.settings });
  // No environment can set this, and without it the client would call the real Stripe.
  context.settings.sandboxUrl = sandbox.settings.sandboxUrl;
  match(context.settings.sandboxUrl, /^http:\/\/(localhost|127\.0\.0\.1):\d+$/);
  return createAppContext(context);
}
