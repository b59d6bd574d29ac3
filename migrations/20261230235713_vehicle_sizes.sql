DROP FUNCTION nearest_offered_spots;
DROP FUNCTION passes_filters;

-- A null asks for nothing. `sizes_cm` holds a vehicle's length, width and height, and a spot that states
-- no limit passes. `rate_ceilings` holds a day, weekend, hour and week price: a spot that is above all
-- four cannot be within the driver's highest total, which the price rule then decides.
CREATE FUNCTION passes_filters(
  spot spots, types text[], features text[], sizes_cm integer[], rate_ceilings integer[]
) RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
  SELECT (types IS NULL OR spot.type = ANY (types))
    AND (features IS NULL OR spot.features @> features)
    AND (spot.max_length_cm < sizes_cm[1] OR spot.max_width_cm < sizes_cm[2] OR spot.max_height_cm < sizes_cm[3])
      IS NOT TRUE
    AND (rate_ceilings IS NULL
      OR spot.day_price <= rate_ceilings[1] OR spot.weekend_price <= rate_ceilings[2]
      OR spot.hour_price <= rate_ceilings[3] OR spot.week_price <= rate_ceilings[4])
$$;

-- Offered spots from `from_m` metres outward, nearest first: `wanted` of them beyond that distance,
-- and every spot that ties with the last, since price decides among those. Without the first two
-- settings the planner gives up the nearest-first scan as the table grows. The third plans it once.
CREATE FUNCTION nearest_offered_spots(
  origin point, radius_m double precision, from_m integer, wanted integer,
  needed tstzrange, needed_hours bit(672), notice_given integer,
  types text[], needed_features text[], sizes_cm integer[], rate_ceilings integer[], ask_about_hours boolean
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
      AND passes_filters(s, types, needed_features, sizes_cm, rate_ceilings)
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
