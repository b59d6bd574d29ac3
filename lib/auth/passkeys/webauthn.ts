import {
  generateAuthenticationOptions,
  generateRegistrationOptions,
  type PublicKeyCredentialCreationOptionsJSON,
  type PublicKeyCredentialRequestOptionsJSON,
  verifyAuthenticationResponse,
  verifyRegistrationResponse,
} from "@simplewebauthn/server";
import { cose, decodeAttestationObject, isoBase64URL } from "@simplewebauthn/server/helpers";
import { eq } from "drizzle-orm";
import { z } from "zod";
import { AppError } from "@/lib/core/app-error";
import type { Store } from "@/lib/platform/context";
import { type PasskeyContext, passkeyHost } from "./passkeys";
import { type Passkey, passkeyChallenges } from "./tables";

/** What the browser is to ask of her device. */
export type Prompt =
  { create: PublicKeyCredentialCreationOptionsJSON } | { sign: PublicKeyCredentialRequestOptionsJSON };

/** Long enough to fetch a phone from another room. */
const timeout = 5 * 60_000;

const supportedAlgorithmIDs = [cose.COSEALG.ES256, cose.COSEALG.RS256];

const describe = ({ id, transports }: Passkey) => ({ id, transports });

export async function askToCreate(
  context: PasskeyContext,
  { sessionId, userId, email }: { sessionId: string; userId: string; email: string },
  existing: Passkey[],
): Promise<Prompt> {
  const create = await generateRegistrationOptions({
    rpName: "Oprit",
    rpID: passkeyHost(context),
    // With the same id each time, her device replaces a passkey that never reached us, or that was reset.
    userID: new TextEncoder().encode(userId),
    userName: email,
    userDisplayName: email,
    excludeCredentials: existing.map(describe),
    authenticatorSelection: { residentKey: "preferred", userVerification: "required" },
    supportedAlgorithmIDs,
    timeout,
  });
  await keepChallenge(context, sessionId, create.challenge);
  return { create };
}

export async function askToSign(
  context: PasskeyContext,
  sessionId: string,
  keys: Passkey[],
): Promise<Prompt> {
  const sign = await generateAuthenticationOptions({
    rpID: passkeyHost(context),
    allowCredentials: keys.map(describe),
    userVerification: "required",
    timeout,
  });
  await keepChallenge(context, sessionId, sign.challenge);
  return { sign };
}

async function keepChallenge({ db, clock }: Store, sessionId: string, challenge: string): Promise<void> {
  const asked = { challenge, expiresAt: new Date(clock.now().getTime() + timeout) };
  await db
    .insert(passkeyChallenges)
    .values({ sessionId, ...asked })
    .onConflictDoUpdate({ target: passkeyChallenges.sessionId, set: asked });
}

/** Call it outside a transaction, so that a refused answer uses the challenge up too. */
export async function takeChallenge({ db, clock }: Store, sessionId: string): Promise<string> {
  const [asked] = await db
    .delete(passkeyChallenges)
    .where(eq(passkeyChallenges.sessionId, sessionId))
    .returning();
  if (!asked || asked.expiresAt <= clock.now()) throw new AppError("invalid_input", "passkey_lapsed");
  return asked.challenge;
}

const answerText = z.string().max(20_000);

const answerWith = <Response extends z.ZodRawShape>(response: Response) =>
  answerText
    .transform((json): unknown => JSON.parse(json))
    .pipe(
      z.object({
        id: z.string(),
        rawId: z.string(),
        type: z.literal("public-key"),
        clientExtensionResults: z.object({}),
        response: z.object({ clientDataJSON: z.string(), ...response }),
      }),
    );

const transport = z.enum(["ble", "cable", "hybrid", "internal", "nfc", "smart-card", "usb"]);

const createdAnswer = answerWith({
  attestationObject: z.string(),
  transports: z
    .array(z.string())
    .default([])
    .transform((named) => transport.options.filter((known) => named.includes(known))),
});

const signedAnswer = answerWith({ authenticatorData: z.string(), signature: z.string() });

const expectationsOf = (context: PasskeyContext, expectedChallenge: string) => ({
  expectedChallenge,
  expectedOrigin: new URL(context.settings.PUBLIC_URL).origin,
  expectedRPID: passkeyHost(context),
  requireUserVerification: true,
});

/** The passkey in a browser's answer, which is JSON. */
export function verifyCreated(context: PasskeyContext, challenge: string, answer: unknown) {
  return orRefuse(async () => {
    const response = createdAnswer.parse(answer);
    if (hasCertificates(response.response.attestationObject)) return undefined;
    const { registrationInfo } = await verifyRegistrationResponse({
      ...expectationsOf(context, challenge),
      response,
      supportedAlgorithmIDs,
    });
    if (!registrationInfo) return undefined;
    const { id, publicKey, counter, transports = [] } = registrationInfo.credential;
    return { id, publicKey: isoBase64URL.fromBuffer(publicKey), counter, transports };
  });
}

/** We ask for none, and to check one the library would fetch whatever address it names. */
function hasCertificates(attestationObject: string): boolean {
  const attestation = decodeAttestationObject(isoBase64URL.toBuffer(attestationObject));
  return (
    !["none", "packed"].includes(attestation.get("fmt")) || Boolean(attestation.get("attStmt").get("x5c"))
  );
}

/** Which of `keys` signed the challenge, with its new count of uses. */
export function verifySigned(context: PasskeyContext, challenge: string, answer: unknown, keys: Passkey[]) {
  return orRefuse(async () => {
    const response = signedAnswer.parse(answer);
    const key = keys.find(({ id }) => id === response.id);
    if (!key) return undefined;
    const { verified, authenticationInfo } = await verifyAuthenticationResponse({
      ...expectationsOf(context, challenge),
      response,
      credential: { ...key, publicKey: isoBase64URL.toBuffer(key.publicKey) },
    });
    return verified ? { id: key.id, counter: authenticationInfo.newCounter } : undefined;
  });
}

/** The library throws a plain error for most faults in an answer. */
async function orRefuse<Verified>(verify: () => Promise<Verified | undefined>): Promise<Verified> {
  const verified = await verify().catch((cause) => {
    throw new AppError("invalid_input", "passkey_refused", { cause });
  });
  if (!verified) throw new AppError("invalid_input", "passkey_refused");
  return verified;
}
