import { unstable_rethrow } from "next/navigation";
import { getLocale } from "next-intl/server";
import type { FormState, FormValues } from "@/lib/core/form-state";
import type { Language } from "@/lib/core/language";
import { explainOnPage } from "./explain-on-page";

/**
 * The body of a server action behind an `ActionForm`. `work` calls a use case, and then redirects or
 * returns a sentence of confirmation. An error comes back as the form's state, with what was typed.
 */
export async function submitForm(
  form: FormData,
  work: (values: FormValues, language: Language) => Promise<unknown>,
): Promise<FormState> {
  const language = await getLocale();
  const values = valuesOf(form);
  try {
    const outcome = await work(values, language);
    return typeof outcome === "string" ? { confirmation: outcome } : {};
  } catch (error) {
    unstable_rethrow(error);
    const { detail, besideField, field, links } = explainOnPage(error, language);
    return { values, error: { detail, besideField, field, links } };
  }
}

function valuesOf(form: FormData): FormValues {
  const names = [...new Set(form.keys())].filter((name) => !name.startsWith("$ACTION"));
  return Object.fromEntries(
    names.map((name) => {
      const texts = form.getAll(name).filter((value) => typeof value === "string");
      return [name, texts.length > 1 ? texts : texts[0]];
    }),
  );
}
