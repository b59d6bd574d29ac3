/** Without what could steer a terminal, turn a line around or be refused by the database. Line breaks stay. */
export function plainText(text: string): string {
  return text
    .replace(/\t/g, " ")
    .replace(/(?!\n)[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu, "")
    .trim();
}

/** Cuts first, so that half a character is removed with the rest. */
export function plainLine(text: string, maxLength: number): string {
  return plainText(text.replace(/\s+/g, " ").trim().slice(0, maxLength));
}
