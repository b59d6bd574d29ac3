import { setTimeout as pause } from "node:timers/promises";
import type { Platform } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { currentSketches } from "./sketch-store";

type Context = Pick<Platform, "db" | "replica" | "clock" | "log" | "isDatabaseAway">;

const betweenLooksMs = 10_000;

/**
 * Reads the sketches as a server starts, and again after a large import, so that no search has to wait seconds for
 * them. Gives the function that stops it.
 */
export function keepReadingAhead(context: Context): () => Promise<void> {
  const stopping = new AbortController();
  async function look(): Promise<void> {
    while (!stopping.signal.aborted) {
      if (!context.isDatabaseAway?.())
        await readAhead(context, stopping.signal).catch((err) =>
          context.log.warn({ err }, "The spots could not be read ahead"),
        );
      await pause(betweenLooksMs, undefined, stopping).catch(() => {});
    }
  }
  const looking = look();
  return () => {
    stopping.abort();
    return looking;
  };
}

/** Reads only the database that searches ask first, since each has sketches of its own. */
export async function readAhead({ db, replica, clock }: Context, signal?: AbortSignal): Promise<void> {
  async function readAll(searched: Database): Promise<void> {
    const { unread, sheetIn } = await currentSketches(searched, clock.now());
    for (const tile of unread) if (!signal?.aborted) await sheetIn(tile);
  }
  await (replica ? replica.ask(readAll) : readAll(db));
}
