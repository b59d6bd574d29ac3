import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { expect } from "vitest";
import { exportDac7, receiveDac7, recordFiling } from "@/lib/staff/finance/dac7-report";
import { act, staff } from "../staff/support";

const schema = `${process.env.OPEN_DATA_DIR}/dac7/DPIXML_v1.0.xsd`;

/** The OECD's schema is not ours to ship. */
export const hasSchema = existsSync(schema);

const xmllint = (xml, ...args) =>
  spawnSync("xmllint", ["--nonet", ...args, "-"], { input: xml, encoding: "utf8" });

export const validate = (xml) => xmllint(xml, "--noout", "--schema", schema).stderr.trim();

/** The text at an XPath, as xmllint reads it. Names are written without their prefix. */
export function read(xml, path) {
  const local = path.replace(/(?<=[/[])([A-Z]\w*)/g, '*[local-name()="$1"]');
  return xmllint(xml, "--xpath", `string(${local})`).stdout.replace(/\n$/, "");
}

/** The path of an owner's record. */
export const sellerOf = ({ ownerId }) => `//ReportableSeller[DocSpec/DocRefId[contains(., "${ownerId}")]]`;

export async function textOf(parts) {
  let text = "";
  for await (const part of parts) text += part;
  return text;
}

/** Exports as finance, and checks the file against the schema where that is at hand. */
export async function exported(context, year, kind = "report") {
  const incomplete = [];
  const { parts, ...message } = await exportDac7(context, {
    ...{ actor: await staff(context, "finance"), year, kind },
    onIncomplete: (owner) => incomplete.push(owner),
  });
  const xml = await textOf(parts);
  if (hasSchema) expect(validate(xml)).toBe("- validates");
  return { ...message, xml, incomplete };
}

/** Records a file as the command does, which reads it in pieces that end anywhere. */
export async function file(context, { xml }) {
  async function* pieces() {
    yield* xml.match(/.{1,97}/gsu);
  }
  const message = await receiveDac7(context, { actor: await staff(context, "finance"), read: pieces });
  return act(context, recordFiling, message);
}
