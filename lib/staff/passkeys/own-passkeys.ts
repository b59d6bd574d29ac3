import { eq } from "drizzle-orm";
import { z } from "zod";
import {
  type PasskeyContext,
  passkeyHost,
  passkeysOf,
  recordStep,
  usableOf,
} from "@/lib/auth/passkeys/passkeys";
import { type Passkey, passkeys } from "@/lib/auth/passkeys/tables";
import { askToCreate, type Prompt, takeChallenge, verifyCreated } from "@/lib/auth/passkeys/webauthn";
import { requireStaff, roles, userIdOf } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { optional, parseInput, text } from "@/lib/core/input";
import { recordAudit } from "../audit-log";
import type { StaffInput } from "../context";
import { countTry, type Holder, withHolder } from "./holder";
import { queuePasskeyMail } from "./passkey-mail";

export const passkeyLimits = { count: 10, nameLength: 60 };

const nameInput = z.object({
  name: optional(text(passkeyLimits.nameLength).refine((name) => !/\p{Cc}/u.test(name))),
});

export async function listPasskeys(context: PasskeyContext, { actor }: StaffInput) {
  requireStaff(actor, ...roles);
  const keys = await passkeysOf(context, userIdOf(actor));
  const usable = usableOf(context, keys);
  return keys.map((key) => {
    const { id, name, host, createdAt, lastUsedAt } = key;
    return {
      id,
      name,
      host,
      createdAt,
      lastUsedAt,
      isUsable: usable.includes(key),
      isLast: isLast(key, { keys, usable }),
    };
  });
}

/** The name is checked here too, before her device makes a passkey that we would refuse. */
export async function beginAdding(context: PasskeyContext, input: StaffInput<"name">): Promise<Prompt> {
  await countTry(context, input.actor);
  parseInput(nameInput, input);
  return withHolder(context, input.actor, (within, holder) => {
    requireMayAdd(holder);
    return askToCreate(within, holder, holder.usable);
  });
}

/** Making her first passkey also passes the step. */
export async function addPasskey(
  context: PasskeyContext,
  input: StaffInput<"created" | "name">,
): Promise<void> {
  const { actor } = input;
  const challenge = await takeChallenge(context, await countTry(context, actor));
  const { name } = parseInput(nameInput, input);
  await withHolder(context, actor, async (within, holder) => {
    requireMayAdd(holder);
    const { userId, sessionId } = holder;
    const key = await verifyCreated(within, challenge, input.created);
    const [added] = await within.db
      .insert(passkeys)
      .values({ ...key, userId, name, host: passkeyHost(within), createdAt: within.clock.now() })
      .onConflictDoNothing()
      .returning();
    if (!added) throw new AppError("invalid_input", "passkey_refused");
    if (!holder.hasPassed) await recordStep(within, sessionId, key.id);
    await recordAudit(within, actor, { action: "add_passkey", area: null });
    await queuePasskeyMail(within, userId, holder.keys.length === 0 ? "first" : "added");
  });
}

function requireMayAdd({ keys, hasPassed }: Holder): void {
  if (keys.length > 0 && !hasPassed) throw new AppError("forbidden", "passkey");
  if (keys.length >= passkeyLimits.count)
    throw new AppError("invalid_input", "passkey_limit", { params: { max: passkeyLimits.count } });
}

export async function removePasskey(
  context: PasskeyContext,
  { actor, passkey_id }: StaffInput<"passkey_id">,
): Promise<void> {
  await withHolder(context, actor, async (within, holder) => {
    if (!holder.hasPassed) throw new AppError("forbidden", "passkey");
    const key = holder.keys.find(({ id }) => id === passkey_id);
    if (!key) throw new AppError("not_found", "passkey");
    if (isLast(key, holder)) throw new AppError("invalid_input", "passkey_last");
    await within.db.delete(passkeys).where(eq(passkeys.id, key.id));
    await recordAudit(within, actor, { action: "remove_passkey", area: null });
    await queuePasskeyMail(within, holder.userId, "removed");
  });
}

/** Without any passkey her mailbox could make a new one, and without a usable one she would be shut out. */
function isLast(key: Passkey, { keys, usable }: Pick<Holder, "keys" | "usable">): boolean {
  return keys.length === 1 || (usable.length === 1 && usable.includes(key));
}
