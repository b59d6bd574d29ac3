import { createHmac, randomBytes, randomInt } from "node:crypto";
import type { Settings } from "./settings";

/** No look-alikes (0 and o, 1 and l) and no vowels, so an id survives a phone call and spells no word. */
const alphabet = "23456789bcdfghjkmnpqrstvwxz";

/** A short public id. It is not a secret. */
export function randomId(length: number): string {
  return Array.from({ length }, () => alphabet[randomInt(alphabet.length)]).join("");
}

/** An unguessable value that is safe in a URL. */
export function randomSecret(): string {
  return randomBytes(24).toString("base64url");
}

/** Recognises a value again without storing it. */
export function keyedHash({ APP_SECRET }: Pick<Settings, "APP_SECRET">, value: string): string {
  return createHmac("sha256", APP_SECRET).update(value).digest("base64url");
}
