import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, it } from "vitest";
import { scripts } from "@/package.json";

const pages = ["README.md", ...readdirSync("docs").map((name) => `docs/${name}`)].filter((file) =>
  file.endsWith(".md"),
);
const folders = readdirSync(".", { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name);

const read = (file) => readFileSync(file, "utf8");
const findAll = (text, pattern) => [...text.matchAll(pattern)].map(([, found = ""]) => found);
const codeSpans = (text) => findAll(text.replace(/```.*?```/gs, ""), /`([^`]+)`/g);

/** As GitHub makes them from headings. */
function anchorsOf(page) {
  return findAll(read(page), /^#+ (.+)$/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d -]/gu, "")
      .replaceAll(" ", "-"),
  );
}

describe.each(pages)("%s", (page) => {
  const text = read(page);

  it("links only to files and headings that exist", () => {
    const broken = findAll(text, /(?:\]\(|src=")(?!https?:)([^)"]+)/g).filter((link) => {
      const [file, anchor] = link.split("#");
      const target = file ? path.join(path.dirname(page), file) : page;
      return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
    });
    expect(broken).toEqual([]);
  });

  it("names only paths that exist", () => {
    const paths = findAll(text, /(?:`|-- )([\w.-]+\/[\w./-]*)/g).filter((name) =>
      folders.some((folder) => folder !== "dist" && name.startsWith(`${folder}/`)),
    );
    expect(paths.filter((name) => !existsSync(name))).toEqual([]);
  });

  it("names only npm scripts that exist", () => {
    expect(findAll(text, /npm run ([\w:]+)/g).filter((name) => !(name in scripts))).toEqual([]);
  });
});

it("the README's table has every folder of lib, each row with files that lie in it", () => {
  const rows = findAll(read("README.md"), /^\| (`\w+\/`.*)$/gm).map((row) => {
    const [names = [], , examples = []] = row.split("|").map(codeSpans);
    return { names, examples };
  });
  const inLib = readdirSync("lib", { withFileTypes: true }).filter((entry) => entry.isDirectory());
  const missing = rows.flatMap(({ names, examples }) =>
    examples.filter((file) => !names.some((folder) => existsSync(`lib/${folder}${file}`))),
  );

  expect(rows.flatMap(({ names }) => names).sort()).toEqual(inLib.map(({ name }) => `${name}/`).sort());
  expect(missing).toEqual([]);
});
