import { createHash } from "node:crypto";

/** A token is long and random, so a fast hash without salt cannot be reversed. */
export const hashToken = (token: string) => createHash("sha256").update(token).digest("base64url");
