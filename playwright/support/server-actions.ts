// Next documents no way to list server actions or to call one from outside a page, so the specs' reliance on
// its internals is all here. When those change, the specs of refused access fail: not even the owner gets through.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { packageFile } from "@/lib/platform/package-files";
import { actionHeader } from "@/lib/web/next-internals";

const { encodeReply } = createRequire(import.meta.url)(
  "next/dist/compiled/react-server-dom-webpack/client.edge",
);

/** Every server action of the build, with its source file and the page files that hold it. */
export function builtActions() {
  const manifest = packageFile("dist/app/.next/server/server-reference-manifest.json");
  return Object.entries(JSON.parse(readFileSync(manifest, "utf8")).node).map(([id, action]) => ({
    id,
    name: action.exportedName,
    file: action.filename,
    pages: Object.keys(action.workers).map((page) => `${page}.tsx`),
  }));
}

/** What a browser sends when a form with these values calls this action. */
export async function actionRequest(id, values) {
  const form = new FormData();
  for (const [name, value] of Object.entries(values)) form.set(name, value);
  return { method: "POST", headers: { [actionHeader]: id }, body: await encodeReply([{}, form]) };
}
