import type { Clock } from "./clock";
import type { Database } from "./database";
import type { Logger } from "./log";
import type { Replica } from "./replica";
import type { Settings } from "./settings";
import { singleton } from "./singleton";

/** What every feature may ask for. A use case picks only the members that it needs. */
export interface Platform {
  db: Database;
  /** Only in a server with `DATABASE_READ_URL`. */
  replica?: Replica;
  /** Only in a server. */
  isDatabaseAway?(): boolean;
  /** Only in a server on PostgreSQL, which knows this without a query. */
  isDatabaseReadOnly?(): boolean | undefined;
  /** Only in the demo, which keeps everything on this machine. */
  isDiskFull?(): boolean;
  clock: Clock;
  settings: Settings;
  log: Logger;
}

/** The launcher hands its platform to the Next app, which runs in the same process. */
export function sharePlatform(platform: Platform): void {
  singleton("platform", () => platform);
}

export function runningPlatform(): Platform {
  return singleton("platform", () => {
    throw new Error("The app was started without its launcher. Use `oprit demo` or `oprit start`.");
  });
}

/** Enough to read and change data. Inside a transaction, `db` is that transaction. */
export type Store = Pick<Platform, "db" | "clock">;
