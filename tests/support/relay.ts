import { once } from "node:events";
import { connect, createServer } from "node:net";

/** Stands between the app and a database, and can be "open", "refusing" or "hanging". */
export async function startRelay(databaseUrl) {
  let { hostname, port } = new URL(databaseUrl);
  const sockets = new Set();
  let state = "open";
  const server = createServer((client) => {
    if (state === "refusing") return client.resetAndDestroy();
    const upstream = connect(Number(port || 5432), hostname);
    for (const [from, to] of [
      [client, upstream],
      [upstream, client],
    ]) {
      sockets.add(from);
      from.on("data", (bytes) => state === "open" && to.write(bytes)).on("error", () => {});
      from.on("close", () => sockets.delete(from) && to.destroy());
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  function set(next) {
    // Connections that hung have lost bytes, so none goes on afterwards.
    if (next !== "hanging") for (const socket of sockets) socket.destroy();
    state = next;
  }
  return {
    url: Object.assign(new URL(databaseUrl), { hostname: "127.0.0.1", port: server.address().port }).href,
    set,
    /** Like a name that gets another address: the open connections stay where they are. */
    moveTo(url) {
      ({ hostname, port } = new URL(url));
    },
    close() {
      set("refusing");
      server.close();
    },
  };
}
