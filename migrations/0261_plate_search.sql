-- A plate in capitals, without its accents, spaces and punctuation. The ranges are spelled out because
-- [:alnum:] depends on the database's locale, and a Greek or Cyrillic plate must keep its letters.
CREATE FUNCTION bare_plate(plate text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
  SELECT regexp_replace(normalize(plate, NFKD), '[^0-9A-Z\u00c0-\u02ff\u0370-\u1fff\u3040-\ud7ff]', '', 'g')
$$;

DROP INDEX bookings_by_plate;
CREATE INDEX bookings_by_plate ON bookings (bare_plate(plate));
CREATE INDEX events_by_earlier_plate ON booking_events (bare_plate(details ->> 'from')) WHERE kind = 'plate_changed';
