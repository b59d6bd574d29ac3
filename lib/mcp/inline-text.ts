/**
 * Someone else's words, for use inside a line of a tool's text. They cannot start a line of their own,
 * hide or reorder characters, or become a Markdown link, image or tag.
 */
export function inlineText(text: string): string {
  return text
    .replace(/\p{Cf}/gu, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .replace(/[\\`*_[\]<>]/g, "\\$&");
}
