// `oprit start` has no setting that simulates a payment, so tests load this into it with `--import`.
import https from "node:https";

https.request = () => {
  throw new Error("A test must not leave this machine.");
};

let platform;
Object.defineProperty(globalThis, Symbol.for("oprit.platform"), {
  get: () => platform,
  set(shared) {
    shared.settings.sandboxUrl = process.env.TEST_SANDBOX_URL;
    platform = shared;
  },
});
