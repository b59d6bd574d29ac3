import type { Server } from "./server-client";

export type Role = "primary" | "replica";

/** What was last seen at an address. */
export type Sight = Server | Error;

export interface Choice {
  url: string;
  server: Server;
}

export type Roster = ReturnType<typeof createRoster>;

/** Knows what stands at each of the addresses of one setting, and which to use. */
export function createRoster(urls: string[], role: Role) {
  const sights = new Map<string, Sight>();
  const newestTimelines = new Map<string, number>();

  /** Whether a standby of this server has been promoted. It may not know, and still take what would then be lost. */
  function isFormerPrimary({ history }: Server): boolean {
    return history !== undefined && history.timeline < (newestTimelines.get(history.system) ?? 0);
  }

  function noteHistory({ history }: Server): void {
    if (history)
      newestTimelines.set(
        history.system,
        Math.max(history.timeline, newestTimelines.get(history.system) ?? 0),
      );
  }

  function objectionTo(server: Server): Error | undefined {
    if (isFormerPrimary(server))
      return new Error("This server was the primary, and a standby has replaced it");
    // A lone address is taken as it is, so that `oprit doctor` can say what is wrong with it.
    if (role === "primary" && server.isStandby && urls.length > 1)
      return new Error("This server is a standby");
    return undefined;
  }

  const isPreferred = ({ server }: Choice) => (role === "primary" ? !server.isReadOnly : server.isStandby);

  return {
    note(url: string, sight: Sight): void {
      sights.set(url, sight);
      if (!(sight instanceof Error)) noteHistory(sight);
    },
    /** Why a new connection must not be used, if there is a reason. */
    judge(server: Server): Error | undefined {
      noteHistory(server);
      return objectionTo(server);
    },
    hasFailed: (url: string) => sights.get(url) instanceof Error,
    /** The first that fits, or why none does. Nothing until each address has been tried. */
    choose(): Choice | Error | undefined {
      const fit: Choice[] = [];
      const failures: Error[] = [];
      for (const url of urls) {
        const sight = sights.get(url);
        if (!sight) return undefined;
        const failure = sight instanceof Error ? sight : objectionTo(sight);
        if (failure) failures.push(failure);
        else fit.push({ url, server: sight as Server });
      }
      return fit.find(isPreferred) ?? fit[0] ?? summarise(failures);
    },
  };
}

function summarise(failures: NodeJS.ErrnoException[]): Error {
  if (failures[0] && failures.length === 1) return failures[0];
  return new Error(
    failures.map(({ message, code }, index) => `Host ${index + 1}: ${message || code}.`).join(" "),
  );
}
