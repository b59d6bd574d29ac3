-- When at least one of several spaces is booked, so that a search seldom has to count bookings.
-- For a single space `full_during` says it all, and this stays empty. Only the triggers below write it.
ALTER TABLE spots ADD COLUMN booked_during tstzmultirange NOT NULL DEFAULT '{}';

CREATE FUNCTION booked_periods(spot text, spaces integer) RETURNS tstzmultirange LANGUAGE plpgsql STABLE AS $$
BEGIN
  IF spaces = 1 THEN RETURN '{}'; END IF;
  RETURN (SELECT coalesce(range_agg(during), '{}') FROM occupancies WHERE spot_id = spot AND kind = 'booking');
END $$;

CREATE OR REPLACE FUNCTION summarise_occupancy() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE spots SET full_during = full_periods(id, spaces, '(,)'), booked_during = booked_periods(id, spaces)
  WHERE id = coalesce(NEW.spot_id, OLD.spot_id);
  RETURN NULL;
END $$;

CREATE OR REPLACE FUNCTION summarise_new_capacity() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.full_during := full_periods(NEW.id, NEW.spaces, '(,)');
  NEW.booked_during := booked_periods(NEW.id, NEW.spaces);
  RETURN NEW;
END $$;

UPDATE spots SET booked_during = booked_periods(id, spaces) WHERE spaces > 1;

-- The lowest number of spaces free at any moment, for a spot that is offered and so has at least one.
CREATE FUNCTION free_spaces(spot spots, needed tstzrange) RETURNS integer LANGUAGE sql STABLE AS $$
  SELECT CASE
    WHEN NOT spot.booked_during && needed THEN spot.spaces
    WHEN spot.spaces = 2 THEN 1
    ELSE free_spaces(spot.id, spot.spaces, needed)
  END
$$;

-- Offered spots from `from_m` metres outward, nearest first: `wanted` of them beyond that distance,
-- and every spot that ties with the last, since price decides among those. Without the first two
-- settings the planner gives up the nearest-first scan as the table grows. The third plans it once.
CREATE OR REPLACE FUNCTION nearest_offered_spots(
  origin point, radius_m double precision, from_m integer, wanted integer,
  needed tstzrange, needed_hours bit(672), notice_given integer,
  types text[], needed_features text[], height_cm integer, rate_ceilings integer[], ask_about_hours boolean
) RETURNS TABLE (spot spots, distance_m integer, available_spaces integer, others_open_in_part boolean)
LANGUAGE plpgsql STABLE
SET enable_seqscan = off SET enable_bitmapscan = off SET plan_cache_mode = force_generic_plan AS $$
DECLARE
  -- A cursor stops the scan at the row it is asked for; a FOR loop over a query reads ahead.
  candidates NO SCROLL CURSOR FOR
    SELECT s, round(s.position <-> origin)::integer AS metres, free_spaces(s, needed) AS free
    FROM spots s
    WHERE s.position <@ circle(origin, radius_m)
      AND round(s.position <-> origin) >= from_m
      AND is_offered(s, needed, needed_hours, notice_given)
      AND passes_filters(s, types, needed_features, height_cm, rate_ceilings)
    ORDER BY s.position <-> origin;
BEGIN
  -- Asked here to save the search a second round trip.
  IF ask_about_hours THEN others_open_in_part := has_spots_open_in_part(origin, radius_m, needed_hours); END IF;
  FOR candidate IN candidates LOOP
    EXIT WHEN wanted <= 0 AND candidate.metres > distance_m;
    spot := candidate.s;
    distance_m := candidate.metres;
    available_spaces := candidate.free;
    RETURN NEXT;
    IF candidate.metres > from_m THEN wanted := wanted - 1; END IF;
  END LOOP;
END $$;
