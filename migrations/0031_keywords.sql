CREATE EXTENSION IF NOT EXISTS pg_trgm;

-- All that keyword search knows of a published spot, in pg_trgm and in Meilisearch alike. It is a table
-- of its own because every booking rewrites the spot's row. Only the triggers below write it.
CREATE TABLE spot_texts (
  spot_id text PRIMARY KEY,
  latitude double precision NOT NULL,
  longitude double precision NOT NULL,
  position point NOT NULL,
  words text[] NOT NULL
);
CREATE INDEX spot_texts_by_words ON spot_texts USING gin (words);

-- Every word that a listing has used, since trigrams are quick on words and slow on whole texts.
-- It has no key, so that two saves never wait for each other over a new word.
CREATE TABLE spot_words (word text NOT NULL);
CREATE INDEX spot_words_by_word ON spot_words (word);
CREATE INDEX spot_words_by_trigram ON spot_words USING gin (word gin_trgm_ops);

-- What Meilisearch has yet to hear. A row without a spot asks for a whole new index.
CREATE TABLE spot_text_changes (
  id bigserial PRIMARY KEY,
  spot_id text
);
CREATE INDEX spot_text_changes_by_spot ON spot_text_changes (spot_id NULLS FIRST);

CREATE FUNCTION searchable_words(spot spots) RETURNS text[] LANGUAGE plpgsql STABLE AS $$
DECLARE
  whole text := concat_ws(' ', spot.name, spot.type, array_to_string(spot.features, ' '),
    spot.street, spot.postcode, spot.city, spot.description);
BEGIN
  whole := lower(regexp_replace(normalize(whole, NFKD), '[\u0300-\u036f]', '', 'g'));
  whole := replace(replace(replace(whole, 'ß', 'ss'), 'œ', 'oe'), 'æ', 'ae');
  -- The punctuation of ASCII, Latin-1 and typography, whatever the database's locale.
  whole := regexp_replace(whole, '[\u0001-\u001f!-/:-@[-`{-\u00bf\u2000-\u206f]+', ' ', 'g');
  RETURN ARRAY(
    SELECT DISTINCT left(word, 60) COLLATE "C" FROM unnest(string_to_array(whole, ' ')) AS word WHERE word <> '' ORDER BY 1
  );
END $$;

CREATE FUNCTION copy_spot_text() RETURNS trigger LANGUAGE plpgsql
-- One import can fill these tables, long after the plans were made for empty ones.
SET enable_seqscan = off AS $$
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
    INSERT INTO spot_words
    SELECT used FROM unnest(new_words) AS used WHERE NOT EXISTS (SELECT FROM spot_words WHERE word = used OFFSET 0);
  ELSE
    DELETE FROM spot_texts WHERE spot_id = OLD.id;
    IF NOT FOUND THEN RETURN NULL; END IF;
  END IF;
  INSERT INTO spot_text_changes (spot_id) VALUES (coalesce(NEW.id, OLD.id));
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
SET pg_trgm.word_similarity_threshold = 0.33 SET enable_seqscan = off AS $$
DECLARE
  alike text[] := ARRAY(SELECT word FROM spot_words WHERE word %> ANY (spellings));
BEGIN
  RETURN QUERY SELECT * FROM spot_texts WHERE words && alike AND position <-> origin <= radius_m;
END $$;
