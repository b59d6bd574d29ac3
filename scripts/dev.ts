// `npm run dev`: the demo from source, with Next reloading pages and routes as they change.
import "./build-widget";

await import("@/lib/cli/main");
