import { randomInt } from "node:crypto";
import { createServer } from "node:net";

function isFree(port) {
  return new Promise((resolve) => {
    const server = createServer().once("error", () => resolve(false));
    server.listen(port, "127.0.0.1", () => server.close(() => resolve(true)));
  });
}

/** The first of `count` free ports in a row, below the range that outgoing connections draw from. */
export async function freePorts(count = 1) {
  for (;;) {
    const first = randomInt(15_000, 32_000);
    const free = await Promise.all(Array.from({ length: count }, (_, offset) => isFree(first + offset)));
    if (free.every(Boolean)) return first;
  }
}
