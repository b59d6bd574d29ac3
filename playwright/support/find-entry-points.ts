import { readdirSync, readFileSync } from "node:fs";
import { packageFile } from "@/lib/platform/package-files";
import { builtActions } from "./server-actions";

const ownerArea = /^app\/(\[locale\]|api|api\/uploads)\/(owner|account)\/|^app\/api\/uploads\//;

export const findOwnerEntryPoints = () => findEntryPoints(ownerArea);

/** Every page, route and server action in these files, by name. Actions come from the build, with their ids. */
export function findEntryPoints(area) {
  const files = readdirSync(packageFile("app"), { recursive: true })
    .map((file) => `app/${file}`)
    .filter((file) => area.test(file));
  const pathOf = (file) => file.replace(/^app(\/\[locale\])?|\/\([^)]+\)|\/(page\.tsx|route\.ts)$/g, "");
  const pages = files
    .filter((file) => file.endsWith("/page.tsx"))
    .map((file) => ({ name: `page ${pathOf(file)}` }));
  const routes = files
    .filter((file) => file.endsWith("/route.ts"))
    .flatMap((file) =>
      [...new Set(readFileSync(packageFile(file), "utf8").match(/\b(GET|POST|PUT|PATCH|DELETE)\b/g))].map(
        (method) => ({
          name: `${method} ${pathOf(file)}`,
        }),
      ),
    );
  const actions = builtActions()
    .filter(({ file }) => area.test(file))
    .map(({ id, name, pages }) => {
      // An action runs only when it is posted to a page that holds it.
      const [page] = pages.sort((a, b) => a.length - b.length);
      return { name: `action ${name}`, actionId: id, page: `/en${pathOf(page)}` };
    });
  return [...pages, ...routes, ...actions];
}
