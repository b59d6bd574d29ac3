// npm runs this before packing and when installing from a git URL, but also on a contributor's own install.
import path from "node:path";
import { buildIfStale, installIfStale } from "./install.mjs";
import { pinDependencies } from "./pin-dependencies.mjs";

const { INIT_CWD = "", npm_command: command } = process.env;
const startedHere = !path.relative(process.cwd(), INIT_CWD).startsWith("..");
const isPacking = command === "pack" || command === "publish";

if (!startedHere || isPacking) {
  installIfStale();
  buildIfStale();
}
if (isPacking) pinDependencies();
