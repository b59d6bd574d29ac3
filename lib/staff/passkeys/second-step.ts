import { eq } from "drizzle-orm";
import {
  allowsPasskeys,
  type PasskeyContext,
  passkeysOf,
  recordStep,
  usableOf,
} from "@/lib/auth/passkeys/passkeys";
import { passkeys } from "@/lib/auth/passkeys/tables";
import {
  askToCreate,
  askToSign,
  type Prompt,
  takeChallenge,
  verifySigned,
} from "@/lib/auth/passkeys/webauthn";
import { AppError } from "@/lib/core/app-error";
import { recordAudit } from "../audit-log";
import type { StaffInput } from "../context";
import { countTry, staffSessionOf, withHolder } from "./holder";

/** What the step asks of her, or why she cannot take it. */
export async function readStep(context: PasskeyContext, { actor }: StaffInput) {
  const keys = await passkeysOf(context, staffSessionOf(actor).userId);
  if (!allowsPasskeys(context.settings.PUBLIC_URL)) return "unfit_address";
  if (keys.length === 0) return "create";
  return usableOf(context, keys).length > 0 ? "sign" : "moved";
}

/** `addPasskey` takes the answer of someone who had none, and `passStep` any other. */
export async function beginStep(context: PasskeyContext, { actor }: StaffInput): Promise<Prompt> {
  await countTry(context, actor);
  return withHolder(context, actor, (within, holder) => {
    if (holder.keys.length === 0) return askToCreate(within, holder, []);
    // Were she to make a new one now, a change of address would leave only her mailbox to guard the console.
    if (holder.usable.length === 0) throw new AppError("forbidden", "passkey_moved");
    return askToSign(within, holder.sessionId, holder.usable);
  });
}

export async function passStep(
  context: PasskeyContext,
  { actor, signed }: StaffInput<"signed">,
): Promise<void> {
  const challenge = await takeChallenge(context, await countTry(context, actor));
  await withHolder(context, actor, async (within, { sessionId, usable }) => {
    const { id, counter } = await verifySigned(within, challenge, signed, usable);
    await within.db
      .update(passkeys)
      .set({ counter, lastUsedAt: within.clock.now() })
      .where(eq(passkeys.id, id));
    await recordStep(within, sessionId, id);
    await recordAudit(within, actor, { action: "use_passkey", area: null });
  });
}

/** Anyone can read the demo's inbox, and its sample staff are shared, so a passkey there would only shut others out. */
export async function skipStep(context: PasskeyContext, { actor }: StaffInput): Promise<void> {
  if (context.settings.mode !== "demo") throw new AppError("forbidden", "passkey");
  await recordStep(context, staffSessionOf(actor).sessionId, null);
}
