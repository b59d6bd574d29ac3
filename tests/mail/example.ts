import { createLogger } from "@/lib/platform/log";
import { createMailer } from "@/lib/platform/mail";

export function mailContext(SMTP_URL, given = {}) {
  const settings = { PUBLIC_URL: "https://oprit.test", SMTP_URL, ...given };
  return { settings, log: createLogger("silent"), mailer: createMailer(settings) };
}

export const example = {
  id: "confirmation:k7m2p9",
  to: "driver@example.com",
  language: "fr",
  subject: "Réservé : Garage près du Midi",
  heading: "Votre place est réservée",
  paragraphs: ["Tout est en ordre. Votre pass indique l’adresse et le chemin."],
  facts: [
    { label: "Quand", value: "jeu. 22 avril · 1 jour" },
    { label: "Total", value: "12,50 €" },
  ],
  button: { label: "Ouvrir mon pass", url: "https://oprit.test/fr/bookings/abc?a=1&b=2" },
  notes: ["Annulation gratuite jusqu’au début."],
  attachments: [
    { filename: "oprit.ics", contentType: "text/calendar", content: "BEGIN:VCALENDAR\r\nEND:VCALENDAR\r\n" },
  ],
};
