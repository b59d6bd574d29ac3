import type { ResultMap, ToolResult } from "@/lib/mcp/search/tool-result";
import { listen, notify, request } from "./bridge";
import type { ToolInput } from "./question";

type DisplayMode = "inline" | "fullscreen" | "pip";

export interface HostContext {
  theme?: "light" | "dark";
  locale?: string;
  styles?: { variables?: Record<string, string | undefined> };
  displayMode?: DisplayMode;
  availableDisplayModes?: DisplayMode[];
  /** In pixels, by side: what the host's own controls cover. */
  safeAreaInsets?: Record<string, number>;
  viewState?: SavedState | null;
}

interface Capabilities {
  openLinks?: object;
  serverTools?: object;
  updateModelContext?: object;
  viewState?: { readOnly?: boolean };
}

/** What the host keeps for the next time that it shows these cards. */
interface SavedState {
  input?: ToolInput;
}

interface ResultMeta {
  "oprit/map"?: ResultMap;
}

interface ToolAnswer {
  content?: { type: string; text?: string }[];
  structuredContent?: unknown;
  isError?: boolean;
  _meta?: ResultMeta;
}

declare global {
  interface Window {
    /** ChatGPT's own copy of the call, and its own way to keep a state and show it to the model. */
    openai?: {
      toolInput?: ToolInput | null;
      toolOutput?: unknown;
      toolResponseMetadata?: (ResultMeta & { mcp_tool_result?: ToolAnswer }) | null;
      widgetState?: { privateContent?: SavedState } | null;
      setWidgetState?: (state: { modelContent: string; privateContent: SavedState }) => unknown;
    };
  }
}

export interface HostState {
  context: HostContext;
  capabilities: Capabilities;
  /** The arguments behind `result`, as the model or the widget wrote them. */
  input?: ToolInput;
  result?: ToolResult;
  /** Some hosts pass no `_meta` on. */
  map?: ResultMap;
  /** The widget's own search that is under way. */
  pending?: ToolInput;
  /** Why the last search gave nothing, in the server's words if it gave any. A lost one is not kept by the host. */
  failure?: { kind: "failed" | "slow" | "lost"; sentence?: string; retry?: ToolInput };
  isFullScreenRefused?: boolean;
}

/** How long a silent host is given. Searching again is harmless, so a slow one loses nothing by it. */
const patienceMs = { forResult: 3000, forOwnSearch: 10_000 };

/** Tells `show` everything that the host has said so far, each time that it says more. */
export function connectHost(show: (state: HostState) => void) {
  let state: HostState = { context: {}, capabilities: {} };
  let deadline: ReturnType<typeof setTimeout> | undefined;
  /** The widget's latest call since the model's. No other answer may replace the cards. */
  let ownCall: object | undefined;
  /** What she had made of the search before the conversation was reloaded. */
  let saved: ToolInput | undefined;

  function update(changes: Partial<HostState>) {
    state = { ...state, ...changes };
    show(state);
  }

  function unlessAnswered(ms: number, giveUp: () => void) {
    clearTimeout(deadline);
    deadline = setTimeout(giveUp, ms);
  }

  function finish(outcome: Partial<HostState>) {
    clearTimeout(deadline);
    update({ pending: undefined, failure: undefined, ...outcome });
  }

  function awaitResult(input?: ToolInput) {
    ownCall = undefined;
    finish({ input, result: undefined, map: undefined });
    unlessAnswered(patienceMs.forResult, recover);
  }

  function receive(answer: ToolAnswer) {
    if (ownCall && state.result) return;
    const sentence = sentenceOf(answer);
    if (isResult(answer.structuredContent)) showModelsResult(answer.structuredContent, answer._meta);
    else if (answer.isError || sentence) finish({ failure: { kind: "failed", sentence } });
    else recover();
  }

  function showModelsResult(result: ToolResult, meta?: ResultMeta) {
    const kept = window.openai?.toolResponseMetadata;
    const map = [meta, kept?.mcp_tool_result?._meta, kept].map((one) => one?.["oprit/map"]).find(Boolean);
    ownCall = undefined;
    finish({ result, map: map ?? state.map });
    if (saved && state.capabilities.serverTools) search(saved);
  }

  /** On a reloaded conversation a host may send no result, or an empty one. */
  function recover() {
    const { toolInput, toolOutput } = window.openai ?? {};
    const input =
      [state.input, toolInput].find((given) => given && Object.keys(given).length > 0) ?? undefined;
    const result = [state.result, toolOutput].find(isResult);
    const again = saved ?? input;
    update({ input });
    if (result) showModelsResult(result);
    else if (again && state.capabilities.serverTools) search(again);
    else finish({ failure: { kind: "lost" } });
  }

  async function search(input: ToolInput) {
    const call = { name: "search_parking_spots", arguments: input };
    ownCall = call;
    update({ pending: input, failure: undefined, isFullScreenRefused: false });
    // A late answer is still shown, unless she has asked for something else by then.
    unlessAnswered(patienceMs.forOwnSearch, () => finish({ failure: { kind: "slow", retry: input } }));
    const answer = await request<ToolAnswer>("tools/call", call).catch((): ToolAnswer => ({}));
    if (ownCall !== call) return;
    saved = undefined;
    const found = answer.structuredContent;
    if (!isResult(found)) {
      const sentence = sentenceOf(answer);
      return finish({ failure: { kind: "failed", sentence, retry: input } });
    }
    finish({ input, result: found, map: answer._meta?.["oprit/map"] });
    tellHost(state.capabilities, input, answer);
  }

  async function display(mode: DisplayMode) {
    const { mode: granted = state.context.displayMode } = await request<{ mode?: DisplayMode }>(
      "ui/request-display-mode",
      { mode },
    ).catch(() => ({ mode: undefined }));
    update({
      context: { ...state.context, displayMode: granted },
      isFullScreenRefused: mode === "fullscreen" && granted !== mode,
    });
  }

  listen((method, params) => {
    if (method === "ui/notifications/tool-input-partial") awaitResult();
    if (method === "ui/notifications/tool-input") awaitResult({ ...(params.arguments as object) });
    if (method === "ui/notifications/tool-result") receive(params);
    if (method === "ui/notifications/tool-cancelled") receive({ isError: true });
    if (method === "ui/notifications/host-context-changed")
      update({ context: { ...state.context, ...params } });
  });
  addEventListener("openai:set_globals", () => {
    if (!state.result && isResult(window.openai?.toolOutput)) recover();
  });

  unlessAnswered(patienceMs.forResult, recover);
  request<{ hostContext?: HostContext; hostCapabilities?: Capabilities }>("ui/initialize", {
    protocolVersion: "2026-01-26",
    appInfo: { name: "oprit-cards", version: "2" },
    appCapabilities: { availableDisplayModes: ["inline", "fullscreen"] },
  }).then(({ hostContext = {}, hostCapabilities = {} }) => {
    saved = (hostContext.viewState ?? window.openai?.widgetState?.privateContent)?.input;
    update({ context: hostContext, capabilities: hostCapabilities });
    notify("ui/notifications/initialized");
    reportHeight(() => !isFullScreen(state));
  }, recover);

  // A host that declines has told the driver so itself.
  return { search, display, openLink: (url: string) => suggest("ui/open-link", { url }) };
}

export type HostActions = ReturnType<typeof connectHost>;

export const isFullScreen = ({ context }: Pick<HostState, "context">) => context.displayMode === "fullscreen";

const isResult = (value: unknown): value is ToolResult => Array.isArray((value as ToolResult | null)?.spots);

/** An error reads "code: sentence". Any other text is not meant for a driver. */
const sentenceOf = ({ content }: ToolAnswer) => /^[a-z_]+: (.+)/.exec(content?.[0]?.text ?? "")?.[1];

/** A request whose refusal changes nothing for the cards. */
function suggest(method: string, params: Record<string, unknown>): void {
  request(method, params).catch(() => {});
}

/** The model did not make this call, and would otherwise talk about cards that are gone. */
function tellHost({ updateModelContext, viewState }: Capabilities, input: ToolInput, answer: ToolAnswer) {
  const text = [
    `The cards now show this search, which replaces the earlier result: ${JSON.stringify(input)}`,
    ...(answer.content ?? []).map((block) => block.text),
  ].join("\n\n");
  if (updateModelContext) suggest("ui/update-model-context", { content: [{ type: "text", text }] });
  if (viewState && !viewState.readOnly) suggest("ui/set-view-state", { state: { input } });
  window.openai?.setWidgetState?.({ modelContent: text, privateContent: { input } });
}

/** The content's height, which never depends on the frame's, so the two cannot chase each other. */
function reportHeight(isInline: () => boolean) {
  let reported = 0;
  new ResizeObserver(() => {
    const height = isInline() ? Math.ceil(document.body.getBoundingClientRect().height) : 0;
    if (height > 0 && height !== reported) notify("ui/notifications/size-changed", { height });
    reported = height;
  }).observe(document.body);
}
