CREATE TABLE reviews (
  booking_id uuid PRIMARY KEY REFERENCES bookings,
  spot_id text NOT NULL REFERENCES spots ON DELETE CASCADE,
  rating integer NOT NULL CHECK (rating BETWEEN 1 AND 5),
  comment text,
  language text NOT NULL,
  created_at timestamptz NOT NULL,
  hidden_at timestamptz
);
CREATE INDEX reviews_by_spot ON reviews (spot_id, created_at);

-- Of the visible reviews, so that search shows a rating without a join. Only the trigger writes them.
ALTER TABLE spots ADD COLUMN rating_count integer NOT NULL DEFAULT 0, ADD COLUMN rating_sum integer NOT NULL DEFAULT 0;

-- Lock, then count: only a statement that starts after the lock sees the other reviews just committed.
CREATE FUNCTION summarise_reviews() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  spot text := coalesce(NEW.spot_id, OLD.spot_id);
BEGIN
  PERFORM FROM spots WHERE id = spot FOR NO KEY UPDATE;
  UPDATE spots SET (rating_count, rating_sum) = (
    SELECT count(*), coalesce(sum(rating), 0) FROM reviews WHERE spot_id = spot AND hidden_at IS NULL
  ) WHERE id = spot;
  RETURN NULL;
END $$;

CREATE TRIGGER summarise_reviews AFTER INSERT OR UPDATE OR DELETE ON reviews
FOR EACH ROW EXECUTE FUNCTION summarise_reviews();
