-- A booking occupies any number of periods. Only the sample data takes a space without a booking.
ALTER TABLE occupancies ADD COLUMN booking_id uuid CHECK (booking_id IS NULL OR kind = 'booking');

-- No period moves, so there is nothing to guard or to summarise again.
ALTER TABLE occupancies DISABLE TRIGGER USER;
UPDATE occupancies SET booking_id = id WHERE id IN (SELECT id FROM bookings);
ALTER TABLE occupancies ENABLE TRIGGER USER;

ALTER TABLE occupancies ADD FOREIGN KEY (booking_id) REFERENCES bookings;
CREATE INDEX occupancies_by_booking ON occupancies (booking_id) WHERE booking_id IS NOT NULL;

-- The lock and the count are two statements on purpose: only a statement that starts after the
-- lock was won sees what the previous holder committed. Time that a booking holds already is not
-- judged again, so its new periods can be added before its old ones are removed.
CREATE OR REPLACE FUNCTION guard_occupancy() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  capacity integer;
  gained tstzmultirange;
BEGIN
  SELECT spaces INTO capacity FROM spots WHERE id = coalesce(NEW.spot_id, OLD.spot_id) FOR NO KEY UPDATE;
  IF TG_OP = 'DELETE' THEN RETURN OLD; END IF;
  SELECT multirange(NEW.during) - coalesce(range_agg(during), '{}') INTO gained
  FROM occupancies WHERE booking_id = NEW.booking_id AND spot_id = NEW.spot_id;
  IF NEW.kind = 'booking' AND full_periods(NEW.spot_id, capacity, NEW.during) && gained THEN
    RAISE exclusion_violation USING MESSAGE = 'no free space', CONSTRAINT = 'occupancy_within_capacity';
  END IF;
  RETURN NEW;
END $$;

-- The table of transitions announces each change of status, for the length of its transaction.
CREATE FUNCTION guard_booking_status() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF current_setting('oprit.transition', true) IS DISTINCT FROM NEW.id || ' ' || NEW.status THEN
    RAISE check_violation USING MESSAGE = 'a status changes only by a transition', CONSTRAINT = 'status_by_transition';
  END IF;
  RETURN NEW;
END $$;

CREATE TRIGGER status_by_transition BEFORE UPDATE OF status ON bookings
FOR EACH ROW WHEN (NEW.status <> OLD.status) EXECUTE FUNCTION guard_booking_status();
