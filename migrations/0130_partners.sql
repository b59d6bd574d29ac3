CREATE TABLE partners (
  id text PRIMARY KEY,
  name text NOT NULL,
  url text NOT NULL,
  mapping jsonb,
  photo_hosts text[] NOT NULL DEFAULT '{}',
  legacy boolean NOT NULL DEFAULT false,
  credentials text,
  challenge jsonb,
  renewing_until timestamptz,
  created_at timestamptz NOT NULL
);
CREATE UNIQUE INDEX partners_name ON partners (lower(name));
