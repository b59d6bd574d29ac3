/** Where the launcher writes the language with which a path begins, over whatever the caller sent. */
export const pageLanguageHeader = "x-oprit-language";
