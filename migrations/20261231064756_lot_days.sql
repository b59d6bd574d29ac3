-- A lot has too many bookings to count them at each checkout, so its cars are kept by the Brussels day. A day has
-- a level for each moment at which cars come or go, however many they are. On a small spot this would take more
-- room than the bookings themselves.
CREATE FUNCTION is_lot(spaces integer) RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
  SELECT spaces > 20
$$;

-- `all_day` cars stay the whole day. From each of `moments` until the next there are `levels` more, and at most
-- `peak`. Only the triggers below write it.
CREATE TABLE lot_days (
  spot_id text NOT NULL REFERENCES spots ON DELETE CASCADE,
  starts_at timestamptz NOT NULL,
  ends_at timestamptz NOT NULL,
  all_day integer NOT NULL,
  peak integer NOT NULL,
  moments timestamptz[] NOT NULL,
  levels integer[] NOT NULL,
  PRIMARY KEY (spot_id, starts_at)
);

-- A period without an end has no days to count.
ALTER TABLE occupancies ADD CONSTRAINT occupancies_finite_check
  CHECK (kind = 'closure' OR (isfinite(lower(during)) AND isfinite(upper(during))) IS TRUE);

CREATE INDEX closures_by_spot ON occupancies (spot_id) WHERE kind = 'closure';

CREATE FUNCTION lot_days_within(spot text, within tstzrange) RETURNS SETOF lot_days LANGUAGE sql STABLE AS $$
  SELECT * FROM lot_days
  WHERE spot_id = spot AND tstzrange(starts_at, ends_at) && within
    AND starts_at > coalesce(lower(within), '-infinity') - interval '25 hours'
    AND starts_at < coalesce(upper(within), 'infinity')
$$;

-- Adds `sign` cars, 1 or -1, for each period. The planner takes an array for a hundred rows and a series for a
-- thousand, so without these settings it would compile the statements, or plan them anew at each call.
CREATE FUNCTION count_on_lot(spot text, periods tstzrange[], sign integer) RETURNS void LANGUAGE plpgsql
SET jit = off SET plan_cache_mode = force_generic_plan SET enable_seqscan = off AS $$
BEGIN
  WITH days AS (
    SELECT day, coalesce(sum(cars) FILTER (WHERE period @> day), 0) AS all_day,
      array_agg(period * day) FILTER (WHERE NOT period @> day) AS parts,
      array_agg(cars) FILTER (WHERE NOT period @> day) AS part_cars
    FROM (SELECT period, sign * count(*)::integer AS cars FROM unnest(periods) AS period GROUP BY period) AS alike,
      generate_series(
        date_trunc('day', lower(period) AT TIME ZONE 'Europe/Brussels'),
        upper(period) AT TIME ZONE 'Europe/Brussels',
        '1 day'
      ) AS midnight,
      tstzrange(
        midnight AT TIME ZONE 'Europe/Brussels', (midnight + interval '1 day') AT TIME ZONE 'Europe/Brussels'
      ) AS day
    WHERE period && day
    GROUP BY day
  )
  INSERT INTO lot_days
  SELECT spot, lower(day), upper(day), coalesce(stored.all_day, 0) + days.all_day,
    coalesce(merged.peak, 0), coalesce(merged.moments, '{}'), coalesce(merged.levels, '{}')
  FROM days
  LEFT JOIN LATERAL (SELECT * FROM lot_days WHERE spot_id = spot AND starts_at = lower(day) LIMIT 1) AS stored ON true
  LEFT JOIN LATERAL (
    SELECT stored.peak, stored.moments, stored.levels WHERE parts IS NULL
    UNION ALL
    SELECT max(level), array_agg(moment ORDER BY moment), array_agg(level ORDER BY moment) FROM (
      SELECT moment, (sum(sum(step)) OVER (ORDER BY moment))::integer AS level FROM (
        SELECT moment, level - before AS step
        FROM unnest(stored.moments, stored.levels, 0 || stored.levels) AS kept (moment, level, before)
        WHERE moment IS NOT NULL
        UNION ALL
        SELECT moment, step FROM unnest(parts, part_cars) AS added (part, cars),
          LATERAL (VALUES (lower(part), cars), (upper(part), -cars)) AS change (moment, step)
      ) AS steps
      GROUP BY moment HAVING sum(step) <> 0
    ) AS walked
    HAVING parts IS NOT NULL
  ) AS merged ON true
  ON CONFLICT (spot_id, starts_at) DO UPDATE
  SET (all_day, peak, moments, levels) = (excluded.all_day, excluded.peak, excluded.moments, excluded.levels);
  IF sign < 0 THEN DELETE FROM lot_days WHERE spot_id = spot AND all_day = 0 AND peak = 0; END IF;
END $$;

CREATE FUNCTION recount_lot(spot text, spaces integer) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM lot_days WHERE spot_id = spot;
  IF is_lot(spaces) THEN
    PERFORM count_on_lot(spot, ARRAY(SELECT during FROM occupancies WHERE spot_id = spot AND kind = 'booking'), 1);
  END IF;
END $$;

SELECT recount_lot(id, spaces) FROM spots WHERE is_lot(spaces);

CREATE FUNCTION most_cars_on_lot(spot text, needed tstzmultirange) RETURNS integer LANGUAGE plpgsql STABLE
SET jit = off SET plan_cache_mode = force_generic_plan SET enable_seqscan = off AS $$
BEGIN
  RETURN (
    SELECT coalesce(max(all_day + CASE WHEN period @> tstzrange(starts_at, ends_at) THEN peak ELSE (
      SELECT coalesce(max(level), 0) FROM unnest(
        levels[width_bucket(lower(period), moments) : width_bucket(upper(period) - interval '1 microsecond', moments)]
      ) AS level
    ) END), 0)
    FROM unnest(needed) AS period, LATERAL (SELECT * FROM lot_days_within(spot, period) OFFSET 0) AS day
  );
END $$;

-- When at least `cars` cars, which is one or more, are booked on a spot of that many spaces.
CREATE FUNCTION periods_with_cars(spot text, spaces integer, cars integer, within tstzrange)
RETURNS tstzmultirange LANGUAGE plpgsql STABLE SET jit = off SET plan_cache_mode = force_generic_plan AS $$
BEGIN
  IF NOT is_lot(spaces) THEN
    RETURN multirange(within)
      * (SELECT coalesce(range_agg(during), '{}') FROM booked_levels(spot, within) WHERE taken >= cars);
  END IF;
  RETURN multirange(within) * (
    SELECT coalesce(range_agg(during), '{}') FROM lot_days_within(spot, within), LATERAL (
      SELECT tstzrange(starts_at, ends_at) WHERE all_day >= cars
      UNION ALL
      SELECT tstzrange(since, until) FROM unnest(moments, moments[2:], levels) AS step (since, until, level)
      WHERE all_day < cars AND all_day + level >= cars
    ) AS crowded (during)
    WHERE all_day + peak >= cars
  );
END $$;

CREATE OR REPLACE FUNCTION full_periods(spot text, spaces integer, within tstzrange)
RETURNS tstzmultirange LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN periods_with_cars(spot, spaces, spaces, within) + (
    SELECT coalesce(range_agg(during * within), '{}') FROM occupancies
    WHERE spot_id = spot AND kind = 'closure' AND during && within
  );
END $$;

CREATE OR REPLACE FUNCTION free_spaces(spot text, spaces integer, needed tstzmultirange)
RETURNS integer LANGUAGE plpgsql STABLE AS $$
DECLARE
  touching integer;
BEGIN
  IF spaces = 1 THEN RETURN 1; END IF;
  IF is_lot(spaces) THEN RETURN spaces - most_cars_on_lot(spot, needed); END IF;
  -- Counting is far cheaper than walking through time, and is enough unless two bookings may overlap.
  SELECT count(*) INTO touching FROM occupancies WHERE spot_id = spot AND kind = 'booking' AND during && needed;
  IF touching <= 1 THEN RETURN spaces - touching; END IF;
  RETURN spaces - (
    SELECT coalesce(max(taken), 0) FROM booked_levels(spot, range_merge(needed)) WHERE during && needed
  );
END $$;

CREATE OR REPLACE FUNCTION summarise_new_capacity() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF is_lot(NEW.spaces) <> is_lot(OLD.spaces) THEN PERFORM recount_lot(NEW.id, NEW.spaces); END IF;
  NEW.full_during := full_periods(NEW.id, NEW.spaces, '(,)');
  NEW.booked_during := booked_periods(NEW.id, NEW.spaces);
  RETURN NEW;
END $$;

DROP TRIGGER guard_occupancy ON occupancies;
DROP TRIGGER summarise_added ON occupancies;
DROP TRIGGER summarise_changed ON occupancies;
DROP TRIGGER summarise_removed ON occupancies;
DROP FUNCTION summarise_occupancy;

-- Locks each spot, and brings its summaries up to date for the time that the rows cover. Its argument is 1 for rows
-- that came and -1 for rows that went.
CREATE FUNCTION count_occupancy() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  sign integer := TG_ARGV[0];
  change record;
  spot record;
  now_full tstzmultirange;
  now_booked tstzmultirange;
BEGIN
  FOR change IN
    SELECT spot_id, range_merge(range_agg(during)) AS within,
      array_agg(during) FILTER (WHERE kind = 'booking') AS cars,
      range_agg(during) FILTER (WHERE kind = 'booking') AS booked
    FROM changed GROUP BY spot_id ORDER BY spot_id
  LOOP
    SELECT id, spaces, full_during, booked_during INTO spot FROM spots WHERE id = change.spot_id FOR NO KEY UPDATE;
    CONTINUE WHEN NOT FOUND;
    IF is_lot(spot.spaces) AND change.cars IS NOT NULL THEN PERFORM count_on_lot(spot.id, change.cars, sign); END IF;
    now_full := spot.full_during - multirange(change.within) + full_periods(spot.id, spot.spaces, change.within);
    IF spot.spaces = 1 OR change.cars IS NULL THEN
      now_booked := spot.booked_during;
    ELSIF sign > 0 THEN
      now_booked := spot.booked_during + change.booked;
    ELSE
      now_booked := spot.booked_during - change.booked + periods_with_cars(spot.id, spot.spaces, 1, change.within);
    END IF;
    IF now_full <> spot.full_during OR now_booked <> spot.booked_during THEN
      UPDATE spots SET full_during = now_full, booked_during = now_booked WHERE id = spot.id;
    END IF;
  END LOOP;
  RETURN NULL;
END $$;

-- Judges the time that bookings gain, now that it is counted under the spot's lock. A car that has not left takes
-- a space whether or not one is free, and a monthly stay that runs goes on through a closure.
CREATE OR REPLACE FUNCTION guard_occupancy() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  claim record;
  capacity integer;
  gained tstzmultirange;
BEGIN
  FOR claim IN
    SELECT spot_id, booking_id, array_agg(id) AS ids, range_agg(during) AS wanted
    FROM changed WHERE kind = 'booking' AND overstay_id IS NULL GROUP BY spot_id, booking_id
  LOOP
    SELECT spaces INTO capacity FROM spots WHERE id = claim.spot_id;
    SELECT claim.wanted - coalesce(range_agg(during) FILTER (WHERE spot_id = claim.spot_id), '{}') INTO gained
    FROM occupancies WHERE booking_id = claim.booking_id AND id <> ALL (claim.ids);
    IF periods_with_cars(claim.spot_id, capacity, capacity + 1, range_merge(claim.wanted)) && gained OR (
      EXISTS (SELECT FROM occupancies WHERE spot_id = claim.spot_id AND kind = 'closure' AND during && gained)
      AND NOT EXISTS (SELECT FROM bookings WHERE id = claim.booking_id AND status = 'confirmed' AND stay ? 'monthly')
    ) THEN
      RAISE exclusion_violation USING MESSAGE = 'no free space', CONSTRAINT = 'occupancy_within_capacity';
    END IF;
  END LOOP;
  RETURN NULL;
END $$;

-- Triggers fire in the order of their names, so each count comes before its guard.
CREATE TRIGGER count_added AFTER INSERT ON occupancies
  REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION count_occupancy('1');
CREATE TRIGGER count_changed_from AFTER UPDATE ON occupancies
  REFERENCING OLD TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION count_occupancy('-1');
CREATE TRIGGER count_changed_to AFTER UPDATE ON occupancies
  REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION count_occupancy('1');
CREATE TRIGGER count_removed AFTER DELETE ON occupancies
  REFERENCING OLD TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION count_occupancy('-1');
CREATE TRIGGER guard_occupancy AFTER INSERT ON occupancies
  REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION guard_occupancy();
CREATE TRIGGER guard_occupancy_change AFTER UPDATE ON occupancies
  REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION guard_occupancy();
