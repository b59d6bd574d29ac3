import { singleton } from "@/lib/platform/singleton";
import { type PublicContext, publicContext } from "./public-context";

/** Every service, for the doors that book, mail and pay. */
export interface AppContext extends PublicContext {}

export function createAppContext(context: PublicContext): AppContext {
  return { ...context };
}

export function appContext(): AppContext {
  return singleton("app-context", () => createAppContext(publicContext()));
}
