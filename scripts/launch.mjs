// `npm run demo` and `npm start`: from a fresh clone to a running `oprit`.
import { existsSync } from "node:fs";
import { buildIfStale, installIfStale } from "./install.mjs";
import "./stop-with-npm.mjs";

// A copy pruned for production has no build tools, and runs as it was built.
const builtForGood =
  existsSync("dist/oprit.js") && !existsSync("node_modules/tsx") && existsSync("node_modules/next");
if (!builtForGood) {
  installIfStale();
  buildIfStale();
}
// In this process, so that a signal meant for npm's child reaches the server itself.
await import("../dist/oprit.js");
