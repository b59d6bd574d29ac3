import type { ToolResult } from "@/lib/mcp/search/tool-result";
import { listen, notify, request } from "./bridge";

export interface HostContext {
  theme?: "light" | "dark";
  locale?: string;
  styles?: { variables?: Record<string, string | undefined> };
}

interface Capabilities {
  openLinks?: object;
  serverTools?: object;
  updateModelContext?: object;
}

interface ToolAnswer {
  content?: { type: string; text?: string }[];
  structuredContent?: ToolResult;
}

export interface HostState {
  context: HostContext;
  capabilities: Capabilities;
  /** The tool's arguments, as the model wrote them. */
  input: Record<string, unknown>;
  searching: boolean;
  result?: ToolResult;
  /** Why the last search failed, in the server's words if it gave any. */
  failure?: { sentence?: string };
}

/** Tells `show` everything that the host has said so far, each time that it says more. */
export function connectHost(show: (state: HostState) => void) {
  let state: HostState = { context: {}, capabilities: {}, input: {}, searching: true };
  function update(changes: Partial<HostState>) {
    state = { ...state, ...changes };
    show(state);
  }

  function receive({ structuredContent: result, content }: ToolAnswer) {
    // A refusal reads "code: sentence". Any other text comes from the host and is not meant for a driver.
    const sentence = /^[a-z_]+: (.+)/s.exec(content?.[0]?.text ?? "")?.[1];
    update({ searching: false, ...(result ? { result, failure: undefined } : { failure: { sentence } }) });
  }

  listen((method, params) => {
    if (method === "ui/notifications/tool-input") {
      update({
        input: { ...(params.arguments as object) },
        searching: true,
        result: undefined,
        failure: undefined,
      });
    }
    if (method === "ui/notifications/tool-result") receive(params);
    if (method === "ui/notifications/tool-cancelled") receive({});
    if (method === "ui/notifications/host-context-changed")
      update({ context: { ...state.context, ...params } });
  });

  request<{ hostContext?: HostContext; hostCapabilities?: Capabilities }>("ui/initialize", {
    protocolVersion: "2026-01-26",
    appInfo: { name: "oprit-cards", version: "1" },
    appCapabilities: { availableDisplayModes: ["inline"] },
  }).then(
    ({ hostContext = {}, hostCapabilities = {} }) => {
      update({ context: hostContext, capabilities: hostCapabilities });
      notify("ui/notifications/initialized");
      reportHeight();
    },
    () => receive({}),
  );

  return {
    openLink(url: string) {
      // A host that declines has told the driver so itself.
      request("ui/open-link", { url }).catch(() => {});
    },
    async search(input: Record<string, unknown>) {
      update({ searching: true, failure: undefined });
      const call = { name: "search_parking_spots", arguments: input };
      const answer = await request<ToolAnswer>("tools/call", call).catch((): ToolAnswer => ({}));
      receive(answer);
      if (answer.structuredContent && state.capabilities.updateModelContext) {
        // The model did not make this call, and would otherwise talk about cards that are gone.
        request("ui/update-model-context", { content: answer.content }).catch(() => {});
      }
    },
  };
}

export type HostActions = ReturnType<typeof connectHost>;

/** The content's height, which never depends on the frame's, so the two cannot chase each other. */
function reportHeight() {
  let reported = 0;
  new ResizeObserver(() => {
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    if (height !== reported) notify("ui/notifications/size-changed", { height });
    reported = height;
  }).observe(document.body);
}
