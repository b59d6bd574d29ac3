// `npm run demo` and `npm start`: from a fresh clone to a running `oprit`.
import { buildIfStale, installIfStale } from "./install.mjs";

installIfStale();
buildIfStale();
// In this process, so that a signal meant for npm's child reaches the server itself.
await import("../dist/oprit.js");
