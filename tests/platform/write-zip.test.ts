import { buffer } from "node:stream/consumers";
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

test("it asks for no entry before the reader wants it, and lets go when she leaves", async () => {
  let [asked, isReleased] = [0, false];
  async function* entries() {
    try {
      for (;;) yield { path: String(asked++), content: lines(1e9) };
    } finally {
      isReleased = true;
    }
  }
  const zip = writeZip(entries(), "2027-06-30");
  for (let piece = 0; piece < 3; piece++) await zip.next();
  await zip.return();
  expect({ asked, isReleased }).toEqual({ asked: 1, isReleased: true });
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
