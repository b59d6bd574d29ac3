import { once } from "node:events";
import { existsSync } from "node:fs";
import { connect, type Socket } from "node:net";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import pg from "pg";
import type { Logger } from "../log";
import { becomeOwner, type Owner } from "./owner";
import { latestTerm, openSocketFolder, type Term } from "./ownership";
import { readFrame } from "./protocol";
import { Session } from "./session";

/** All connections share one backend, where the names of their prepared statements would collide. */
class NamelessClient extends pg.Client {
  override query(query: unknown, ...rest: unknown[]) {
    const isNamed = typeof query === "object" && query !== null && "name" in query;
    return Reflect.apply(super.query, this, [isNamed ? { ...query, name: undefined } : query, ...rest]);
  }
}

/** The database in a data directory. Any number of processes may hold it; one of them runs it. */
export function embeddedDatabase(dataDir: string, log: Logger) {
  const sockets = openSocketFolder(path.join(dataDir, "run"));
  let owner: Owner | undefined;
  let succession: Promise<void> | undefined;

  async function takeOver(ended: Term): Promise<void> {
    try {
      owner = (await becomeOwner(path.join(dataDir, "database"), sockets, ended, log)) ?? owner;
    } finally {
      succession = undefined;
    }
  }

  /** A connection that has the database to itself. Nothing is sent before that, so trying again is safe. */
  async function takeTurn(): Promise<Socket> {
    for (;;) {
      const term = latestTerm(sockets.path);
      const reply = term.socketName ? await askForTurn(sockets.address(term.socketName)) : "dead";
      if (typeof reply === "object") return reply;
      if (reply === "later") await pause(10);
      else {
        succession ??= takeOver(term);
        await succession;
      }
    }
  }

  const hub = { takeTurn, sessions: new Set<Session>() };
  const poolConfig: pg.PoolConfig = {
    user: "postgres",
    ssl: false,
    Client: NamelessClient,
    stream: () => new Session(hub),
  };
  return {
    poolConfig,
    /** End the pool first. */
    async close() {
      await owner?.close();
      sockets.close();
    },
  };
}

export const hasEmbeddedDatabase = (dataDir: string) => existsSync(path.join(dataDir, "database"));

/** Whether some process is running it. */
export async function isEmbeddedInUse(dataDir: string): Promise<boolean> {
  if (!hasEmbeddedDatabase(dataDir)) return false;
  const sockets = openSocketFolder(path.join(dataDir, "run"));
  const { socketName } = latestTerm(sockets.path);
  const reply = socketName ? await askForTurn(sockets.address(socketName)) : "dead";
  if (typeof reply === "object") reply.destroy();
  sockets.close();
  return reply !== "dead";
}

async function askForTurn(address: string): Promise<Socket | "dead" | "later"> {
  const socket = connect(address).on("error", () => {});
  try {
    await once(socket, "connect");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ECONNREFUSED") return "dead";
    if (code === "EAGAIN" || code === "ECONNRESET") return "later";
    throw error;
  }
  return (await readFrame(socket)) ? socket : "later";
}
