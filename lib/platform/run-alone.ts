import { once } from "node:events";
import { connect, createServer } from "node:net";
import { latestTerm, openSocketFolder, succeed } from "./embedded/ownership";
import { randomId } from "./ids-and-secrets";
import { OperatorError } from "./operator-error";

/**
 * Does `work`, or refuses with `busy` while another process works under the same `folder`. The lock is a
 * listening socket, like the embedded database's, so a process that is killed leaves none behind.
 */
export async function runAlone<Result>(
  { folder, busy }: { folder: string; busy: string },
  work: () => Promise<Result>,
): Promise<Result> {
  const sockets = openSocketFolder(folder);
  const server = createServer((client) => client.destroy());
  try {
    const last = latestTerm(folder);
    if (last.socketName && (await isListening(sockets.address(last.socketName))))
      throw new OperatorError(busy);
    const socketName = randomId(12);
    await once(server.listen(sockets.address(socketName)), "listening");
    if (!succeed(folder, last, socketName)) throw new OperatorError(busy);
    return await work();
  } finally {
    server.close();
    sockets.close();
  }
}

function isListening(address: string): Promise<boolean> {
  const socket = connect(address);
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}
