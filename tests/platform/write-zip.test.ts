import { randomBytes } from "node:crypto";
import { buffer } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { crc32 } from "node:zlib";
import { expect, test } from "vitest";
import { writeZip } from "@/lib/platform/write-zip";
import { openZip, unzip } from "../support/zip";

async function* lines(count) {
  for (let line = 0; line < count; line++) yield `línea ${line}\n`;
}

test("another library reads whole and streamed files, with their checksums", async () => {
  const entries = [
    { path: "één/a.bin", content: Buffer.from([0, 255]) },
    { path: "empty", content: Buffer.alloc(0) },
    { path: "long.csv", content: lines(20_000) },
  ];
  const zip = await buffer(writeZip(entries, "2027-06-30"));
  const files = await unzip(zip);
  expect(files).toEqual({
    "één/a.bin": entries[0].content,
    empty: entries[1].content,
    "long.csv": expect.any(Buffer),
  });
  expect(files["long.csv"].equals(await buffer(lines(20_000)))).toBe(true);
  for (const entry of (await openZip(zip)).entries) {
    expect(entry.crc32).toBe(crc32(files[entry.fileName]));
    expect(entry.getLastModDate().getDate()).toBe(30);
  }
});

test.each([
  ["an endless file", () => lines(1e9)],
  ["endless small files", () => randomBytes(10_000)],
])("of %s it takes little more than the reader wants, and lets go when she leaves", async (_, content) => {
  let [asked, isReleased] = [0, false];
  async function* entries() {
    try {
      for (;;) yield { path: String(asked++), content: content() };
    } finally {
      isReleased = true;
    }
  }
  const zip = writeZip(entries(), "2027-06-30");
  for (let piece = 0; piece < 3; piece++) await zip.next();
  await setTimeout(200);
  expect(asked).toBeLessThan(20);
  await zip.return();
  await expect.poll(() => isReleased).toBe(true);
});

test("a failure inside a file fails the archive", async () => {
  async function* failing() {
    yield "some";
    throw new Error("The database went away");
  }
  await expect(buffer(writeZip([{ path: "a", content: failing() }], "2027-06-30"))).rejects.toThrow(
    "went away",
  );
});

test("so does one between files", async () => {
  async function* entries() {
    yield { path: "a", content: Buffer.from("some") };
    throw new Error("The database went away");
  }
  await expect(buffer(writeZip(entries(), "2027-06-30"))).rejects.toThrow("went away");
});
