-- Streets and postcodes in which a spot is published are known as destinations.
CREATE FUNCTION without_accents(written text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
  SELECT replace(replace(lower(regexp_replace(normalize(written, NFKD), '[\u0300-\u036f]', '', 'g')), 'ß', 'ss'), 'œ', 'oe')
$$;

CREATE INDEX spots_by_street ON spots USING gin (without_accents(street) gin_trgm_ops) WHERE status = 'published';

CREATE INDEX spots_by_postcode ON spots (postcode) WHERE status = 'published';

-- Medians and the commonest name, so that one wrong listing among several moves nothing.
CREATE FUNCTION listed_streets_like(words text[], whole text, wanted integer)
RETURNS TABLE (street text, postcode text, city text, latitude double precision, longitude double precision)
LANGUAGE plpgsql STABLE SET pg_trgm.word_similarity_threshold = 0.55 SET enable_seqscan = off AS $$
BEGIN
  RETURN QUERY
    SELECT * FROM (
      SELECT s.street, s.postcode, mode() WITHIN GROUP (ORDER BY s.city) AS city,
        percentile_disc(0.5) WITHIN GROUP (ORDER BY s.latitude), percentile_disc(0.5) WITHIN GROUP (ORDER BY s.longitude)
      FROM spots s WHERE s.status = 'published' AND without_accents(s.street) %> ANY (words)
      GROUP BY s.street, s.postcode
    ) AS listed
    ORDER BY similarity(without_accents(concat_ws(' ', listed.street, listed.postcode, listed.city)), whole) DESC, 1, 2
    LIMIT wanted;
END $$;

CREATE FUNCTION listed_postcode(code text)
RETURNS TABLE (postcode text, city text, latitude double precision, longitude double precision)
LANGUAGE sql STABLE AS $$
  SELECT s.postcode, mode() WITHIN GROUP (ORDER BY s.city),
    percentile_disc(0.5) WITHIN GROUP (ORDER BY s.latitude), percentile_disc(0.5) WITHIN GROUP (ORDER BY s.longitude)
  FROM spots s WHERE s.status = 'published' AND s.postcode = code GROUP BY s.postcode
$$;
