-- The spreadsheet that an owner sent last. The report is json, because jsonb refuses characters that a file may hold.
CREATE TABLE listing_uploads (
  owner_id text PRIMARY KEY REFERENCES users ON DELETE CASCADE,
  id text NOT NULL,
  file_name text NOT NULL,
  file bytea,
  report json NOT NULL,
  created_at timestamptz NOT NULL
);
