import { eq } from "drizzle-orm";
import { z } from "zod";
import { oauthAccessTokens, oauthConsents, oauthRefreshTokens } from "@/lib/auth/assistants/tables";
import { listConnections, listPersonalTokens } from "@/lib/auth/assistants/tokens";
import { passkeysOf } from "@/lib/auth/passkeys/passkeys";
import { passkeys } from "@/lib/auth/passkeys/tables";
import { actorOf } from "@/lib/auth/sessions";
import { sessions, users } from "@/lib/auth/tables";
import { AppError } from "@/lib/core/app-error";
import { emailInput, parseInput } from "@/lib/core/input";
import { recordAudit } from "../audit-log";
import type { StaffContext, StaffInput } from "../context";
import { queuePasskeyMail } from "./passkey-mail";

/**
 * For a lost or stolen passkey: also ends her sessions, and the assistants that they let in. Personal tokens are
 * the operator's own doing, and stay. Gives nothing for someone who has neither a role nor a passkey.
 */
export async function resetPasskeys(context: StaffContext, input: StaffInput<"email">) {
  if (input.actor.kind !== "operator") throw new AppError("forbidden", "general");
  const { email } = parseInput(z.object({ email: emailInput }), input);
  return context.db.transaction(async (db) => {
    const within = { ...context, db };
    const [user] = await db.select().from(users).where(eq(users.email, email)).for("update");
    if (!user) return undefined;
    const keys = await passkeysOf(within, user.id);
    if (keys.length === 0 && (await actorOf(within, user.id)).roles.length === 0) return undefined;

    const connections = await listConnections(within, user.id);
    for (const table of [oauthAccessTokens, oauthRefreshTokens, oauthConsents, sessions, passkeys])
      await db.delete(table).where(eq(table.userId, user.id));
    await recordAudit(within, input.actor, { action: "reset_passkeys", area: null, subjects: [email] });
    await queuePasskeyMail(within, user.id, "reset");
    return {
      removedPasskeys: keys.length,
      endedConnections: connections.length,
      keptTokens: (await listPersonalTokens(within, user.id)).map(({ id }) => id),
    };
  });
}
