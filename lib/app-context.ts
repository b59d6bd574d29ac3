import { type Auth, createAuth } from "@/lib/auth/auth";
import type { AccessPoint } from "@/lib/peppol/access-point";
import { createRecommand } from "@/lib/peppol/recommand";
import { createMailer, type Mailer } from "@/lib/platform/mail";
import { singleton } from "@/lib/platform/singleton";
import { createStripeGateway, type StripeGateway } from "@/lib/stripe/gateway";
import { type PublicContext, publicContext } from "./public-context";

/** Every service, for the entry points that book, mail and pay. */
export interface AppContext extends PublicContext {
  auth: Auth;
  mailer: Mailer;
  /** Only where the settings name one. */
  peppol?: AccessPoint;
  stripe: StripeGateway;
}

export function createAppContext(context: PublicContext): AppContext {
  return {
    ...context,
    auth: createAuth(context),
    mailer: createMailer(context.settings),
    peppol: createRecommand(context.settings),
    stripe: createStripeGateway(context),
  };
}

export function appContext(): AppContext {
  return singleton("app-context", () => createAppContext(publicContext()));
}
