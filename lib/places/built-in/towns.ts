import type { Row } from "./row";

/** Towns with names in other languages, and city districts: the postcode, then inhabitants as the size. */
export const towns: [postcode: string, ...Row][] = [
  ["1000", "Brussel|Bruxelles|Brüssel|Brussels; Bruselas", 50.8485, 4.3505, 1_000_000],
  ["2000", "Antwerpen|Anvers||Antwerp; Amberes", 51.2199, 4.4035, 540_000],
  ["9000", "Gent|Gand||Ghent", 51.0535, 3.7215, 270_000],
  ["6000", "Charleroi", 50.4114, 4.4445, 205_000],
  ["4000", "Luik|*Liège|Lüttich", 50.638, 5.57, 195_000],
  ["8000", "Brugge|Bruges|Brügge|Bruges; Brujas", 51.2087, 3.2245, 120_000],
  ["5000", "Namen|*Namur", 50.4655, 4.866, 114_000],
  ["3000", "Leuven|Louvain|Löwen", 50.8792, 4.701, 104_000],
  ["7000", "Bergen|*Mons", 50.4545, 3.952, 97_000],
  ["2800", "Mechelen|Malines|Mecheln", 51.0275, 4.4795, 89_000],
  ["8400", "Oostende|Ostende|Ostende|Ostend", 51.2265, 2.918, 72_000],
];
