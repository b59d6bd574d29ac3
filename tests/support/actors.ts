import { ensureUser } from "@/lib/auth/users";
import { randomId } from "@/lib/platform/ids-and-secrets";

export const visitor = { kind: "visitor" };

/** A signed-in user with her `email`. Without an address she is new. */
export async function userActor(context, email = `${randomId(8)}@example.com`, roles = []) {
  return { kind: "user", userId: await ensureUser(context, email), roles, email };
}
