-- An import adds thousands of spots in one statement, which a row trigger followed with four statements each.
CREATE FUNCTION copy_new_spot_texts() RETURNS trigger LANGUAGE plpgsql
-- One import can fill these tables, long after the plans were made for empty ones.
SET enable_seqscan = off AS $$
BEGIN
  WITH copied AS (
    INSERT INTO spot_texts
    SELECT id, latitude, longitude, position, searchable_words(added) FROM added WHERE status = 'published'
    RETURNING spot_id, words
  ), announced AS (
    INSERT INTO spot_text_changes (spot_id) SELECT spot_id FROM copied
  )
  INSERT INTO spot_words
  SELECT used FROM (SELECT DISTINCT unnest(words) AS used FROM copied OFFSET 0) AS all_words
  WHERE NOT EXISTS (SELECT FROM spot_words WHERE word = used OFFSET 0);
  RETURN NULL;
END $$;

CREATE TRIGGER copy_new_spot_texts AFTER INSERT ON spots
REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION copy_new_spot_texts();

DROP TRIGGER copy_spot_text ON spots;
CREATE TRIGGER copy_spot_text
AFTER DELETE OR UPDATE OF status, name, type, features, street, postcode, city, description, position
ON spots FOR EACH ROW EXECUTE FUNCTION copy_spot_text();
