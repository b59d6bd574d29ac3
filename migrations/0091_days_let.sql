CREATE FUNCTION days_in(periods datemultirange) RETURNS bigint LANGUAGE sql IMMUTABLE AS $$
  SELECT coalesce(sum(upper(period) - lower(period)), 0) FROM unnest(periods) period
$$;
