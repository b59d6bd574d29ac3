import { readdirSync } from "node:fs";
import { languages } from "@/lib/core/language";
import { packageFile } from "@/lib/platform/package-files";
import { translator } from "@/lib/platform/translator";

/** These can stand in for a page at its own address, so they are known by their heading. */
const headings = {
  "app/global-not-found.tsx": "site.notFound",
  "app/[locale]/error.tsx": "ui.failure.title",
  "components/booking/unknown-pass.tsx": "pass.unknown.title",
};

const onlyRedirect = ["app/[locale]/staff/page.tsx", "app/[locale]/owner/earnings/return/page.tsx"];

const inApp = readdirSync(packageFile("app"), { recursive: true })
  .map((file) => `app/${file}`)
  .filter((file) => /\/(page|(global-)?(not-found|error))\.tsx$/.test(file));

/** The file of everything that a person can be shown as a whole page. */
export const views = [...new Set([...inApp, ...Object.keys(headings)])].filter(
  (file) => !onlyRedirect.includes(file),
);

const parameter = /\[\w+\]/g;

/** As in Next, a fixed segment goes before a parameter. */
const routes = inApp
  .filter((file) => file.endsWith("/page.tsx"))
  .sort((one, other) => one.split(parameter).length - other.split(parameter).length)
  .map((file) => {
    const path = file.replace(/^app|\/page\.tsx$/g, "").replace("[locale]", `(${languages.join("|")})`);
    return { file, pattern: new RegExp(`^${path.replace(parameter, "[^/]+")}$`) };
  });

/** Which of the `views` this is, if any. */
export function viewAt(url, heading) {
  const says = (key) => languages.some((language) => translator(language)(key) === heading);
  return (
    Object.keys(headings).find((file) => says(headings[file])) ??
    routes.find(({ pattern }) => pattern.test(new URL(url).pathname))?.file
  );
}
