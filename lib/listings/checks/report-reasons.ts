export const reportReasons = [
  "not_theirs",
  "does_not_exist",
  "misleading",
  "unsafe",
  "abusive",
  "other",
] as const;
