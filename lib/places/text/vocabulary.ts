import type { PlaceKind } from "../place";

const list = (words: string) => words.trim().split(/\s+/);

/** Each line is one meaning in four languages. Its first word stands for the others. */
const meanings = (lines: string) => lines.trim().split("\n").map(list);

const streetTypes = meanings(`
  rue straat str strasse street r straatje
  avenue laan ln av ave allee lei dreef dreve boulevard bd bld blvd boul
  place plein platz square pl plaats parvis
  chaussee steenweg stwg stw chee ch chau baan route road
  chemin weg
  quai kaai kade
  markt marche market
`);

const buildingTypes = meanings(`
  station gare bahnhof bhf bf statie stn treinstation
  metro metrostation subway ubahn premetro
  airport aeroport luchthaven flughafen vliegveld aerodrome flugplatz
  hospital hopital hopitaux ziekenhuis krankenhaus clinique cliniques kliniek klinik klinikum clinic hospitaal hospitalier
  centre centrum center zentrum downtown binnenstad innenstadt stadtmitte stadscentrum stadtzentrum
  museum musee musees musea museums
  park parc
  church eglise kerk kirche
  cathedral cathedrale kathedraal kathedrale
  basilica basilique basiliek basilika
  abbey abbaye abdij abtei
  castle chateau kasteel schloss
  palace palais paleis palast
  stadium stade stadion
  theatre theater schouwburg
  university universite universiteit universitat universitaet unief
  beach plage strand bad bains zeedijk
  shopping shoppingcenter shoppingcentrum winkelcentrum einkaufszentrum mall
  festival
  office bureau kantoor buro buero
  work werk travail boulot arbeit
  house maison huis haus home thuis
  hotel
  restaurant
  cafe
  school ecole schule
  campus
  townhall stadhuis gemeentehuis rathaus mairie
  zoo dierentuin tierpark
  cinema bioscoop kino
`);

const otherMeanings = meanings(`
  st sint saint sankt ste sainte saints sts
  north nord noord
  south sud zuid sued
  east est oost ost
  west ouest
  central centraal centrale zentral haupt main hoofd
  grand grande grote groot grosse grosser
  gate porte poort tor
  tower tour toren turm
  bridge pont
  king roi koning konig
  queen reine koningin konigin
  citadel citadelle zitadelle
  belfry beffroi belfort belfried
`);

export const standardWords = new Map(
  [...streetTypes, ...buildingTypes, ...otherMeanings].flatMap((words) =>
    words.map((word) => [word, words[0] as string]),
  ),
);

export const streetWords = new Set(streetTypes.map(([word]) => word));

/** Each counts as an avenue or a road, yet one town may have both a Kasteellaan and a Kasteeldreef. */
export const streetVarieties = [
  /(laan|\bln|\bav(e|enue)?)\b/,
  /(dreef|\bdreve)\b/,
  /lei\b/,
  /\ballee\b/,
  /\b(boulevard|bd|bld|blvd|boul)\b/,
  /(steenweg|stwg|\bchaussee|\bchee)\b/,
  /(baan|\broute)\b/,
];

/** Words that say what sort of place it is, and not which. */
export const typeWords = new Set([...streetTypes, ...buildingTypes].map(([word]) => word));

/** Words that a place answers to by its kind, whatever its name. */
export const kindOfWord = new Map<string, PlaceKind>([
  ["station", "station"],
  ["metro", "metro"],
  ["airport", "airport"],
  ["hospital", "hospital"],
  ["centre", "town"],
]);

/** What Dutch and German write as the end of one word: Wetstraat, Südbahnhof. */
export const compoundEndings = list(`
  straat strasse str steenweg stwg laan dreef plein platz kaai markt baan weg lei
  station bahnhof ziekenhuis krankenhaus museum park kerk kirche kathedraal basiliek abdij
  stadion paleis theater poort toren buurt
`);

/** Long enough to be recognised with a typo. */
export const longTypeWords = list(`
  station bahnhof airport aeroport luchthaven flughafen hospital hopital ziekenhuis krankenhaus clinique
  avenue boulevard chaussee steenweg centrum
`);

/** Several words that mean one. */
export const setPhrases: [RegExp, string][] = [
  [/\b(hotel de ville|(maison|hotel) communale?|(town|city) hall)\b/, "townhall"],
  [/\b(station de metro|metro station|u bahn)\b/, "metro"],
  [/\b(centre hospitalier|medisch centrum)\b/, "hospital"],
  [/\b(centre commercial|shopping (center|centre|centrum|mall))\b/, "shopping"],
  [/\b(aan zee|sur mer|am meer)\b/, "beach"],
];

export const shortForms = new Map([
  ["hbf", ["central", "station"]],
  ["cs", ["central", "station"]],
  ["olv", ["onze", "lieve", "vrouw"]],
  ["nd", ["notre", "dame"]],
]);

/** Articles, prepositions and politeness, left out of names and queries alike. */
export const fillerWords = new Set(
  list(`
    de het een t s van der den ten ter te aan bij op in naar en rond om nabij vlakbij dichtbij vlak dicht buurt omgeving
    le la les l du des d un une au aux a et sur en dans pres proche autour cote vers lez
    die das dem am an im bei beim zum zur von vom und nahe naehe
    the of at to by on and near nearby next close around
    parking parkeren parkeerplaats parkplatz parken garer stationner stationnement
    ville stad stadt city town gemeente commune quartier wijk
    area region regio zone international internationale internationaal terminal arrivals departures
  aankomst aankomsthal vertrek vertrekhal arrivees departs entrance ingang entree eingang code postal postcode plz
  nmbs sncb stib mivb train trein railway rail arret halte
    svp aub please bitte me moi mij mir my mon ma mijn mein here ici hier chez
  `),
);

export const namesOfBelgium = new Set(list("belgium belgie belgique belgien belgica be"));
