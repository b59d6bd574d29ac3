/** Sent with one tap, and read by each in her own language. */
export const phrasesOf = {
  guest: ["late_15", "late_30", "arrived", "leaving_late", "left", "thanks"],
  owner: ["no_problem", "spot_is_free", "on_my_way", "call_me", "thanks"],
} as const;

export type Phrase = (typeof phrasesOf)[keyof typeof phrasesOf][number];
