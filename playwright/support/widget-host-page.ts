import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

/** Runs in the browser, as the assistant's side of the official bridge. */
window.startHost = async ({ capabilities, hostContext, refusesFullScreen }) => {
  const frame = document.querySelector("iframe");
  const bridge = new AppBridge(null, { name: "test-host", version: "1" }, capabilities, { hostContext });
  const heard = { links: [], heights: [], modelContexts: [], viewStates: [] };
  const record = (list, value) => list.push(value) && {};
  bridge.onopenlink = async ({ url }) => record(heard.links, url);
  bridge.onupdatemodelcontext = async ({ content }) => record(heard.modelContexts, content[0].text);
  bridge.onsetviewstate = async ({ state }) => record(heard.viewStates, state);
  bridge.onrequestdisplaymode = async ({ mode }) => {
    if (refusesFullScreen) return { mode: "inline" };
    if (mode === "fullscreen") frame.style.height = "100vh";
    return { mode };
  };
  bridge.oncalltool = (call) => window.callTool(call);
  bridge.addEventListener("sizechange", ({ height }) => {
    heard.heights.push(height);
    frame.style.height = `${height}px`;
  });
  const initialized = new Promise((resolve) => bridge.addEventListener("initialized", resolve));
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  Object.assign(window, { bridge, heard });
  frame.src = "/widget";
  await initialized;
};
