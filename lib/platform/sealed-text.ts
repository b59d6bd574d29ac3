import { hkdfSync } from "node:crypto";
import { CompactEncrypt, compactDecrypt } from "jose";
import type { Settings } from "./settings";

type Secret = Pick<Settings, "APP_SECRET">;

const keyOf = ({ APP_SECRET }: Secret, purpose: string) =>
  new Uint8Array(hkdfSync("sha256", APP_SECRET, "", purpose, 32));

/** Encrypts a secret that has to be stored. Each `purpose` has its own key, so never reword one. */
export function sealText(settings: Secret, purpose: string, text: string): Promise<string> {
  return new CompactEncrypt(Buffer.from(text))
    .setProtectedHeader({ alg: "dir", enc: "A256GCM" })
    .encrypt(keyOf(settings, purpose));
}

/** Undefined after a change of `APP_SECRET`. */
export async function openSealed(settings: Secret, purpose: string, sealed: string) {
  const opened = await compactDecrypt(sealed, keyOf(settings, purpose)).catch(() => undefined);
  return opened && Buffer.from(opened.plaintext).toString();
}
