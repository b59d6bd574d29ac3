// `npm run dev`: the demo from source, with Next reloading pages and routes as they change.
import "./stop-with-npm.mjs";
import "./build-widget.ts";

await import("../cli/main.ts");
