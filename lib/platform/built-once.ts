import type { Database } from "./database";

/**
 * For a frequent query with placeholders, which takes Drizzle longer to write than PostgreSQL to answer.
 * It stays unnamed, so it asks nothing of a connection.
 */
export function builtOnce<Query>(build: (db: Database) => { prepare(name: string): Query }) {
  const built = new WeakMap<Database, Query>();
  return (db: Database): Query => {
    const query = built.get(db) ?? build(db).prepare("");
    built.set(db, query);
    return query;
  };
}
