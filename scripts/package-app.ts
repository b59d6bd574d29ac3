import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dependencies } from "@/package.json";
import { filesIn } from "./source-hash";

/** Copies Next's standalone output into a folder that survives `npm pack`. */
export function packageApp(target: string): void {
  cpSync(".next/standalone/.next", `${target}/.next`, {
    recursive: true,
    filter: (source) => !/node_modules$|\.nft\.json$|\.map$/.test(source),
  });
  cpSync(".next/static", `${target}/.next/static`, { recursive: true });
  if (existsSync("public")) cpSync("public", `${target}/public`, { recursive: true });
  const aliases = packageAliases(".next/node_modules");
  for (const file of filesIn(`${target}/.next/server`).filter((name) => name.endsWith(".js"))) {
    const code = readFileSync(file, "utf8");
    const fixed = aliases.reduce((text, alias) => text.replaceAll(alias, realName(alias)), code);
    if (fixed !== code) writeFileSync(file, fixed);
  }
}

/** Turbopack reaches external packages through links such as `pg-<16 hex digits>`, and npm drops links. */
function packageAliases(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder).flatMap((name) =>
    name.startsWith("@") ? readdirSync(`${folder}/${name}`).map((inner) => `${name}/${inner}`) : name,
  );
}

function realName(alias: string): string {
  const name = alias.replace(/-[0-9a-f]{16}$/, "");
  if (!(name in dependencies)) throw new Error(`The app loads ${name} at run time. Add it to dependencies.`);
  return name;
}
