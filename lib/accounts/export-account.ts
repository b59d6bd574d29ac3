import { eq } from "drizzle-orm";
import { listConnections } from "@/lib/auth/assistants/connections";
import { listPersonalTokens } from "@/lib/auth/assistants/personal-tokens";
import { sessions, userRoles } from "@/lib/auth/tables";
import type { Actor } from "@/lib/core/actor";
import { currency } from "@/lib/core/money";
import type { Platform } from "@/lib/platform/context";
import { limitRate, type RateRule } from "@/lib/platform/rate-limit";
import { exportDriverData } from "./export-guest-data";
import { exportOwnerData } from "./export-owner-data";
import { getAccount } from "./get-account";

const perUser: RateRule = { name: "account-export", limit: 10, windowSeconds: 3600, shared: true };

/** Everything that Oprit holds about her, and nothing about the people she dealt with. */
export async function exportAccount(context: Pick<Platform, "db" | "clock" | "settings">, actor: Actor) {
  const { db, clock } = context;
  const { id, email, language, createdAt } = await getAccount(context, actor);
  await limitRate(context, perUser, id);
  const roles = await db.select().from(userRoles).where(eq(userRoles.userId, id));
  return {
    exported_at: clock.now(),
    currency,
    account: {
      email,
      language,
      created_at: createdAt,
      roles: roles.map(({ role }) => role),
      sessions: await db
        .select({ started_at: sessions.createdAt, expires_at: sessions.expiresAt })
        .from(sessions)
        .where(eq(sessions.userId, id)),
      assistants: [...(await listConnections(context, id)), ...(await listPersonalTokens(context, id))].map(
        ({ name, scope, expiresAt }) => ({ name, scope, expires_at: expiresAt }),
      ),
    },
    as_owner: await exportOwnerData(context, id),
    as_driver: await exportDriverData(db, email),
  };
}
