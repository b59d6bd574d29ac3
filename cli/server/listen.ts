import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import { OperatorError } from "@/lib/platform/operator-error";

const drainMilliseconds = 20_000;
/** Connections that the system holds for us. Beyond Node's 511, a payment would wait for its own retry. */
const backlog = 4096;

export interface Address {
  host: string;
  port: number;
}

export type Listener = ReturnType<typeof createListener>;

/** Takes the port before any slow work, and answers 503 until `answerWith` is called. */
export async function listen(address: Address, chosenWith?: string): Promise<Listener> {
  const listener = createListener(address, chosenWith);
  await listener.open();
  return listener;
}

export function createListener({ host, port }: Address, chosenWith = "--port") {
  let handler: RequestListener | undefined;
  // Longer than a load balancer keeps an idle connection, so it never reuses one that we closed.
  const server = createServer({ keepAliveTimeout: 65_000 }, (request, response) => {
    response.once("close", () => server.listening || server.closeIdleConnections());
    if (handler) return handler(request, response);
    response.writeHead(503, { "retry-after": "1", refresh: "1", connection: "close" });
    response.end("Oprit is starting.");
  });
  return {
    server,
    port,
    async open() {
      await once(server.listen({ host, port, backlog }), "listening").catch(
        (error: NodeJS.ErrnoException) => {
          if (error.code !== "EADDRINUSE") throw error;
          throw new OperatorError(
            `Port ${port} is in use. Stop what runs there, or choose another with ${chosenWith}.`,
          );
        },
      );
    },
    answerWith(next: RequestListener) {
      handler = next;
    },
    /** Lets the requests in hand finish. */
    async close() {
      const deadline = setTimeout(() => server.closeAllConnections(), handler ? drainMilliseconds : 0);
      await new Promise((resolve) => server.close(resolve));
      clearTimeout(deadline);
    },
  };
}
