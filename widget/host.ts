import type { ToolResult } from "@/lib/mcp/search/tool-result";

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
  structuredContent?: unknown;
  isError?: boolean;
}

type ToolInput = Record<string, unknown>;

declare global {
  interface Window {
    /** ChatGPT's own copy of the call. */
    openai?: { toolInput?: ToolInput | null; toolOutput?: unknown };
  }
}

export interface HostState {
  context: HostContext;
  capabilities: Capabilities;
  /** The arguments of the last search, as the model or the widget wrote them. */
  input?: ToolInput;
  searching: boolean;
  result?: ToolResult;
  /** Why the last search failed, in the server's words if it gave any. A lost one is not kept by the host. */
  failure?: { sentence?: string; isLost?: boolean };
}

/** How long a silent host is given. Searching again is harmless, so a slow one loses nothing by it. */
const patienceMs = { forResult: 3000, forOwnSearch: 15_000 };

/** Tells `show` everything that the host has said so far, each time that it says more. */
export function connectHost(show: (state: HostState) => void) {
  let state: HostState = { context: {}, capabilities: {}, searching: true };
  let deadline: ReturnType<typeof setTimeout> | undefined;
  let ownSearch: object | undefined;
  function update(changes: Partial<HostState>) {
    state = { ...state, ...changes };
    show(state);
  }

  function unlessAnswered(ms: number, giveUp: () => void) {
    clearTimeout(deadline);
    deadline = setTimeout(giveUp, ms);
  }

  function finish(outcome: Pick<HostState, "result" | "failure">) {
    clearTimeout(deadline);
    update({ searching: false, failure: undefined, ...outcome });
  }

  function receive({ structuredContent: result, content, isError }: ToolAnswer, ifEmpty: () => void) {
    ownSearch = undefined;
    // An error reads "code: sentence". Any other text is not meant for a driver.
    const sentence = /^[a-z_]+: (.+)/.exec(content?.[0]?.text ?? "")?.[1];
    if (isResult(result)) finish({ result });
    else if (isError || sentence) finish({ failure: { sentence } });
    else ifEmpty();
  }

  const fail = () => finish({ failure: {} });

  /** On a reloaded conversation a host may send no result, or an empty one. */
  function recover() {
    const { toolInput, toolOutput } = window.openai ?? {};
    const input =
      [state.input, toolInput].find((given) => given && Object.keys(given).length > 0) ?? undefined;
    const result = [state.result, toolOutput].find(isResult);
    update({ input });
    if (result) finish({ result });
    else if (input && state.capabilities.serverTools) search(input);
    else finish({ failure: { isLost: true } });
  }

  async function search(input: ToolInput) {
    const call = { name: "search_parking_spots", arguments: input };
    ownSearch = call;
    update({ input, searching: true, failure: undefined });
    unlessAnswered(patienceMs.forOwnSearch, fail);
    const answer = await request<ToolAnswer>("tools/call", call).catch((): ToolAnswer => ({}));
    if (ownSearch !== call) return;
    receive(answer, fail);
    if (isResult(answer.structuredContent) && state.capabilities.updateModelContext) {
      // The model did not make this call, and would otherwise talk about cards that are gone.
      request("ui/update-model-context", { content: answer.content }).catch(() => {});
    }
  }

  function awaitResult(input?: ToolInput) {
    ownSearch = undefined;
    update({ input, searching: true, result: undefined, failure: undefined });
    unlessAnswered(patienceMs.forResult, recover);
  }

  listen((method, params) => {
    if (method === "ui/notifications/tool-input-partial") awaitResult();
    if (method === "ui/notifications/tool-input") awaitResult({ ...(params.arguments as object) });
    if (method === "ui/notifications/tool-result") receive(params, recover);
    if (method === "ui/notifications/tool-cancelled") fail();
    if (method === "ui/notifications/host-context-changed")
      update({ context: { ...state.context, ...params } });
  });
  addEventListener("openai:set_globals", () => {
    if (!state.result && isResult(window.openai?.toolOutput)) recover();
  });

  unlessAnswered(patienceMs.forResult, recover);
  request<{ hostContext?: HostContext; hostCapabilities?: Capabilities }>("ui/initialize", {
    protocolVersion: "2026-01-26",
    appInfo: { name: "oprit-cards", version: "1" },
    appCapabilities: { availableDisplayModes: ["inline"] },
  }).then(({ hostContext = {}, hostCapabilities = {} }) => {
    update({ context: hostContext, capabilities: hostCapabilities });
    notify("ui/notifications/initialized");
    reportHeight();
  }, recover);

  return {
    search,
    openLink(url: string) {
      // A host that declines has told the driver so itself.
      request("ui/open-link", { url }).catch(() => {});
    },
  };
}

const isResult = (value: unknown): value is ToolResult => Array.isArray((value as ToolResult | null)?.spots);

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

type Fields = Record<string, unknown>;

interface Message {
  jsonrpc: "2.0";
  id?: number | string;
  method?: string;
  params?: Fields;
  result?: unknown;
  error?: { code: number; message: string };
}

const methodNotFound = { code: -32601, message: "Method not found" };
const requestsToAcknowledge = ["ping", "ui/resource-teardown"];

const awaited = new Map<Message["id"], (answer: Message) => void>();
let lastId = 0;

// The host's origin is unknown and differs by host. Only our parent can receive this.
const post = (message: Omit<Message, "jsonrpc">) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");

function notify(method: string, params: Fields = {}): void {
  post({ method, params });
}

function request<Result>(method: string, params: Fields): Promise<Result> {
  return new Promise((resolve, reject) => {
    awaited.set(++lastId, ({ result, error }) =>
      error ? reject(new Error(error.message)) : resolve(result as Result),
    );
    post({ id: lastId, method, params });
  });
}

/** JSON-RPC with the host over `postMessage`: the part of MCP Apps that we use, at a fraction of its SDK's size. */
function listen(onNotification: (method: string, params: Fields) => void): void {
  addEventListener("message", ({ source, data }: MessageEvent<Message | null>) => {
    if (source !== parent || data?.jsonrpc !== "2.0") return;
    const { id, method, params = {} } = data;
    if (method === undefined) {
      awaited.get(id)?.(data);
      awaited.delete(id);
    } else if (id === undefined) {
      onNotification(method, params);
    } else {
      post(requestsToAcknowledge.includes(method) ? { id, result: {} } : { id, error: methodNotFound });
    }
  });
}
