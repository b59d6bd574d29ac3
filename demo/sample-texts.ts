import type { SpotType } from "@/lib/core/spot";
import type { SampleLanguage } from "./sample-areas";

interface SampleTexts {
  names: Record<SpotType, string[]>;
  openers: Record<SpotType, string[]>;
  closers: string[];
  charger: string;
  directions: Record<"open" | "gated", string[]>;
}

export const sampleTexts: Record<SampleLanguage, SampleTexts> = {
  nl: {
    names: {
      driveway: ["Oprit", "Ruime oprit", "Brede oprit", "Privéoprit", "Rustige oprit", "Plaats voor de deur"],
      garage: [
        "Garagebox",
        "Droge garage",
        "Afgesloten box",
        "Ondergrondse plaats",
        "Ruime garage",
        "Privégarage",
      ],
      carport: ["Carport", "Houten carport", "Overdekte plaats", "Ruime carport"],
      lot: ["Binnenkoer", "Kleine privéparking", "Parking achter kantoor", "Plaats op binnenplein"],
    },
    openers: {
      driveway: [
        "Vlakke oprit in klinkers, breed genoeg voor een gezinswagen.",
        "Je parkeert naast het huis, weg van de straat.",
        "Lange oprit waar ook een bestelwagen op past.",
      ],
      garage: [
        "Propere, droge box met een automatische poort.",
        "Eigen plaats in de kelder van een recent gebouw.",
        "Garage met genoeg ruimte om de koffer te openen.",
      ],
      carport: ["Je auto staat droog en uit de zon.", "Open carport naast de tuin, makkelijk in te rijden."],
      lot: [
        "Genummerde plaatsen op een rustige binnenkoer.",
        "Kleine parking achter het gebouw, met ruimte om te keren.",
      ],
    },
    closers: [
      "Handig voor pendelaars.",
      "Je rijdt in en uit zo vaak je wilt.",
      "Bakker en bushalte om de hoek.",
      "Ideaal voor een dagje uit of een weekend weg.",
      "Geen gedoe met parkeermeters.",
    ],
    charger: "Er is een laadpunt van 11 kW; breng je eigen kabel mee.",
    directions: {
      open: [
        "Parkeer rechts, zodat de fietsen erlangs kunnen.",
        "Rij door tot aan de haag en laat het voetpad vrij.",
      ],
      gated: [
        "Het codeklavier hangt links van de poort. Volg daarna de pijlen.",
        "Tik de code in aan de grijze poort en wacht tot ze helemaal open is.",
      ],
    },
  },
  fr: {
    names: {
      driveway: [
        "Allée privée",
        "Grande allée",
        "Place devant la maison",
        "Emplacement privé",
        "Allée au calme",
      ],
      garage: ["Garage", "Box fermé", "Garage spacieux", "Place en sous-sol", "Box sécurisé", "Garage privé"],
      carport: ["Carport", "Place couverte", "Place sous abri", "Grand carport"],
      lot: ["Cour intérieure", "Petit parking privé", "Parking de bureau", "Place dans une cour"],
    },
    openers: {
      driveway: [
        "Allée pavée et plate, assez large pour un break.",
        "Vous vous garez à côté de la maison, à l’écart de la rue.",
        "Longue allée où une camionnette tient sans peine.",
      ],
      garage: [
        "Box propre et sec, avec porte automatique.",
        "Emplacement au sous-sol d’un immeuble récent.",
        "Garage assez profond pour ouvrir le coffre.",
      ],
      carport: ["Votre voiture reste au sec et à l’ombre.", "Abri ouvert le long du jardin, facile d’accès."],
      lot: [
        "Places numérotées dans une cour tranquille.",
        "Petit parking à l’arrière du bâtiment, où l’on manœuvre à l’aise.",
      ],
    },
    closers: [
      "Pratique pour les navetteurs.",
      "Vous entrez et sortez autant que vous voulez.",
      "Boulangerie et arrêt de bus au coin de la rue.",
      "Idéal pour une journée en ville ou un week-end.",
      "Fini de chercher un horodateur.",
    ],
    charger: "Borne de 11 kW sur place, apportez votre câble.",
    directions: {
      open: [
        "Garez-vous à droite pour laisser passer les vélos.",
        "Avancez jusqu’à la haie et laissez le trottoir libre.",
      ],
      gated: [
        "Le clavier est à gauche de la porte. Suivez ensuite les flèches.",
        "Tapez le code à la grille et attendez qu’elle soit grande ouverte.",
      ],
    },
  },
  de: {
    names: {
      driveway: ["Einfahrt", "Breite Einfahrt", "Stellplatz am Haus"],
      garage: ["Garage", "Trockene Garage", "Tiefgaragenplatz"],
      carport: ["Carport", "Überdachter Stellplatz"],
      lot: ["Innenhof", "Kleiner Privatparkplatz"],
    },
    openers: {
      driveway: [
        "Ebene, gepflasterte Einfahrt, breit genug für einen Kombi.",
        "Sie parken neben dem Haus, abseits der Straße.",
      ],
      garage: [
        "Saubere, trockene Garage mit elektrischem Tor.",
        "Eigener Platz im Untergeschoss eines Neubaus.",
      ],
      carport: ["Ihr Auto steht trocken und im Winter schneefrei."],
      lot: ["Nummerierte Plätze in einem ruhigen Hof."],
    },
    closers: [
      "Praktisch für Pendler.",
      "Guter Ausgangspunkt für einen Tag im Hohen Venn.",
      "Bäckerei und Bushaltestelle um die Ecke.",
    ],
    charger: "Eine Wallbox mit 11 kW ist vorhanden; bringen Sie Ihr Kabel mit.",
    directions: {
      open: ["Bitte rechts parken und den Gehweg frei lassen."],
      gated: ["Das Tastenfeld hängt links neben dem Tor."],
    },
  },
};
