import { z } from "zod";
import { optional } from "@/lib/core/input";

export const exportInput = z.object({ dialect: optional(z.enum(["plain", "belgian"])) });

export interface CsvFile {
  filename: string;
  lines: AsyncGenerator<string>;
}
