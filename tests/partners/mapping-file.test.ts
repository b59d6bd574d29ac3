import { readFileSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readMappingFile } from "@/lib/partners/operator-files";
import { temporaryFolder } from "../support/processes";

const [, example] = /```json\n(.*?)```/s.exec(readFileSync("docs/add-a-partner.md", "utf8"));

async function read(content) {
  const folder = await temporaryFolder();
  onTestFinished(() => rm(folder, { recursive: true }));
  const file = path.join(folder, "boxen.json");
  await writeFile(file, content);
  return readMappingFile(file);
}

test.each([
  ["as it stands", example],
  ["as Notepad saves it", `\ufeff${example.replaceAll("\n", "\r\n")}`],
  [
    "with spaces around values",
    example.replace(/"(suggestion|find_parking|cdn\.[^"]+|https[^"]+)"/g, '" $1 "'),
  ],
  ["with a host in capitals", example.replace("cdn.boxen", "CDN.Boxen")],
])("the manual's mapping is read %s", async (_, content) => {
  expect(await read(content)).toEqual(JSON.parse(example));
});

test.each([
  ["is UTF-16", Buffer.from(`\ufeff${example}`, "utf16le"), "Save it again as UTF-8"],
  ["is Windows-1252", Buffer.from(example.replace("title", "intitulé"), "latin1"), "Save it again as UTF-8"],
  ["has a comma too many", example.replace('"suggestion"', '"suggestion",'), "on line 13"],
  ["has a comment", example.replace("{", "{\n// Boxen"), "on line 2"],
  ["has a misspelt key", example.replace("photo_hosts", "photo_host"), '"photo_host"'],
  ["has an address for a host", example.replace("cdn.boxen", "https://cdn.boxen"), "Give one host"],
  ["is too long", example.padEnd(64 * 1024 + 1), "over 64 kB"],
])("a mapping that %s is refused with the cause", async (_, content, cause) => {
  await expect(read(content)).rejects.toThrow(cause);
});
