import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { OperatorError } from "@/lib/platform/operator-error";

const maxKilobytes = 64;
const utf8 = new TextDecoder("utf-8", { fatal: true });

/** A small text file that the operator named: a mapping or a client's secret. */
export async function readOperatorFile(file: string): Promise<string> {
  const maxBytes = maxKilobytes * 1024;
  const bytes = await buffer(createReadStream(file, { end: maxBytes })).catch(() => {
    throw new OperatorError(`There is no readable file at ${file}. Check the path.`);
  });
  if (bytes.length > maxBytes) throw new OperatorError(`${file} is over ${maxKilobytes} kB. Check the path.`);
  try {
    return utf8.decode(bytes);
  } catch {
    throw new OperatorError(`${file} is not UTF-8. Save it again as UTF-8.`);
  }
}
