import { bigint, integer, jsonb, pgTable, real, text } from "drizzle-orm/pg-core";
import type { ErrorCode } from "@/lib/core/app-error";
import { instant } from "../columns";
import type { Masked } from "./mask";

/** The calls to the public MCP servers. */
export const mcpCalls = pgTable("mcp_calls", {
  id: bigint({ mode: "number" }).primaryKey().generatedAlwaysAsIdentity(),
  at: instant().notNull(),
  tool: text().notNull(),
  arguments: jsonb().$type<Masked>().notNull(),
  understood: jsonb().$type<Masked>().notNull(),
  /** How many spots came back, where the answer is a list. */
  resultCount: integer(),
  errorCode: text().$type<ErrorCode>(),
  durationMs: real().notNull(),
  client: text(),
  protocol: text(),
});
