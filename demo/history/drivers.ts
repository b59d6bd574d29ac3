import { languages } from "@/lib/core/language";
import { seededDice } from "../dice";

const comments = {
  nl: [
    "Vlot gevonden en ruim genoeg.",
    "Vijf minuten van het perron. Ik kom terug.",
    "Wat smal, verder prima.",
  ],
  fr: ["Facile à trouver, accès très simple.", "Parfait pour prendre le train.", "Un peu sombre le soir."],
  de: ["Leicht zu finden und ruhig gelegen.", "Alles wie beschrieben."],
  en: ["Much cheaper than the station car park.", "Clear directions, easy access."],
};

/** The same made-up driver for the same number. */
export function sampleDriver(number: number) {
  const { between, pick, chance } = seededDice(`guest:${number}`);
  const language = pick([...languages, "nl", "nl", "fr"] as const);
  const letters = Array.from({ length: 3 }, () => pick([..."BCDFGHJKLMNPRSTVWX"])).join("");
  return {
    order: {
      email: `driver${number}@example.com`,
      plate: `${between(1, 2)}-${letters}-${between(100, 999)}`,
      language,
    },
    review: { rating: pick([3, 4, 4, 5, 5, 5]), comment: chance(0.7) ? pick(comments[language]) : undefined },
  };
}
