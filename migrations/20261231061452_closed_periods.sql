-- Each row closes its day and every day before it.
CREATE TABLE closed_periods (
  last_day date PRIMARY KEY,
  closed_at timestamptz NOT NULL
);

CREATE TRIGGER ledger_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON closed_periods
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_ledger_change();

CREATE FUNCTION is_closed(instant timestamptz) RETURNS boolean LANGUAGE sql STABLE AS $$
  SELECT EXISTS (SELECT FROM closed_periods WHERE last_day >= (instant AT TIME ZONE 'Europe/Brussels')::date)
$$;

-- Writers share this lock, so they never wait for each other. Closing and exporting take it alone.
-- It is taken for the statement, so before a row gets its number.
CREATE FUNCTION share_books() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM pg_advisory_xact_lock_shared(hashtext('books'), hashtext('all'));
  RETURN NULL;
END $$;

CREATE TRIGGER share_books BEFORE INSERT ON ledger_entries FOR EACH STATEMENT EXECUTE FUNCTION share_books();
CREATE TRIGGER share_books BEFORE INSERT ON documents FOR EACH STATEMENT EXECUTE FUNCTION share_books();

CREATE FUNCTION refuse_closed_period() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF is_closed(NEW.at) THEN
    RAISE check_violation USING MESSAGE = 'the period is closed', CONSTRAINT = 'period_is_closed';
  END IF;
  RETURN NULL;
END $$;

-- After the insert, so that posting an old entry a second time still does nothing.
CREATE TRIGGER period_is_closed AFTER INSERT ON ledger_entries
  FOR EACH ROW EXECUTE FUNCTION refuse_closed_period();
