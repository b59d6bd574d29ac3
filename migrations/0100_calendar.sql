-- Whoever holds the secret may read the owner's bookings, as a calendar app does.
CREATE TABLE calendar_feeds (
  owner_id text PRIMARY KEY REFERENCES users ON DELETE CASCADE,
  secret text NOT NULL UNIQUE,
  language text NOT NULL
);
