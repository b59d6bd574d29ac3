-- The last transaction that changed each spot. A server reads it to keep its sketches of the spots true.
CREATE TABLE spot_changes (
  spot_id text PRIMARY KEY,
  changed_in xid8 NOT NULL,
  changed_at timestamptz NOT NULL
);
CREATE INDEX spot_changes_by_transaction ON spot_changes (changed_in);

CREATE FUNCTION note_spot_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF 'published' IN (OLD.status, NEW.status) THEN
    INSERT INTO spot_changes VALUES (coalesce(NEW.id, OLD.id), pg_current_xact_id(), now())
    ON CONFLICT (spot_id) DO UPDATE SET changed_in = excluded.changed_in, changed_at = excluded.changed_at
    WHERE (spot_changes.changed_in, spot_changes.changed_at) <> (excluded.changed_in, excluded.changed_at);
  END IF;
  RETURN NULL;
END $$;
CREATE TRIGGER note_spot_change AFTER INSERT OR UPDATE OR DELETE ON spots
FOR EACH ROW EXECUTE FUNCTION note_spot_change();

-- The sketches now find keywords, so PostgreSQL needs no list of words.
DROP FUNCTION spot_texts_like;
DROP TABLE spot_words;
DROP INDEX spot_texts_by_words;

CREATE OR REPLACE FUNCTION copy_new_spot_texts() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  WITH copied AS (
    INSERT INTO spot_texts
    SELECT id, latitude, longitude, position, searchable_words(added) FROM added WHERE status = 'published'
    RETURNING spot_id
  )
  INSERT INTO spot_text_changes (spot_id) SELECT spot_id FROM copied;
  RETURN NULL;
END $$;

CREATE OR REPLACE FUNCTION copy_spot_text() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
  new_words text[];
BEGIN
  IF NEW.status = 'published' THEN
    new_words := searchable_words(NEW);
    PERFORM FROM spot_texts WHERE spot_id = NEW.id AND position ~= NEW.position AND words = new_words;
    IF FOUND THEN RETURN NULL; END IF;
    INSERT INTO spot_texts VALUES (NEW.id, NEW.latitude, NEW.longitude, NEW.position, new_words)
    ON CONFLICT (spot_id) DO UPDATE
    SET (latitude, longitude, position, words) = (NEW.latitude, NEW.longitude, NEW.position, new_words);
  ELSE
    DELETE FROM spot_texts WHERE spot_id = OLD.id;
    IF NOT FOUND THEN RETURN NULL; END IF;
  END IF;
  INSERT INTO spot_text_changes (spot_id) VALUES (coalesce(NEW.id, OLD.id));
  RETURN NULL;
END $$;

-- They also know the price rule, so these two lose their ceilings on rates.
DROP FUNCTION nearest_offered_spots;
DROP FUNCTION passes_filters;

CREATE FUNCTION passes_filters(spot spots, types text[], features text[], sizes_cm integer[], by_month boolean)
RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
  SELECT (types IS NULL OR spot.type = ANY (types))
    AND (features IS NULL OR spot.features @> features)
    AND (spot.max_length_cm < sizes_cm[1] OR spot.max_width_cm < sizes_cm[2] OR spot.max_height_cm < sizes_cm[3])
      IS NOT TRUE
    AND (NOT by_month OR spot.month_price IS NOT NULL)
$$;

CREATE FUNCTION nearest_offered_spots(
  origin point, radius_m double precision, from_m integer, wanted integer,
  needed tstzmultirange, needed_hours bit, notice_given integer,
  types text[], needed_features text[], sizes_cm integer[], by_month boolean, ask_about_hours boolean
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
      AND passes_filters(s, types, needed_features, sizes_cm, by_month)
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
