CREATE EXTENSION IF NOT EXISTS pg_trgm;

-- All that keyword search knows of a published spot, in pg_trgm and in Meilisearch alike. It is a table
-- of its own because every booking rewrites the spot's row. Only the triggers below write it.
CREATE TABLE spot_texts (
  spot_id text PRIMARY KEY,
  latitude double precision NOT NULL,
  longitude double precision NOT NULL,
  position point NOT NULL,
  words text NOT NULL
);
CREATE INDEX spot_texts_by_words ON spot_texts USING gin (words gin_trgm_ops);
CREATE INDEX spot_texts_by_position ON spot_texts USING gist (position);

-- What Meilisearch has yet to hear. A row without a spot asks for a whole new index.
CREATE TABLE spot_text_changes (
  id bigserial PRIMARY KEY,
  spot_id text
);
CREATE INDEX spot_text_changes_by_spot ON spot_text_changes (spot_id NULLS FIRST);

CREATE FUNCTION searchable_words(spot spots) RETURNS text LANGUAGE sql STABLE AS $$
  SELECT replace(replace(replace(lower(regexp_replace(normalize(
    concat_ws(' ', spot.name, spot.type, array_to_string(spot.features, ' '),
      spot.street, spot.postcode, spot.city, spot.description),
    NFKD), '[\u0300-\u036f]', '', 'g')), 'ß', 'ss'), 'œ', 'oe'), '_', ' ')
$$;

CREATE FUNCTION copy_spot_text() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF OLD.status = 'published' THEN
    IF NEW.status = 'published' AND NEW.position ~= OLD.position
      AND searchable_words(NEW) = searchable_words(OLD) THEN RETURN NULL; END IF;
    DELETE FROM spot_texts WHERE spot_id = OLD.id;
  END IF;
  IF NEW.status = 'published' THEN
    INSERT INTO spot_texts VALUES (NEW.id, NEW.latitude, NEW.longitude, NEW.position, searchable_words(NEW));
  END IF;
  IF 'published' IN (OLD.status, NEW.status) THEN
    INSERT INTO spot_text_changes (spot_id) VALUES (coalesce(NEW.id, OLD.id));
  END IF;
  RETURN NULL;
END $$;

CREATE TRIGGER copy_spot_text
AFTER INSERT OR DELETE OR UPDATE OF status, name, type, features, street, postcode, city, description, position
ON spots FOR EACH ROW EXECUTE FUNCTION copy_spot_text();

-- A trigger, so that no way of changing a spot can forget it. One job for each statement, however many
-- rows it wrote, and in a queue of their own, so that a slow index never takes every worker.
CREATE FUNCTION queue_spot_index_update() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM graphile_worker.add_job('update-spot-index', '{}', queue_name => 'spot-index');
  RETURN NULL;
END $$;

CREATE TRIGGER queue_spot_index_update
AFTER INSERT OR DELETE OR UPDATE OF status, name, type, features, street, postcode, city, description, position
ON spots FOR EACH STATEMENT EXECUTE FUNCTION queue_spot_index_update();

-- Loads pg_trgm, without which only a superuser may name its setting below.
SELECT similarity('', '');

-- Spots with a word like one of `spellings`. The default threshold of 0.6 misses most words with a typo.
CREATE FUNCTION spot_texts_like(spellings text[], origin point, radius_m double precision)
RETURNS SETOF spot_texts LANGUAGE plpgsql STABLE
SET pg_trgm.word_similarity_threshold = 0.33 SET enable_seqscan = off SET plan_cache_mode = force_custom_plan AS $$
BEGIN
  RETURN QUERY SELECT * FROM spot_texts WHERE words %> ANY (spellings) AND position <@ circle(origin, radius_m);
END $$;
