ALTER TABLE spots
  ADD COLUMN month_price integer CHECK (month_price > 0),
  ADD COLUMN date_prices jsonb;

-- A monthly stay renews until it is given a last day.
ALTER TABLE bookings ADD COLUMN last_day date;

-- A stay can need several periods, so these functions now take a multirange.
DROP FUNCTION nearest_offered_spots;
DROP FUNCTION passes_filters;
DROP FUNCTION is_offered;
DROP FUNCTION free_spaces(spots, tstzrange);
DROP FUNCTION free_spaces(text, integer, tstzrange);

CREATE FUNCTION is_offered(spot spots, needed tstzmultirange, needed_hours bit(672), notice_given integer)
RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
  SELECT spot.status = 'published'
    AND spot.notice_minutes <= notice_given
    AND (spot.weekly_hours & needed_hours) = needed_hours
    AND NOT spot.full_during && needed
$$;

-- These two are for a spot that is offered, and so has a space free.
CREATE FUNCTION free_spaces(spot text, spaces integer, needed tstzmultirange)
RETURNS integer LANGUAGE plpgsql STABLE AS $$
DECLARE
  touching integer;
BEGIN
  IF spaces = 1 THEN RETURN 1; END IF;
  -- Counting is far cheaper than walking through time, and is enough unless two bookings may overlap.
  SELECT count(*) INTO touching FROM occupancies WHERE spot_id = spot AND kind = 'booking' AND during && needed;
  IF touching <= 1 THEN RETURN spaces - touching; END IF;
  RETURN spaces - (
    SELECT coalesce(max(taken), 0) FROM booked_levels(spot, range_merge(needed)) WHERE during && needed
  );
END $$;

CREATE FUNCTION free_spaces(spot spots, needed tstzmultirange) RETURNS integer LANGUAGE sql STABLE AS $$
  SELECT CASE
    WHEN NOT spot.booked_during && needed THEN spot.spaces
    WHEN spot.spaces = 2 THEN 1
    ELSE free_spaces(spot.id, spot.spaces, needed)
  END
$$;

-- A null asks for nothing. `sizes_cm` holds a vehicle's length, width and height, and a spot that states
-- no limit passes. `rate_ceilings` holds a day, weekend, hour, week and month price: a spot that is above
-- all five, and gives no date a price of its own, cannot be within the driver's highest total. For the
-- others the price rule decides.
CREATE FUNCTION passes_filters(
  spot spots, types text[], features text[], sizes_cm integer[], by_month boolean, rate_ceilings integer[]
) RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
  SELECT (types IS NULL OR spot.type = ANY (types))
    AND (features IS NULL OR spot.features @> features)
    AND (spot.max_length_cm < sizes_cm[1] OR spot.max_width_cm < sizes_cm[2] OR spot.max_height_cm < sizes_cm[3])
      IS NOT TRUE
    AND (NOT by_month OR spot.month_price IS NOT NULL)
    AND (rate_ceilings IS NULL OR spot.date_prices IS NOT NULL
      OR spot.day_price <= rate_ceilings[1] OR spot.weekend_price <= rate_ceilings[2]
      OR spot.hour_price <= rate_ceilings[3] OR spot.week_price <= rate_ceilings[4]
      OR spot.month_price <= rate_ceilings[5])
$$;

-- Offered spots from `from_m` metres outward, nearest first: `wanted` of them beyond that distance,
-- and every spot that ties with the last, since price decides among those. Without the first two
-- settings the planner gives up the nearest-first scan as the table grows. The third plans it once.
CREATE FUNCTION nearest_offered_spots(
  origin point, radius_m double precision, from_m integer, wanted integer,
  needed tstzmultirange, needed_hours bit(672), notice_given integer,
  types text[], needed_features text[], sizes_cm integer[], by_month boolean, rate_ceilings integer[],
  ask_about_hours boolean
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
      AND passes_filters(s, types, needed_features, sizes_cm, by_month, rate_ceilings)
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

-- Locks the spot, and refuses time that a booking gains unless a space is free for it. A standing monthly
-- stay holds its later months across a closure, which it is credited for.
CREATE OR REPLACE FUNCTION guard_occupancy() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  capacity integer;
  gained tstzmultirange;
BEGIN
  SELECT spaces INTO capacity FROM spots WHERE id = coalesce(NEW.spot_id, OLD.spot_id) FOR NO KEY UPDATE;
  IF TG_OP = 'DELETE' THEN RETURN OLD; END IF;
  IF NEW.kind <> 'booking' THEN RETURN NEW; END IF;
  SELECT multirange(NEW.during) - coalesce(range_agg(during), '{}') INTO gained
  FROM occupancies WHERE booking_id = NEW.booking_id AND spot_id = NEW.spot_id AND during && NEW.during;
  IF full_periods(NEW.spot_id, capacity, NEW.during) && gained AND (
    NOT EXISTS (SELECT FROM bookings WHERE id = NEW.booking_id AND status = 'confirmed' AND stay ? 'monthly')
    OR EXISTS (SELECT FROM booked_levels(NEW.spot_id, NEW.during) WHERE taken >= capacity AND during && gained)
  ) THEN
    RAISE exclusion_violation USING MESSAGE = 'no free space', CONSTRAINT = 'occupancy_within_capacity';
  END IF;
  RETURN NEW;
END $$;

-- Once for each statement, because a pattern adds all its periods in one.
DROP TRIGGER summarise_occupancy ON occupancies;

CREATE OR REPLACE FUNCTION summarise_occupancy() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  spot text;
BEGIN
  FOR spot IN SELECT DISTINCT spot_id FROM changed LOOP
    UPDATE spots SET full_during = full_periods(id, spaces, '(,)'), booked_during = booked_periods(id, spaces)
    WHERE id = spot;
  END LOOP;
  RETURN NULL;
END $$;

CREATE TRIGGER summarise_added AFTER INSERT ON occupancies
  REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION summarise_occupancy();
CREATE TRIGGER summarise_changed AFTER UPDATE ON occupancies
  REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION summarise_occupancy();
CREATE TRIGGER summarise_removed AFTER DELETE ON occupancies
  REFERENCING OLD TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION summarise_occupancy();

-- An order is a sale, or a credit with a total below zero.
ALTER TABLE orders
  DROP CONSTRAINT orders_kind_check,
  DROP CONSTRAINT orders_total_check,
  DROP CONSTRAINT orders_check,
  ADD CONSTRAINT orders_kind_check CHECK (kind IN ('stay', 'extension', 'month', 'drop', 'credit')),
  ADD CONSTRAINT orders_total_check CHECK (CASE WHEN kind IN ('drop', 'credit') THEN total <= 0 ELSE total >= 0 END),
  ADD CONSTRAINT orders_check CHECK (commission BETWEEN least(total, 0) AND greatest(total, 0));
