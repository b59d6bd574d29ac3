import { Console } from "node:console";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Command } from "commander";
import { createCatalogServer } from "@/lib/mcp/catalog/catalog-server";
import type { CatalogContext } from "@/lib/mcp/catalog/catalog-tools";
import { writeCalls } from "@/lib/platform/call-log";
import type { PublicContext } from "@/lib/public-context";
import { stopSignal } from "../cleanup";
import { demoSettings } from "../demo-settings";
import { readEnvironment } from "../environment";
import type { GlobalOptions } from "../with-context";
import { withContext } from "../with-context";

export function addMcpCommand(program: Command): void {
  program
    .command("mcp")
    .description("serve the read-only catalogue to an agent, over standard input and output")
    .action((options: GlobalOptions) => {
      // Standard output is the protocol's alone, whatever a library prints.
      globalThis.console = new Console(process.stderr);
      return withContext(options, serveCatalog);
    });
}

async function serveCatalog(context: PublicContext): Promise<void> {
  const transport = new StdioServerTransport();
  let callsEnded: Promise<unknown> = Promise.resolve();
  function waitUntil(call: Promise<unknown>) {
    callsEnded = Promise.allSettled([callsEnded, call]).then(() => {});
  }
  const catalog = followingTheDemo({ ...context, waitUntil });
  const server = serveStdio(() => createCatalogServer(catalog), {
    transport,
    onerror: (error) => context.log.warn({ err: error }, "An MCP message was rejected"),
  });
  const hungUp = new Promise<void>((resolve) => {
    const closeServer = transport.onclose;
    transport.onclose = () => resolve(closeServer?.());
  });
  await Promise.race([hungUp, stopSignal()]);
  await server.close();
  // Nobody hears their answers any more, but they still use the database.
  await callsEnded;
  await writeCalls(context);
}

/** An agent keeps this command running for days, and meanwhile a demo may start at another address. */
function followingTheDemo(context: CatalogContext): CatalogContext {
  if (context.settings.mode !== "demo") return context;
  const environment = readEnvironment();
  return {
    ...context,
    get settings() {
      return demoSettings(context.settings.dataDir, environment);
    },
  };
}
