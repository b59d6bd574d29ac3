import { and, arrayContains, eq } from "drizzle-orm";
import { z } from "zod";
import { answerAuthorization, readAuthorization } from "@/lib/auth/assistants/authorization";
import { oauthAccessTokens, oauthRefreshTokens } from "@/lib/auth/assistants/tables";
import { listConnections } from "@/lib/auth/assistants/tokens";
import type { AuthContext } from "@/lib/auth/auth";
import { requireStaff, roles, userIdOf } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { parseInput, text } from "@/lib/core/input";
import { recordAudit } from "./audit-log";
import type { StaffContext, StaffInput } from "./context";

/**
 * Her answer on the consent page. better-auth would grant any scope to any user, so the role is asked
 * for here. `cookie` holds the actor's session. Gives the client's address to go on to.
 */
export async function answerConsent(
  context: StaffContext & AuthContext,
  { actor, request, accept, cookie }: StaffInput<"request"> & { accept: boolean; cookie: string },
): Promise<string> {
  userIdOf(actor);
  const authorization = await readAuthorization(context, request);
  const { role, clientId, clientName } = authorization;
  if (accept) requireStaff(actor, role);
  const next = await answerAuthorization(context, authorization, { accept, cookie });
  if (accept)
    await recordAudit(context, actor, {
      action: "connect_assistant",
      area: role,
      subjects: [clientId],
      assistant: clientName,
    });
  return next;
}

export async function listAssistants(context: StaffContext, { actor }: StaffInput) {
  requireStaff(actor, ...roles);
  return listConnections(context, userIdOf(actor));
}

const connectionInput = z.object({ client_id: text(100), scope: z.enum(roles) });

/** Ends one of her own connections, from its next request. */
export async function disconnectAssistant(
  context: StaffContext,
  input: StaffInput<"client_id" | "scope">,
): Promise<void> {
  const { actor } = input;
  requireStaff(actor, ...roles);
  const { client_id: clientId, scope } = parseInput(connectionInput, input);
  await context.db.transaction(async (db) => {
    const within = { ...context, db };
    const userId = userIdOf(actor);
    const connection = (await listConnections(within, userId)).find((each) => each.clientId === clientId);
    const deleteFrom = (table: typeof oauthRefreshTokens | typeof oauthAccessTokens) =>
      db
        .delete(table)
        .where(
          and(eq(table.userId, userId), eq(table.clientId, clientId), arrayContains(table.scopes, [scope])),
        )
        .returning({ id: table.id });
    const deleted = [...(await deleteFrom(oauthRefreshTokens)), ...(await deleteFrom(oauthAccessTokens))];
    if (deleted.length === 0) throw new AppError("not_found", "access");
    await recordAudit(within, actor, {
      action: "disconnect_assistant",
      area: scope,
      subjects: [clientId],
      assistant: connection?.name,
    });
  });
}
