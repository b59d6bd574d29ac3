import { createHmac } from "node:crypto";
import type { Settings } from "@/lib/platform/settings";

/** Recognises a value again without storing it. */
export function keyedHash({ APP_SECRET }: Pick<Settings, "APP_SECRET">, value: string): string {
  return createHmac("sha256", APP_SECRET).update(value).digest("base64url");
}
