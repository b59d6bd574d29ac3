import { z } from "zod";
import { OperatorError } from "@/lib/platform/operator-error";
import { readOperatorFile } from "../read-operator-file";
import { type Mapping, mappingSchema } from "./mapping";
import { plainLine } from "./plain-text";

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
