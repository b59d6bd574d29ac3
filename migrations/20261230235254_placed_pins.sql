-- Points that were given to an owner for want of her house. They name no spot and no person.
CREATE TABLE guessed_pins (
  latitude double precision NOT NULL,
  longitude double precision NOT NULL,
  PRIMARY KEY (latitude, longitude)
);
CREATE INDEX guessed_pins_by_latitude ON guessed_pins (round(latitude * 100000));

-- The spreadsheet that an owner sent last. The report is json, because jsonb refuses characters that a file may hold.
CREATE TABLE listing_uploads (
  owner_id text PRIMARY KEY REFERENCES users ON DELETE CASCADE,
  id text NOT NULL,
  file_name text NOT NULL,
  file bytea,
  report json NOT NULL,
  created_at timestamptz NOT NULL
);
