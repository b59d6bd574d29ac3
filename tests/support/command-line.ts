import { tmpdir } from "node:os";
import { pathToFileURL } from "node:url";
import { packageFile } from "@/lib/platform/package-files";
import { environmentSchema } from "@/lib/platform/settings";
import { startProcess } from "./processes";

/** Node's arguments for running one of the project's TypeScript files. */
export const fromSource = (file) => [
  "--import",
  pathToFileURL(packageFile("node_modules/tsx/dist/loader.mjs")).href,
  packageFile(file),
];

/** Node with the given settings only: none from the developer's shell or `.env`. */
export function startNode(args, { env = {}, cwd = tmpdir() } = {}) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !(name in environmentSchema.shape) && name !== "FORCE_COLOR",
  );
  return startProcess(process.execPath, args, {
    cwd,
    env: { ...Object.fromEntries(inherited), TSX_TSCONFIG_PATH: packageFile("tsconfig.json"), ...env },
  });
}

/** Node's arguments for `oprit`: the build that `npm test` has made, which starts quicker, or else the source. */
export const oprit = process.env.OPRIT_EXECUTABLE
  ? [process.env.OPRIT_EXECUTABLE]
  : fromSource("cli/main.ts");

/** Runs `oprit`, to `{ code, stdout, stderr }`. */
export function runOprit(args, options = {}) {
  return startNode([...oprit, ...args], options).exited;
}
