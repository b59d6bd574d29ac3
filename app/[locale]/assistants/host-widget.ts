import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";
import { recall, remember } from "@/components/ui/tab-memory";

const identity = { name: "oprit-website", version: "1" };

/** Does for a frame what an assistant does: calls the tool on `/mcp` and passes the answer to the widget. */
export async function hostWidget(
  frame: HTMLIFrameElement,
  locale: string,
  onFullScreen: (isWanted: boolean) => void,
) {
  const view = frame.contentWindow;
  if (!view) throw new Error("The frame is not on the page.");
  const client = new Client(identity, { versionNegotiation: { mode: "auto" } });
  await client.connect(new StreamableHTTPClientTransport(new URL("/mcp", location.href)));

  let latest: object | undefined;
  /** A chip in the widget changes the cards, and not the question. */
  const cardsKey = () => `cards ${JSON.stringify(latest)}`;
  const callTool = (input: Record<string, unknown> = {}) =>
    client.callTool({ name: "search_parking_spots", arguments: input });

  const bridge = new AppBridge(null, identity, { openLinks: {}, serverTools: {} });
  let latestChip: object | undefined;
  bridge.oncalltool = async (call) => {
    latestChip = call;
    const key = cardsKey();
    const result = await callTool(call.arguments);
    // Only what the cards come to show, or a reload would apply a chip that failed.
    if (latestChip === call && !result.isError) remember(key, JSON.stringify(call.arguments));
    return result;
  };
  const dark = matchMedia("(prefers-color-scheme: dark)");
  let displayMode: "inline" | "fullscreen" = "inline";
  const shareLook = () =>
    bridge.setHostContext({
      locale,
      theme: dark.matches ? "dark" : "light",
      styles: surfaceOf(frame),
      displayMode,
      availableDisplayModes: ["inline", "fullscreen"],
    });
  bridge.onrequestdisplaymode = async ({ mode }) => {
    onFullScreen(mode === "fullscreen");
    return { mode: mode === "fullscreen" ? mode : "inline" };
  };
  bridge.onopenlink = async ({ url }) => {
    location.assign(url);
    return {};
  };
  bridge.addEventListener("sizechange", ({ height }) => {
    frame.style.height = `${height}px`;
  });
  const initialized = new Promise((resolve) => bridge.addEventListener("initialized", resolve));
  await bridge.connect(new PostMessageTransport(view, view));
  shareLook();
  dark.addEventListener("change", shareLook);
  // Only now, or the widget would greet a host that is not listening yet.
  view.location.replace("/mcp/cards");
  await initialized;

  return {
    async search(question: Record<string, unknown>) {
      const isArriving = !latest;
      latest = question;
      const left = isArriving && recall(cardsKey());
      const input = left ? JSON.parse(left) : question;
      remember(cardsKey(), JSON.stringify(input));
      await bridge.sendToolInput({ arguments: input });
      const result = await callTool(input).catch(() => ({ isError: true, content: [] }));
      if (latest === question) await bridge.sendToolResult(result);
    },
    setFullScreen(isOn: boolean) {
      displayMode = isOn ? "fullscreen" : "inline";
      shareLook();
    },
    async close() {
      dark.removeEventListener("change", shareLook);
      await Promise.all([bridge.close(), client.close()]);
    },
  };
}

export type WidgetHost = Awaited<ReturnType<typeof hostWidget>>;

type Styles = Parameters<AppBridge["setHostContext"]>[0]["styles"];

function surfaceOf(frame: HTMLIFrameElement): Styles {
  // The type demands every variable; the protocol takes any of them.
  return { variables: { "--color-background-primary": getComputedStyle(frame).backgroundColor } } as Styles;
}
