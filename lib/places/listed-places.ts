import { sql } from "drizzle-orm";
import type { Coordinates } from "@/lib/core/geo";
import type { Database } from "@/lib/platform/database";
import { asName, type KnownPlace } from "./place";
import { fillerWords, standardWords, streetWords } from "./text/vocabulary";
import { isNumber } from "./text/words";

type Listed = Coordinates & { street: string; postcode: string; city: string } & Record<string, unknown>;

/** More than Belgium has streets of one name. */
const maxStreets = 500;
const maxWords = 8;

/** The streets of published spots that resemble one of these plain words, each amid its spots' public points. */
export async function listedStreets(db: Database, plain: string[]): Promise<KnownPlace[]> {
  const tells = (word: string) =>
    word.length > 1 &&
    !isNumber(word) &&
    !fillerWords.has(word) &&
    (standardWords.get(word) === "markt" || !streetWords.has(standardWords.get(word)));
  const words = plain.filter(tells).slice(0, maxWords);
  if (words.length === 0) return [];
  const { rows } = await db.execute<Listed>(
    sql`select * from listed_streets_like(${sql.param(words)}::text[], ${plain.join(" ")}, ${maxStreets})`,
  );
  return rows.map((row) => ({
    ...listedPlace(row, row.street),
    kind: "street",
    municipality: { local: asName(row.city) },
  }));
}

/** A postcode in which a spot is published, called as most of its owners call it. */
export async function listedPostcode(db: Database, postcode: string): Promise<KnownPlace[]> {
  const { rows } = await db.execute<Listed>(sql`select * from listed_postcode(${postcode})`);
  return rows.map((row) => ({ ...listedPlace(row, row.city), kind: "postcode" }));
}

const listedPlace = ({ postcode, latitude, longitude }: Listed, name: string) => ({
  id: `listings/${postcode}/${name}`,
  names: { local: asName(name) },
  aliases: [],
  latitude,
  longitude,
  importance: 0,
  postcode,
  source: "listings" as const,
});
