import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import { OperatorError } from "@/lib/platform/operator-error";

const drainMilliseconds = 20_000;

export type Listener = Awaited<ReturnType<typeof listen>>;

/** Takes the port before any slow work, and answers 503 until `answerWith` is called. */
export async function listen({ host, port }: { host: string; port: number }) {
  let handler: RequestListener | undefined;
  // Longer than a load balancer keeps an idle connection, so it never reuses one that we closed.
  const server = createServer({ keepAliveTimeout: 65_000 }, (request, response) => {
    response.once("close", () => server.listening || server.closeIdleConnections());
    if (handler) handler(request, response);
    else response.writeHead(503, { "retry-after": "1", refresh: "1" }).end("Oprit is starting.");
  });
  await once(server.listen(port, host), "listening").catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EADDRINUSE") throw error;
    throw new OperatorError(`Port ${port} is in use. Stop what runs there, or choose another with --port.`);
  });
  return {
    server,
    port,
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
