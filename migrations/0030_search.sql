CREATE INDEX spots_by_position ON spots USING gist (position) WHERE status = 'published';

-- Offered spots from `from_m` metres outward, nearest first: `wanted` of them beyond that distance,
-- and every spot that ties with the last, since price decides among those. Without the two settings
-- the planner gives up the nearest-first scan as the table grows.
CREATE FUNCTION nearest_offered_spots(
  origin point, radius_m double precision, from_m integer, wanted integer,
  needed tstzrange, needed_hours bit(672), notice_given integer
) RETURNS TABLE (spot_id text, distance_m integer, available_spaces integer)
LANGUAGE plpgsql STABLE SET enable_seqscan = off SET enable_bitmapscan = off AS $$
DECLARE
  -- A cursor stops the scan at the row it is asked for; a FOR loop over a query reads ahead.
  candidates NO SCROLL CURSOR FOR
    SELECT s.id, s.spaces, round(s.position <-> origin)::integer AS metres
    FROM spots s
    WHERE s.position <@ circle(origin, radius_m)
      AND round(s.position <-> origin) >= from_m
      AND is_offered(s, needed, needed_hours, notice_given)
    ORDER BY s.position <-> origin;
BEGIN
  FOR candidate IN candidates LOOP
    EXIT WHEN wanted <= 0 AND candidate.metres > distance_m;
    spot_id := candidate.id;
    distance_m := candidate.metres;
    available_spaces := free_spaces(candidate.id, candidate.spaces, needed);
    RETURN NEXT;
    IF candidate.metres > from_m THEN wanted := wanted - 1; END IF;
  END LOOP;
END $$;

CREATE FUNCTION has_spots_open_in_part(origin point, radius_m double precision, needed_hours bit(672))
RETURNS boolean LANGUAGE plpgsql STABLE SET enable_seqscan = off SET enable_bitmapscan = off AS $$
BEGIN
  RETURN EXISTS (
    SELECT FROM spots
    WHERE status = 'published' AND position <@ circle(origin, radius_m)
      AND (weekly_hours & needed_hours) NOT IN (needed_hours, 0::bit(672))
  );
END $$;
