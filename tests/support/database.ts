import { randomUUID } from "node:crypto";
import pg from "pg";
import { connect } from "@/lib/platform/database";
import { createLogger } from "@/lib/platform/log";
import { migrate } from "@/lib/platform/migrate";

/** For `describe.each`, where a test must hold on both databases. */
export const engines = ["postgres"];

/** A new, migrated database. */
export async function createTestDatabase(_engine = engines[0]) {
  const name = `oprit_test_${randomUUID().replaceAll("-", "")}`;
  const url = new URL(name, process.env.TEST_DATABASE_URL).href;
  await administer(`create database ${name}`);
  const connection = connect({ connectionString: url }, createLogger("silent"));
  await migrate(connection.pool, createLogger("silent"));
  async function close() {
    await connection.pool.end();
    await administer(`drop database ${name} with (force)`);
  }
  return { ...connection, url, close };
}

async function administer(statement) {
  const client = new pg.Client(process.env.TEST_DATABASE_URL);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}
