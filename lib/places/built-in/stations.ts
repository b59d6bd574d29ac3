import type { Row } from "./row";

/** The busiest stations, with roughly how many people board on a weekday. */
export const stations: Row[] = [
  [
    "Brussel-Zuid|Bruxelles-Midi|Brüssel-Süd|Brussels-South; Gare du Midi; Zuidstation; Brussels Midi; Bruxelles-Sud",
    50.8357,
    4.3365,
    59_000,
  ],
  [
    "Brussel-Centraal|Bruxelles-Central|Brüssel-Zentral|Brussels-Central; Gare Centrale",
    50.8455,
    4.357,
    55_000,
  ],
  ["Brussel-Noord|Bruxelles-Nord|Brüssel-Nord|Brussels-North; Gare du Nord", 50.86, 4.361, 56_000],
  ["Gent-Sint-Pieters|Gand-Saint-Pierre||Ghent-Sint-Pieters; Ghent St Peter's", 51.036, 3.7108, 53_000],
  ["Antwerpen-Centraal|Anvers-Central||Antwerp-Central; Middenstatie", 51.2172, 4.4211, 37_000],
  ["Leuven|Louvain|Löwen", 50.8815, 4.716, 34_000],
  ["Luik-Guillemins|*Liège-Guillemins|Lüttich-Guillemins; Gare des Guillemins", 50.6245, 5.5667, 18_000],
  ["Namen|*Namur", 50.4688, 4.8622, 20_000],
  ["Brugge|Bruges|Brügge|Bruges", 51.1972, 3.217, 18_000],
];
