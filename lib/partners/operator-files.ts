import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { z } from "zod";
import { OperatorError } from "@/lib/platform/operator-error";
import { type Mapping, mappingSchema } from "./mapping";
import { plainLine } from "./read-spots";

export async function readMappingFile(file: string): Promise<Mapping> {
  const { data, error } = mappingSchema.safeParse(parseJson(file, await readOperatorFile(file)));
  if (error) throw new OperatorError(`${file} is not a valid mapping.\n${z.prettifyError(error)}`);
  return data;
}

function parseJson(file: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const fault = (error as Error).message.replace(
      /at position (\d+).*/,
      (_, position) => `on line ${text.slice(0, Number(position)).split("\n").length}`,
    );
    throw new OperatorError(
      `${file} is not JSON: ${plainLine(fault, 200)}. Use straight double quotes, no comments and no comma before } or ].`,
    );
  }
}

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
