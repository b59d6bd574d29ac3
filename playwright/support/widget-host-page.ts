import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

/** Runs in the browser, as the assistant's side of the official bridge. */
window.startHost = async ({ capabilities, hostContext }) => {
  const frame = document.querySelector("iframe");
  const bridge = new AppBridge(null, { name: "test-host", version: "1" }, capabilities, { hostContext });
  const heard = { links: [], heights: [], modelContexts: [] };
  const record = (list, value) => list.push(value) && {};
  bridge.onopenlink = async ({ url }) => record(heard.links, url);
  bridge.onupdatemodelcontext = async ({ content }) => record(heard.modelContexts, content[0].text);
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
