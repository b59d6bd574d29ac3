const amongWords = /(?:[a-z]+:\/\/|\bwww\.)[^\s<>]+/i;
const withoutScheme = /^(?:[\w.-]+\.[a-z]{2,}|localhost|[\d.]{7,})(?::\d+)?\/\S*$/i;
const closingPunctuation = /[.,;:!?)\]"'”“’»]+$/;

/**
 * The addresses that a pasted link may stand for, or none if the text holds no link. A share button puts
 * words around a link, and an address bar hides its scheme and its `www.`.
 */
export function pastedLinks(text: string): string[] {
  const [link] = amongWords.exec(text) ?? withoutScheme.exec(text) ?? [];
  if (!link) return [];
  const bare = link.replace(closingPunctuation, "").replace(/^(https?:\/\/)?(www\.)?/i, "");
  return ["https://", "https://www.", "http://", "http://www."].map((start) => start + bare);
}
