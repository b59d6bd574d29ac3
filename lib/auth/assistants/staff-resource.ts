import type { Role } from "@/lib/core/actor";
import type { Platform } from "@/lib/platform/context";

/** A staff server's address, which is also its name in OAuth. Its scope is the name of the role. */
export const staffResource = ({ settings }: Pick<Platform, "settings">, role: Role) =>
  `${settings.PUBLIC_URL}/mcp/${role}`;
