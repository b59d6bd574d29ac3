import { z } from "zod";
import { languages } from "@/lib/core/language";
import type { PublicContext } from "@/lib/public-context";
import { limitCaller } from "../caller";
import { defineTool, readOnly, type ToolContext, type ToolDefinition } from "../define-tool";
import { toolInputSchema } from "../search/tool-input";

export type CatalogContext = Omit<PublicContext, "photos"> & ToolContext;

export const language = z
  .enum(languages)
  .optional()
  .describe("The language of the text and of the links. Owners' own words are not translated.");

export const spotId = z.string().describe("A spot's `id`. The link to its page ends in it too.");

export const stayArguments = toolInputSchema.pick({ from: true, to: true, start_time: true, end_time: true });

/** A tool that anyone may call, that only reads, and that counts towards the caller's limit. */
export function defineCatalogTool<Input extends z.ZodObject, Output extends z.ZodObject>(
  tool: Omit<ToolDefinition<CatalogContext, Input, Output>, "annotations">,
) {
  return defineTool<CatalogContext, Input, Output>({
    ...tool,
    annotations: readOnly,
    _meta: { securitySchemes: [{ type: "noauth" }] },
    async run(context, input, caller) {
      await limitCaller(context, caller);
      return tool.run(context, input, caller);
    },
  });
}
