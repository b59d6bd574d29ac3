import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { parse } from "csv-parse/sync";

const folder = process.env.OPEN_DATA_DIR ?? "";

export const hasOpenData = folder !== "" && existsSync(folder);

export const openDataFile = (name) => path.join(folder, name);

export const readRows = (file) =>
  parse(readFileSync(file), { columns: true, delimiter: file.endsWith(".tsv") ? "\t" : ",", relax_quotes: true });
