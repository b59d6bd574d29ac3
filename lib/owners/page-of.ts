import { z } from "zod";
import { numeric } from "@/lib/core/input";

/** The page that was asked for, or the nearest that exists. */
export function pageOf(asked: unknown, count: number, size: number) {
  const pages = Math.max(1, Math.ceil(count / size));
  const page = Math.min(numeric(z.int().min(1)).catch(1).parse(asked), pages);
  return { page, pages, limit: size, offset: (page - 1) * size };
}
