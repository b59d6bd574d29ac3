import { once } from "node:events";
import { createServer, type Socket } from "node:net";
import type { PGlite } from "@electric-sql/pglite";
import { randomId } from "../ids-and-secrets";
import type { Logger } from "../log";
import { openEngine } from "./engine";
import type { SocketFolder } from "./ownership";
import { succeed, type Term } from "./ownership";
import { leavesIdle, readFrame, writeFrame } from "./protocol";

/** PGlite has no autovacuum. */
const vacuumMilliseconds = 15 * 60_000;

export interface Owner {
  /** Lets the open transaction finish. Clients still waiting go to the next owner. */
  close(): Promise<void>;
}

/**
 * Runs the database for every process, unless another one took over first. PGlite has one backend,
 * so each connection is one turn: it waits in line, has the database to itself, and hangs up.
 */
export async function becomeOwner(
  directory: string,
  sockets: SocketFolder,
  ended: Term,
  log: Logger,
): Promise<Owner | undefined> {
  const clients = new Set<Socket>();
  let engine: PGlite | undefined;
  let line: Promise<unknown> = Promise.resolve();
  const inTurn = (work: (engine: PGlite) => Promise<unknown>) => {
    line = line
      .then(() => engine && work(engine))
      .catch((err) => log.error({ err }, "The embedded database failed"));
  };
  const server = createServer((client) => {
    clients.add(client);
    client.on("close", () => clients.delete(client)).on("error", () => {});
    inTurn((engine) => serveTurn(engine, client));
  });
  async function stopListening() {
    for (const client of clients) client.destroy();
    await new Promise((resolve) => server.close(resolve));
  }

  const socketName = randomId(12);
  const opening = once(server.listen(sockets.address(socketName)), "listening").then(async () => {
    if (succeed(sockets.path, ended, socketName)) engine = await openEngine(directory);
  });
  line = opening.catch(() => {});
  await opening.finally(() => engine ?? stopListening());
  if (!engine) return undefined;

  const vacuum = setInterval(() => inTurn((engine) => engine.exec("vacuum analyze")), vacuumMilliseconds);
  return {
    async close() {
      clearInterval(vacuum);
      const closing = engine;
      engine = undefined;
      await line;
      await closing?.close();
      await stopListening();
    },
  };
}

async function serveTurn(engine: PGlite, client: Socket): Promise<void> {
  let idle = true;
  try {
    writeFrame(client, Buffer.alloc(0));
    do {
      const request = await readFrame(client);
      if (!request) break;
      const answer = Buffer.from(await engine.execProtocolRaw(request));
      idle = leavesIdle(answer);
      writeFrame(client, answer);
    } while (!idle);
  } finally {
    client.end().resume();
    if (!idle) await engine.exec("rollback");
  }
}
