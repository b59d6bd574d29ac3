import { keyOf, toPhrase } from "../text/words";

/** Names, a middle, and the kilometres from there to the furthest corner. */
const regions: [string, number, number, number][] = [
  ["Vlaanderen, Flandre, Flandres, Flandern, Flanders", 51.0, 4.2, 130],
  ["Wallonië, Wallonie, Wallonien, Wallonia", 50.3, 4.9, 150],
  ["West-Vlaanderen, Flandre occidentale, Westflandern, West Flanders", 51.03, 3.05, 45],
  ["Oost-Vlaanderen, Flandre orientale, Ostflandern, East Flanders", 51.03, 3.83, 48],
  ["Antwerpen, Anvers, Antwerp", 51.23, 4.72, 45],
  ["Limburg, Limbourg", 50.98, 5.42, 42],
  ["Vlaams-Brabant, Brabant flamand, Flämisch-Brabant, Flemish Brabant", 50.88, 4.55, 52],
  ["Waals-Brabant, Brabant wallon, Wallonisch-Brabant, Walloon Brabant", 50.66, 4.56, 36],
  ["Henegouwen, Hainaut, Hennegau", 50.45, 3.95, 85],
  ["Luik, Liège, Lüttich", 50.5, 5.72, 55],
  ["Namen, Namur", 50.22, 4.85, 52],
  ["Luxemburg, Luxembourg", 49.96, 5.5, 56],
  ["Ardennen, Ardenne, Ardennes", 50.15, 5.55, 85],
  ["Kempen, Campine", 51.22, 5.05, 55],
  ["Oostkantons, Cantons de l’Est, Ostbelgien, East Belgium", 50.45, 6.15, 40],
  [
    "Kust, Belgische kust, Côte belge, Littoral, Küste, Belgische Küste, Coast, Belgian coast",
    51.23,
    2.95,
    38,
  ],
];

const byName = new Map(
  regions.flatMap(([names, latitude, longitude, km]) =>
    names.split(",").map((name) => [keyOf(toPhrase(name)), { latitude, longitude, radiusM: km * 1000 }]),
  ),
);

/** A province or region. It is too large to park in, but tells two towns of one name apart. */
export function findRegion(words: string[]) {
  return byName.get(words.filter((word) => !/^provin(cie|ce|z)$/.test(word)).join(" "));
}
