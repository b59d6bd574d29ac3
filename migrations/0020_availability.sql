-- A booking takes one space. A closure takes them all, and may lie over bookings.
CREATE TABLE occupancies (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  spot_id text NOT NULL REFERENCES spots ON DELETE CASCADE,
  kind text NOT NULL CHECK (kind IN ('booking', 'closure')),
  during tstzrange NOT NULL CHECK (NOT isempty(during))
);
CREATE INDEX occupancies_by_spot ON occupancies (spot_id);

-- When the spot has no free space. Only the triggers below write it.
ALTER TABLE spots ADD COLUMN full_during tstzmultirange NOT NULL DEFAULT '{}';

-- How many spaces are booked, step by step. The count holds for the bookings that touch `within`.
CREATE FUNCTION booked_levels(spot text, within tstzrange)
RETURNS TABLE (during tstzrange, taken bigint) LANGUAGE sql STABLE AS $$
  SELECT tstzrange(moment, lead(moment) OVER in_time), (sum(sum(step)) OVER in_time)::bigint
  FROM occupancies o, LATERAL (VALUES (lower(o.during), 1), (upper(o.during), -1)) AS change (moment, step)
  WHERE o.spot_id = spot AND o.kind = 'booking' AND o.during && within
  GROUP BY moment
  WINDOW in_time AS (ORDER BY moment)
$$;

CREATE FUNCTION full_periods(spot text, spaces integer, within tstzrange)
RETURNS tstzmultirange LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN (
    SELECT coalesce(range_agg(during), '{}') FROM (
      SELECT during FROM booked_levels(spot, within) WHERE taken >= spaces
      UNION ALL
      SELECT during FROM occupancies WHERE spot_id = spot AND kind = 'closure' AND during && within
    ) AS periods
  );
END $$;

-- The lock and the count are two statements on purpose: only a statement that starts after the
-- lock was won sees what the previous holder committed.
CREATE FUNCTION guard_occupancy() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  capacity integer;
  gained tstzmultirange;
BEGIN
  SELECT spaces INTO capacity FROM spots WHERE id = coalesce(NEW.spot_id, OLD.spot_id) FOR NO KEY UPDATE;
  IF TG_OP = 'DELETE' THEN RETURN OLD; END IF;
  gained := multirange(NEW.during) - coalesce(multirange(OLD.during), '{}');
  IF NEW.kind = 'booking' AND full_periods(NEW.spot_id, capacity, NEW.during) && gained THEN
    RAISE exclusion_violation USING MESSAGE = 'no free space', CONSTRAINT = 'occupancy_within_capacity';
  END IF;
  RETURN NEW;
END $$;

CREATE TRIGGER guard_occupancy BEFORE INSERT OR UPDATE OR DELETE ON occupancies
FOR EACH ROW EXECUTE FUNCTION guard_occupancy();

CREATE FUNCTION summarise_occupancy() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE spots SET full_during = full_periods(id, spaces, '(,)') WHERE id = coalesce(NEW.spot_id, OLD.spot_id);
  RETURN NULL;
END $$;

CREATE TRIGGER summarise_occupancy AFTER INSERT OR UPDATE OR DELETE ON occupancies
FOR EACH ROW EXECUTE FUNCTION summarise_occupancy();

CREATE FUNCTION summarise_new_capacity() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.full_during := full_periods(NEW.id, NEW.spaces, '(,)');
  RETURN NEW;
END $$;

CREATE TRIGGER summarise_new_capacity BEFORE UPDATE OF spaces ON spots
FOR EACH ROW WHEN (NEW.spaces <> OLD.spaces) EXECUTE FUNCTION summarise_new_capacity();

-- The one rule for "can this spot be offered": simple enough for the planner to inline into a scan.
CREATE FUNCTION is_offered(spot spots, needed tstzrange, needed_hours bit(672), notice_given integer)
RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
  SELECT spot.status = 'published'
    AND spot.notice_minutes <= notice_given
    AND (spot.weekly_hours & needed_hours) = needed_hours
    AND NOT spot.full_during && needed
$$;

-- The lowest number of spaces free at any moment, for a spot that is offered and so has at least one.
CREATE FUNCTION free_spaces(spot text, spaces integer, needed tstzrange)
RETURNS integer LANGUAGE plpgsql STABLE AS $$
DECLARE
  touching integer;
BEGIN
  IF spaces = 1 THEN RETURN 1; END IF;
  -- Counting is far cheaper than walking through time, and is enough unless two bookings may overlap.
  SELECT count(*) INTO touching FROM occupancies WHERE spot_id = spot AND kind = 'booking' AND during && needed;
  IF touching <= 1 THEN RETURN spaces - touching; END IF;
  RETURN spaces - (SELECT coalesce(max(taken), 0) FROM booked_levels(spot, needed));
END $$;
