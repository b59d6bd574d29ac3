import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { receivePhoto } from "@/lib/listings/photos/resize-photo";

test("an upload without an end is cut off at the limit", async () => {
  async function* endless() {
    for (;;) yield Buffer.alloc(1 << 20);
  }
  await expect(receivePhoto(endless(), () => expect.unreachable())).rejects.toThrow("too_large.photo");
});

test("waiting photos share their room, and one that ends, well or not, leaves it and the disk", async () => {
  const receive = (use) => receivePhoto(Buffer.from("sixty%"), use, { roomBytes: 10 });
  const first = await receive(async (file) => {
    await expect(receive(readFile)).rejects.toThrow("service_unavailable.photos_busy");
    return file;
  });
  expect(existsSync(first)).toBe(false);
  await expect(receive(() => Promise.reject(new Error("broken")))).rejects.toThrow("broken");
  expect(String(await receive(readFile))).toBe("sixty%");
});
