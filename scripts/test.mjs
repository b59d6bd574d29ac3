// `npm test`: from a fresh clone to every test.
import { buildIfStale, installIfStale, runNode } from "./install.mjs";

installIfStale();
buildIfStale();
runNode(["--import", "tsx", "tests/run.ts", ...process.argv.slice(2)], "inherit");
