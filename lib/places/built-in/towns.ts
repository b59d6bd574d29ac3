import type { Row } from "./built-in-places";

/** Cities and their districts, by postcode, with inhabitants as the size. Each replaces the packaged town. */
export const towns: [postcode: string, ...Row][] = [
  ["1000", "Brussel|Bruxelles|Brüssel|Brussels; Bruselas; Bxl", 50.8485, 4.3505, 1_000_000],
  ["2000", "Antwerpen|Anvers||Antwerp; Amberes; A'pen", 51.2199, 4.4035, 540_000],
  ["9000", "Gent|Gand||Ghent; Gante", 51.0535, 3.7215, 270_000],
  ["6000", "Charleroi", 50.4114, 4.4445, 205_000],
  ["4000", "Luik|*Liège|Lüttich; Lieja", 50.638, 5.57, 195_000],
  ["8000", "Brugge|Bruges|Brügge|Bruges; Brujas", 51.2087, 3.2245, 120_000],
  ["5000", "Namen|*Namur", 50.4655, 4.866, 114_000],
  ["3000", "Leuven|Louvain|Löwen; Lovaina", 50.8792, 4.701, 104_000],
  ["7000", "Bergen|*Mons", 50.4545, 3.952, 97_000],
  ["2800", "Mechelen|Malines|Mecheln", 51.0275, 4.4795, 89_000],
  ["8400", "Oostende|Ostende|Ostende|Ostend", 51.2265, 2.918, 72_000],

  ["1020", "Laken|*Laeken", 50.878, 4.352, 60_000],
  ["1030", "Schaarbeek|*Schaerbeek", 50.8675, 4.3775, 130_000],
  ["1040", "Etterbeek", 50.834, 4.389, 49_000],
  ["1050", "Elsene|*Ixelles; XL", 50.832, 4.368, 88_000],
  ["1060", "Sint-Gillis|*Saint-Gilles", 50.827, 4.345, 49_000],
  ["1070", "Anderlecht", 50.837, 4.311, 125_000],
  ["1080", "Sint-Jans-Molenbeek|*Molenbeek-Saint-Jean; Molenbeek", 50.855, 4.33, 98_000],
  ["1081", "Koekelberg", 50.862, 4.329, 22_000],
  ["1082", "Sint-Agatha-Berchem|*Berchem-Sainte-Agathe", 50.865, 4.294, 25_000],
  ["1083", "Ganshoren", 50.871, 4.312, 25_000],
  ["1090", "Jette", 50.877, 4.327, 53_000],
  ["1120", "Neder-Over-Heembeek; NOH", 50.897, 4.385, 20_000],
  ["1130", "Haren", 50.891, 4.416, 7000],
  ["1140", "Evere", 50.871, 4.402, 44_000],
  ["1150", "Sint-Pieters-Woluwe|*Woluwe-Saint-Pierre; WSP", 50.834, 4.435, 42_000],
  ["1160", "Oudergem|*Auderghem", 50.816, 4.431, 35_000],
  ["1170", "Watermaal-Bosvoorde|*Watermael-Boitsfort; Boitsfort; Bosvoorde", 50.803, 4.412, 25_000],
  ["1180", "Ukkel|*Uccle", 50.802, 4.338, 86_000],
  ["1190", "Vorst|*Forest", 50.814, 4.323, 58_000],
  ["1200", "Sint-Lambrechts-Woluwe|*Woluwe-Saint-Lambert; WSL", 50.846, 4.428, 60_000],
  ["1210", "Sint-Joost-ten-Node|*Saint-Josse-ten-Noode; Sint-Joost; Saint-Josse", 50.853, 4.372, 27_000],

  ["2040", "Berendrecht", 51.344, 4.315, 6000],
  ["2100", "Deurne", 51.218, 4.463, 80_000],
  ["2140", "Borgerhout", 51.212, 4.441, 46_000],
  ["2150", "Borsbeek", 51.195, 4.487, 11_000],
  ["2170", "Merksem", 51.246, 4.447, 45_000],
  ["2180", "Ekeren", 51.281, 4.418, 29_000],
  ["2600", "Berchem", 51.193, 4.428, 44_000],
  ["2610", "Wilrijk", 51.168, 4.395, 42_000],
  ["2050", "Linkeroever", 51.223, 4.38, 16_000],
  ["9030", "Mariakerke", 51.073, 3.678, 12_000],
  ["9031", "Drongen|Tronchiennes", 51.05, 3.661, 13_000],
  ["9032", "Wondelgem", 51.089, 3.713, 16_000],
  ["9040", "Sint-Amandsberg|Mont-Saint-Amand", 51.06, 3.75, 25_000],
  ["9050", "Gentbrugge", 51.038, 3.762, 21_000],
  ["9050", "Ledeberg", 51.037, 3.742, 9000],
  ["9051", "Sint-Denijs-Westrem", 51.021, 3.668, 6000],
  ["9052", "Zwijnaarde", 51.001, 3.71, 7000],
  ["9820", "Merelbeke-Melle", 50.998, 3.765, 15_000],
  ["3001", "Heverlee|Héverlé", 50.864, 4.696, 23_000],
  ["3010", "Kessel-Lo", 50.887, 4.733, 30_000],
  ["8200", "Sint-Andries", 51.196, 3.183, 20_000],
  ["8200", "Sint-Michiels", 51.188, 3.211, 12_000],
  ["8380", "Zeebrugge|Zeebruges|Seebrügge", 51.329, 3.197, 4000],
  ["8300", "Knokke; Knocke", 51.346, 3.287, 35_000],
  ["4030", "Grivegnée", 50.621, 5.605, 20_000],
  ["4031", "Angleur", 50.612, 5.598, 11_000],
  ["4032", "Chênée", 50.612, 5.617, 9000],
  ["5100", "Jambes", 50.457, 4.874, 20_000],
  ["6001", "Marcinelle", 50.396, 4.444, 24_000],
  ["6040", "Jumet", 50.442, 4.431, 24_000],
  ["6041", "Gosselies", 50.467, 4.43, 11_000],
  ["6060", "Gilly", 50.424, 4.481, 20_000],
  ["7900", "Leuze-en-Hainaut; Leuze", 50.599, 3.62, 14_000],
  ["1340", "Ottignies; Ottignies-Louvain-la-Neuve", 50.666, 4.569, 12_000],
  ["1348", "Louvain-la-Neuve; LLN", 50.669, 4.613, 29_000],
  ["6800", "Libramont; Libramont-Chevigny", 49.92, 5.378, 11_000],
  ["4720", "Kelmis|La Calamine", 50.716, 6.013, 11_000],
  ["4780", "Sankt Vith|Saint-Vith", 50.282, 6.127, 10_000],
];

/** Packaged towns that get a postcode or more names here. Of several with one name, the largest is meant. */
export const namedTowns = `
  9300 Aalst|Alost / 3200 Aarschot / 6700 Aarlen|*Arlon|Arel / 7800 Aat|*Ath / 6600 Bastenaken|*Bastogne|Bastnach
  8370 Blankenberge / 2850 Boom / 6830 Bouillon / 1420 Eigenbrakel|*Braine-l'Alleud / 2930 Brasschaat
  7090 's-Gravenbrakel|*Braine-le-Comte / 7780 Komen|*Comines; Comines-Warneton; Komen-Waasten
  8420 De Haan|Le Coq / 8660 De Panne|La Panne / 9800 Deinze / 9200 Dendermonde|Termonde / 3290 Diest
  8600 Diksmuide|Dixmude / 1700 Dilbeek / 5500 Dinant / 6940 Durbuy / 9900 Eeklo / 7850 Edingen|*Enghien
  4700 Eupen / 2440 Geel / 5030 Gembloers|*Gembloux / 1470 Genepiën|*Genappe / 3600 Genk
  9500 Geraardsbergen|Grammont / 1850 Grimbergen / 1500 Halle|Hal / 4280 Hannuit|*Hannut / 3500 Hasselt
  2200 Herentals / 4040 Herstal / 2660 Hoboken / 4500 Hoei|*Huy / 8900 Ieper|Ypres|Ypern|Ypres
  1370 Geldenaken|*Jodoigne / 8670 Koksijde|Coxyde / 8500 Kortrijk|Courtrai / 1950 Kraainem|Crainhem
  7100 La Louvière / 1310 Terhulpen|*La Hulpe / 3970 Leopoldsburg|Bourg-Léopold / 7860 Lessen|*Lessines
  2500 Lier|Lierre / 9160 Lokeren / 3920 Lommel / 3630 Maasmechelen / 4960 Malmedy / 6900 Marche-en-Famenne
  8930 Menen|Menin / 9820 Merelbeke / 8430 Middelkerke / 2400 Mol / 2640 Mortsel / 7700 Moeskroen|*Mouscron
  8620 Nieuwpoort|Nieuport / 9400 Ninove / 1400 Nijvel|*Nivelles / 9700 Oudenaarde|Audenarde
  8800 Roeselare|Roulers / 9600 Ronse|Renaix / 4100 Seraing / 1640 Sint-Genesius-Rode|Rhode-Saint-Genèse
  9100 Sint-Niklaas; Saint-Nicolas-Waes / 1600 Sint-Pieters-Leeuw|Leeuw-Saint-Pierre / 3800 Sint-Truiden|Saint-Trond
  7060 Zinnik|*Soignies / 4900 Spa / 9140 Temse|Tamise / 3080 Tervuren; Tervueren / 3300 Tienen|Tirlemont
  3700 Tongeren|Tongres|Tongern; Tongeren-Borgloon / 7500 Doornik|*Tournai / 1480 Tubeke|*Tubize / 2300 Turnhout
  4800 Verviers / 8630 Veurne|Furnes / 1800 Vilvoorde|Vilvorde / 4600 Wezet|*Visé / 8790 Waregem
  4300 Borgworm|*Waremme / 1410 Waterloo / 1300 Waver|*Wavre / 1780 Wemmel / 1930 Zaventem / 9620 Zottegem
  3440 Zoutleeuw|Léau / 3840 Borgloon|Looz / 3270 Scherpenheuvel|Montaigu; Scherpenheuvel-Zichem
  9120 Beveren; Beveren-Waas; Beveren-Kruibeke-Zwijndrecht / 3740 Bilzen; Bilzen-Hoeselt / 3900 Overpelt; Pelt
  3980 Tessenderlo; Tessenderlo-Ham / 2870 Puurs; Puurs-Sint-Amands / 3530 Houthalen; Houthalen-Helchteren
  4950 Weismes|*Waimes|Weismes / 4760 Büllingen|Bullange / 4770 Amel|Amblève / 4750 Bütgenbach|Butgenbach
  7784 Waasten|*Warneton
`
  .trim()
  .split(/\s*[/\n]\s*/)
  .map((entry) => ({ postcode: entry.slice(0, 4), notation: entry.slice(5) }));

/** By a city's own postcode, all those that go by its name: for Brussels, the whole region. */
export const cityPostcodes = new Map([
  ["1000", /^1[0-2]/],
  ["2000", /^2(0[0-6].|100|1[4578]0|6[016]0)/],
  ["2800", /^28[01]/],
  ["3000", /^30[01]/],
  ["4000", /^40[0-3]/],
  ["5000", /^5(0[0-2]|10)/],
  ["6000", /^60/],
  ["7000", /^70[0-3]/],
  ["8000", /^8(000|200|310|380)/],
  ["9000", /^90[0-5]/],
]);

/** Postcodes for part of a city, which have no town of their own. */
export const districtPostcodes: [postcode: string, names: string, latitude: number, longitude: number][] = [
  ["2018", "Antwerpen|Anvers||Antwerp", 51.205, 4.412],
  ["2020", "Antwerpen|Anvers||Antwerp", 51.189, 4.383],
  ["2030", "Antwerpen|Anvers||Antwerp", 51.25, 4.422],
  ["2060", "Antwerpen|Anvers||Antwerp", 51.227, 4.427],
  ["4020", "Luik|*Liège|Lüttich", 50.635, 5.588],
];
