import type { Language } from "@/lib/core/language";
import { html } from "@/lib/platform/html";
import { translator } from "@/lib/platform/translator";

/** One sentence for a person, in a page that needs no other file. */
export function plainPage(language: Language, sentence: string, retryPath = ""): string {
  return html`<!doctype html>
<html lang="${language}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Oprit</title>
<main style="font: 1.125rem/1.5 system-ui, sans-serif; max-width: 28rem; margin: 20vh auto; padding: 0 1.5rem">
<h1>Oprit</h1>
<p>${sentence}</p>
<p><a href="${retryPath}">${translator(language)("ui.failure.retry")}</a></p>
</main>
</html>`.markup;
}
