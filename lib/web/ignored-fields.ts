import { z } from "zod";
import { companyInput } from "@/lib/core/company";

export const ignoredFieldsSchema = z.object({
  ignored_fields: z
    .array(z.string())
    .optional()
    .describe("The fields that Oprit does not know, such as `company.vat`. Absent when there are none."),
});

/** Names what a request said in vain, so that a misspelt field is not dropped in silence. */
export function ignoredFields(
  given: Record<string, unknown>,
  known: string[],
): z.output<typeof ignoredFieldsSchema> {
  const unknownIn = (object: unknown, names: string[]) =>
    typeof object === "object" ? Object.keys(object ?? {}).filter((name) => !names.includes(name)) : [];
  const ignored = [
    ...unknownIn(given, known),
    ...unknownIn(given.company, companyInput.keyof().options).map((name) => `company.${name}`),
  ];
  return ignored.length > 0 ? { ignored_fields: ignored } : {};
}
