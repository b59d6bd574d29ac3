/** Postcodes for part of a city, which have no town of their own. */
export const districtPostcodes: [postcode: string, names: string, latitude: number, longitude: number][] = [
  ["2018", "Antwerpen|Anvers||Antwerp", 51.205, 4.412],
  ["2020", "Antwerpen|Anvers||Antwerp", 51.189, 4.383],
  ["2030", "Antwerpen|Anvers||Antwerp", 51.25, 4.422],
  ["2060", "Antwerpen|Anvers||Antwerp", 51.227, 4.427],
  ["4020", "Luik|*Liège|Lüttich", 50.635, 5.588],
];
