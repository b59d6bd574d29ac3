import { expect, test } from "vitest";
import manifest from "@/package.json";
import lock from "@/package-lock.json";
import { pinsOf } from "@/scripts/pin-dependencies.mjs";

const nameOf = (folder) => folder.split("node_modules/").at(-1);
/** What a caret range keeps fixed. */
const lineOf = (version) => version.match(/(0\.)*\d+/)?.[0];

test("the tarball leaves npm no version to choose, and pins no tool", () => {
  const pins = { ...pinsOf(lock), ...manifest.dependencies };
  const isExact = (asked) => /^\d+\.\d+\.\d+(-[\w.]+)?$/.test(asked);
  const open = Object.entries(lock.packages)
    .filter(([, { dev, devOptional }]) => !dev && !devOptional)
    .flatMap(([folder, { dependencies, optionalDependencies }]) =>
      Object.entries({ ...dependencies, ...optionalDependencies })
        // One pin cannot serve two lines of a package.
        .filter(
          ([name, asked]) =>
            !isExact(asked) &&
            !(pins[name] && (!/^[~^][^|]*$/.test(asked) || lineOf(asked) === lineOf(pins[name]))),
        )
        .map(([name, asked]) => `${nameOf(folder)} asks for ${name}@${asked}`),
    );
  expect(open).toEqual([]);
  expect(pins["pg-protocol"]).toBe(lock.packages["node_modules/pg-protocol"].version);
  expect(pins).not.toHaveProperty("vitest");
  expect(manifest).not.toHaveProperty("optionalDependencies");
});
