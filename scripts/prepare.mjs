// npm runs this before packing and when installing from a git URL, but also on a contributor's own install.
import path from "node:path";
import { buildIfStale, installIfStale } from "./install.mjs";

const { INIT_CWD = "", npm_command: command } = process.env;
const startedHere = !path.relative(process.cwd(), INIT_CWD).startsWith("..");

if (!startedHere || command === "pack" || command === "publish") {
  installIfStale();
  buildIfStale();
}
