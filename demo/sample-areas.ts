export type SampleLanguage = "nl" | "fr" | "de";

/** A street with its postcode, town and a point on it. The points are approximate. */
type Street = [name: string, postcode: string, city: string, latitude: number, longitude: number];

export interface SampleArea {
  key: string;
  language: SampleLanguage;
  /** Ends a spot's name: "Garage près du Midi". */
  near: string;
  /** The going rate for a day, in euros. */
  rate: number;
  spots: number;
  lowEmissionZone?: true;
  /** Beside a venue, whose event days cost more. */
  hasEvents?: true;
  streets: Street[];
}

// biome-ignore format: one street a line reads as a table
export const sampleAreas: SampleArea[] = [
  { key: "midi", language: "fr", near: "près du Midi", rate: 14, spots: 26, lowEmissionZone: true, streets: [
    ["Rue de Mérode", "1060", "Saint-Gilles", 50.8338, 4.3372],
    ["Rue d’Angleterre", "1060", "Saint-Gilles", 50.8348, 4.3405],
    ["Rue de Suède", "1060", "Saint-Gilles", 50.8352, 4.3392],
    ["Rue Joseph Claes", "1060", "Saint-Gilles", 50.8333, 4.3378],
    ["Rue Émile Féron", "1060", "Saint-Gilles", 50.8322, 4.338],
    ["Rue de Bosnie", "1060", "Saint-Gilles", 50.8283, 4.3378],
    ["Avenue du Roi", "1060", "Saint-Gilles", 50.8297, 4.3334],
    ["Rue de France", "1060", "Saint-Gilles", 50.8352, 4.3312],
    ["Rue Bara", "1070", "Anderlecht", 50.8378, 4.3318],
    ["Rue des Vétérinaires", "1070", "Anderlecht", 50.8347, 4.3272],
    ["Rue de Fiennes", "1070", "Anderlecht", 50.84, 4.331],
    ["Rue Brogniez", "1070", "Anderlecht", 50.8415, 4.333],
  ] },
  { key: "centre", language: "fr", near: "près de la Grand-Place", rate: 19, spots: 14, lowEmissionZone: true, streets: [
    ["Rue des Alexiens", "1000", "Bruxelles", 50.8432, 4.3498],
    ["Rue du Marché au Charbon", "1000", "Bruxelles", 50.8454, 4.3484],
    ["Rue des Chartreux", "1000", "Bruxelles", 50.8488, 4.3455],
    ["Rue de Laeken", "1000", "Bruxelles", 50.854, 4.351],
    ["Rue des Minimes", "1000", "Bruxelles", 50.8388, 4.351],
  ] },
  { key: "nord", language: "fr", near: "près de la gare du Nord", rate: 13, spots: 10, lowEmissionZone: true, streets: [
    ["Rue de Brabant", "1030", "Schaerbeek", 50.8622, 4.364],
    ["Rue des Palais", "1030", "Schaerbeek", 50.865, 4.3665],
    ["Rue Gaucheret", "1030", "Schaerbeek", 50.8655, 4.361],
    ["Rue Verte", "1210", "Saint-Josse-ten-Noode", 50.858, 4.365],
  ] },
  { key: "schuman", language: "fr", near: "près de Schuman", rate: 17, spots: 12, lowEmissionZone: true, streets: [
    ["Rue Archimède", "1000", "Bruxelles", 50.8452, 4.3832],
    ["Rue Franklin", "1000", "Bruxelles", 50.8452, 4.3865],
    ["Rue Stevin", "1000", "Bruxelles", 50.845, 4.379],
    ["Rue Froissart", "1040", "Etterbeek", 50.84, 4.3815],
    ["Avenue d’Auderghem", "1040", "Etterbeek", 50.8385, 4.387],
  ] },
  { key: "flagey", language: "fr", near: "près de Flagey", rate: 14, spots: 10, lowEmissionZone: true, streets: [
    ["Rue Lesbroussart", "1050", "Ixelles", 50.8277, 4.368],
    ["Rue Malibran", "1050", "Ixelles", 50.8305, 4.3715],
    ["Rue du Bailli", "1050", "Ixelles", 50.826, 4.362],
    ["Rue de Vergnies", "1050", "Ixelles", 50.829, 4.3705],
  ] },
  { key: "heysel", language: "fr", near: "près de l’Atomium", rate: 12, spots: 10, hasEvents: true, lowEmissionZone: true, streets: [
    ["Avenue Houba de Strooper", "1020", "Laeken", 50.8935, 4.333],
    ["Rue du Heysel", "1020", "Laeken", 50.8885, 4.3395],
    ["Avenue Jean Sobieski", "1020", "Laeken", 50.8868, 4.345],
    ["Rue Stevens-Delannoy", "1020", "Laeken", 50.8878, 4.337],
  ] },
  { key: "forest", language: "fr", near: "près de Forest National", rate: 11, spots: 8, hasEvents: true, lowEmissionZone: true, streets: [
    ["Avenue Victor Rousseau", "1190", "Forest", 50.8115, 4.3275],
    ["Avenue du Globe", "1190", "Forest", 50.8085, 4.3268],
    ["Avenue Van Volxem", "1190", "Forest", 50.819, 4.3255],
  ] },
  { key: "zaventem", language: "nl", near: "bij Brussels Airport", rate: 9, spots: 16, streets: [
    ["Vilvoordelaan", "1930", "Zaventem", 50.889, 4.47],
    ["Stationsstraat", "1930", "Zaventem", 50.8842, 4.4718],
    ["Hector Henneaulaan", "1930", "Zaventem", 50.8815, 4.464],
    ["Kerkplein", "1930", "Zaventem", 50.883, 4.475],
    ["Haachtsesteenweg", "1831", "Diegem", 50.896, 4.44],
    ["Tervuursesteenweg", "1820", "Steenokkerzeel", 50.908, 4.513],
  ] },
  { key: "antwerpen-centraal", language: "nl", near: "bij Antwerpen-Centraal", rate: 16, spots: 16, lowEmissionZone: true, streets: [
    ["Provinciestraat", "2018", "Antwerpen", 51.213, 4.4265],
    ["Lange Kievitstraat", "2018", "Antwerpen", 51.213, 4.4205],
    ["Ploegstraat", "2018", "Antwerpen", 51.2145, 4.4245],
    ["Quellinstraat", "2018", "Antwerpen", 51.216, 4.4165],
    ["Van Wesenbekestraat", "2060", "Antwerpen", 51.2205, 4.421],
    ["Dambruggestraat", "2060", "Antwerpen", 51.223, 4.4235],
  ] },
  { key: "antwerpen-zuid", language: "nl", near: "op het Zuid", rate: 15, spots: 8, lowEmissionZone: true, streets: [
    ["Kasteelstraat", "2000", "Antwerpen", 51.207, 4.3935],
    ["Verschansingstraat", "2000", "Antwerpen", 51.21, 4.3925],
    ["Kloosterstraat", "2000", "Antwerpen", 51.215, 4.395],
  ] },
  { key: "sportpaleis", language: "nl", near: "bij het Sportpaleis", rate: 11, spots: 8, hasEvents: true, streets: [
    ["Ten Eekhovelei", "2100", "Deurne", 51.2275, 4.4475],
    ["Bisschoppenhoflaan", "2100", "Deurne", 51.231, 4.453],
    ["Bredabaan", "2170", "Merksem", 51.241, 4.44],
  ] },
  { key: "gent-sint-pieters", language: "nl", near: "bij Gent-Sint-Pieters", rate: 11, spots: 16, streets: [
    ["Koning Albertlaan", "9000", "Gent", 51.04, 3.713],
    ["Prinses Clementinalaan", "9000", "Gent", 51.036, 3.715],
    ["Sint-Denijslaan", "9000", "Gent", 51.0352, 3.707],
    ["Voskenslaan", "9000", "Gent", 51.032, 3.709],
    ["Aaigemstraat", "9000", "Gent", 51.0392, 3.7085],
    ["Smidsestraat", "9000", "Gent", 51.0385, 3.7135],
  ] },
  { key: "gent-centrum", language: "nl", near: "bij de Korenmarkt", rate: 15, spots: 10, lowEmissionZone: true, streets: [
    ["Burgstraat", "9000", "Gent", 51.0568, 3.716],
    ["Onderbergen", "9000", "Gent", 51.0515, 3.719],
    ["Sint-Michielsstraat", "9000", "Gent", 51.0538, 3.7175],
    ["Oudburg", "9000", "Gent", 51.0585, 3.724],
  ] },
  { key: "guillemins", language: "fr", near: "près des Guillemins", rate: 9, spots: 14, streets: [
    ["Rue du Plan Incliné", "4000", "Liège", 50.627, 5.565],
    ["Rue Dartois", "4000", "Liège", 50.627, 5.5685],
    ["Rue de Serbie", "4000", "Liège", 50.6265, 5.571],
    ["Rue Varin", "4000", "Liège", 50.6215, 5.57],
    ["Rue de Sclessin", "4000", "Liège", 50.624, 5.571],
  ] },
  { key: "liege-centre", language: "fr", near: "près de la place Saint-Lambert", rate: 11, spots: 7, streets: [
    ["Rue Hors-Château", "4000", "Liège", 50.6475, 5.58],
    ["Rue Saint-Gilles", "4000", "Liège", 50.6395, 5.565],
    ["Rue Pierreuse", "4000", "Liège", 50.6475, 5.573],
  ] },
  { key: "brugge", language: "nl", near: "bij station Brugge", rate: 10, spots: 14, streets: [
    ["Oostmeers", "8000", "Brugge", 51.201, 3.2205],
    ["Boeveriestraat", "8000", "Brugge", 51.2025, 3.214],
    ["Katelijnestraat", "8000", "Brugge", 51.2005, 3.227],
    ["Rijselstraat", "8200", "Sint-Michiels", 51.1915, 3.213],
    ["Spoorwegstraat", "8200", "Sint-Michiels", 51.1935, 3.2185],
  ] },
  { key: "leuven", language: "nl", near: "bij station Leuven", rate: 12, spots: 14, streets: [
    ["Maria-Theresiastraat", "3000", "Leuven", 50.8785, 4.711],
    ["Diestsestraat", "3000", "Leuven", 50.8815, 4.7105],
    ["Justus Lipsiusstraat", "3000", "Leuven", 50.8795, 4.7115],
    ["Martelarenlaan", "3010", "Kessel-Lo", 50.879, 4.7185],
    ["Diestsesteenweg", "3010", "Kessel-Lo", 50.885, 4.722],
  ] },
  { key: "namur", language: "fr", near: "près de la gare de Namur", rate: 9, spots: 12, streets: [
    ["Rue Rogier", "5000", "Namur", 50.4675, 4.8675],
    ["Boulevard du Nord", "5000", "Namur", 50.4702, 4.864],
    ["Rue Godefroid", "5000", "Namur", 50.467, 4.8625],
    ["Rue Henri Lemaître", "5000", "Namur", 50.4645, 4.851],
  ] },
  { key: "charleroi", language: "fr", near: "près de Charleroi-Central", rate: 7, spots: 9, streets: [
    ["Quai Arthur Rimbaud", "6000", "Charleroi", 50.4062, 4.441],
    ["Rue de Marcinelle", "6000", "Charleroi", 50.4072, 4.4445],
    ["Rue du Collège", "6000", "Charleroi", 50.4078, 4.442],
    ["Boulevard Audent", "6000", "Charleroi", 50.41, 4.445],
  ] },
  { key: "gosselies", language: "fr", near: "près de l’aéroport de Charleroi", rate: 7, spots: 10, streets: [
    ["Chaussée de Fleurus", "6041", "Gosselies", 50.47, 4.448],
    ["Faubourg de Charleroi", "6041", "Gosselies", 50.458, 4.433],
    ["Rue Masses-Diarbois", "6043", "Ransart", 50.457, 4.478],
  ] },
  { key: "mechelen", language: "nl", near: "bij station Mechelen", rate: 10, spots: 12, streets: [
    ["Leopoldstraat", "2800", "Mechelen", 51.0195, 4.479],
    ["Hendrik Consciencestraat", "2800", "Mechelen", 51.02, 4.482],
    ["Leuvensesteenweg", "2800", "Mechelen", 51.0185, 4.49],
    ["Colomalaan", "2800", "Mechelen", 51.014, 4.485],
  ] },
  { key: "mons", language: "fr", near: "près de la gare de Mons", rate: 8, spots: 10, streets: [
    ["Rue de la Houssière", "7000", "Mons", 50.4535, 3.9455],
    ["Boulevard Charles Quint", "7000", "Mons", 50.4565, 3.9445],
    ["Rue des Capucins", "7000", "Mons", 50.45, 3.947],
    ["Rue de Nimy", "7000", "Mons", 50.4575, 3.955],
  ] },
  { key: "oostende", language: "nl", near: "aan zee in Oostende", rate: 13, spots: 12, streets: [
    ["Kapellestraat", "8400", "Oostende", 51.2305, 2.9195],
    ["Christinastraat", "8400", "Oostende", 51.231, 2.9175],
    ["Koningsstraat", "8400", "Oostende", 51.228, 2.908],
    ["Vindictivelaan", "8400", "Oostende", 51.2285, 2.9215],
  ] },
  { key: "hasselt", language: "nl", near: "bij station Hasselt", rate: 8, spots: 10, streets: [
    ["Bampslaan", "3500", "Hasselt", 50.9305, 5.3305],
    ["Geraetsstraat", "3500", "Hasselt", 50.9318, 5.33],
    ["Koningin Astridlaan", "3500", "Hasselt", 50.9325, 5.327],
    ["Tramstraat", "3500", "Hasselt", 50.9295, 5.329],
  ] },
  { key: "eupen", language: "de", near: "beim Bahnhof Eupen", rate: 6, spots: 8, streets: [
    ["Bahnhofstraße", "4700", "Eupen", 50.634, 6.0365],
    ["Aachener Straße", "4700", "Eupen", 50.636, 6.035],
    ["Hookstraße", "4700", "Eupen", 50.6335, 6.0395],
    ["Gospertstraße", "4700", "Eupen", 50.631, 6.035],
  ] },
  { key: "kortrijk", language: "nl", near: "bij station Kortrijk", rate: 8, spots: 6, streets: [
    ["Doorniksewijk", "8500", "Kortrijk", 50.8215, 3.27],
    ["Minister Tacklaan", "8500", "Kortrijk", 50.8235, 3.2645],
    ["Koning Albertstraat", "8500", "Kortrijk", 50.8258, 3.265],
  ] },
];
