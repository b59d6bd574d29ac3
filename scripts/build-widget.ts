import { mkdir, rename, writeFile } from "node:fs/promises";
import path from "node:path";
import { build } from "esbuild";

const root = path.join(import.meta.dirname, "..");

const { outputFiles } = await build({
  absWorkingDir: root,
  entryPoints: ["widget/main.tsx"],
  outdir: "dist/widget",
  write: false,
  bundle: true,
  minify: true,
  charset: "utf8",
  target: ["es2022", "safari16"],
  // React DOM alone would take five sixths of the widget's budget.
  alias: { react: "preact/compat", "react-dom": "preact/compat" },
});
const output = (extension: string) => outputFiles.find((file) => file.path.endsWith(extension))?.text;
// One file with its script, styles, icons and texts inside, so that a host's cached copy needs nothing else.
const html = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Oprit</title>
<style>${output(".css")}</style>
</head>
<body><script>${output(".js")}</script></body>
</html>
`;

// A running server may be reading the file, so it is replaced in one step.
const file = path.join(root, "dist", "widget", "cards.html");
await mkdir(path.dirname(file), { recursive: true });
await writeFile(`${file}.${process.pid}`, html);
await rename(`${file}.${process.pid}`, file);
