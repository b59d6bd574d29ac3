// npm ignores a shrinkwrap file inside a tarball, and bundling would fix native code to one platform.
// So the packed manifest names every indirect dependency itself, and npm then shares that copy.
import { readFileSync, writeFileSync } from "node:fs";

const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

/** Every package that a running Oprit's tree asks for by a range, at the highest version that is locked for one. */
export function pinsOf({ packages }) {
  const pins = {};
  const tree = new Set([""]);
  for (const folder of tree) {
    const { dependencies, optionalDependencies, peerDependencies, peerDependenciesMeta } = packages[folder];
    const peers = Object.entries(peerDependencies ?? {}).filter(
      ([name]) => !peerDependenciesMeta?.[name]?.optional,
    );
    for (const [name, asked] of [...peers, ...Object.entries({ ...dependencies, ...optionalDependencies })]) {
      const found = locate(packages, folder, name);
      if (!found) continue;
      tree.add(found);
      const { version } = packages[found];
      if (asked === version || name in packages[""].dependencies) continue;
      if (version.localeCompare(pins[name] ?? "", "en", { numeric: true }) > 0) pins[name] = version;
    }
  }
  return pins;
}

/** As Node looks for it: in the package's own node_modules, then in each one above. */
function locate(packages, folder, name) {
  const here = `${folder && `${folder}/`}node_modules/${name}`;
  if (here in packages) return here;
  return folder && locate(packages, folder.slice(0, Math.max(0, folder.lastIndexOf("/node_modules/"))), name);
}

/** As `optionalDependencies`, which Oprit has none of, so that `postpack` can take them out again. */
export function pinDependencies() {
  const pinned = { ...readJson("package.json"), optionalDependencies: pinsOf(readJson("package-lock.json")) };
  writeFileSync("package.json", `${JSON.stringify(pinned, null, 2)}\n`);
}
