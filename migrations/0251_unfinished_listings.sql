-- What the owner had typed in the steps that she left halfway, by step.
ALTER TABLE listing_drafts ADD COLUMN unfinished jsonb NOT NULL DEFAULT '{}';

-- Photos that can still be put back. A draft's id becomes its spot's reference, so one column names either.
CREATE TABLE removed_photos (
  owner_id text NOT NULL REFERENCES users ON DELETE CASCADE,
  reference text NOT NULL,
  key text NOT NULL,
  position integer NOT NULL,
  removed_at timestamptz NOT NULL,
  PRIMARY KEY (owner_id, reference, key)
);
