-- A listing that its owner is still filling in. It becomes a row in spots when she publishes it.
CREATE TABLE listing_drafts (
  id text PRIMARY KEY,
  owner_id text NOT NULL REFERENCES users ON DELETE CASCADE,
  answers jsonb NOT NULL,
  photo_keys text[] NOT NULL DEFAULT '{}',
  created_at timestamptz NOT NULL
);
CREATE INDEX ON listing_drafts (owner_id);

-- When the owner declared on the website that she may let the spot.
ALTER TABLE spot_secrets ADD COLUMN declared_at timestamptz;
