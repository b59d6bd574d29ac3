-- The key names what happened, so that nothing is booked twice.
CREATE TABLE ledger_entries (
  id bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
  key text NOT NULL UNIQUE,
  kind text NOT NULL,
  at timestamptz NOT NULL
);

-- Cents: a debit is positive, a credit negative.
CREATE TABLE ledger_lines (
  id bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
  entry_id bigint NOT NULL REFERENCES ledger_entries,
  account text NOT NULL
    CHECK (account IN ('stripe', 'owed_to_owners', 'owed_to_guests', 'commission', 'goodwill', 'disputed')),
  amount integer NOT NULL CHECK (amount <> 0),
  booking_id uuid REFERENCES bookings,
  owner_id text,
  CHECK (account <> 'owed_to_owners' OR owner_id IS NOT NULL)
);
CREATE INDEX ledger_lines_by_entry ON ledger_lines (entry_id);
CREATE INDEX ledger_lines_by_booking ON ledger_lines (booking_id);
CREATE INDEX ledger_lines_by_owner ON ledger_lines (owner_id, account);

CREATE FUNCTION check_entry_balances() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF (SELECT sum(amount) FROM ledger_lines WHERE entry_id = NEW.entry_id) <> 0 THEN
    RAISE check_violation USING MESSAGE = 'debits differ from credits', CONSTRAINT = 'ledger_balances';
  END IF;
  RETURN NULL;
END $$;

CREATE CONSTRAINT TRIGGER ledger_balances AFTER INSERT ON ledger_lines
DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION check_entry_balances();

CREATE FUNCTION refuse_ledger_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE check_violation USING MESSAGE = 'the ledger is append-only', CONSTRAINT = 'ledger_append_only';
END $$;

CREATE TRIGGER ledger_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_entries
FOR EACH STATEMENT EXECUTE FUNCTION refuse_ledger_change();

CREATE TRIGGER ledger_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_lines
FOR EACH STATEMENT EXECUTE FUNCTION refuse_ledger_change();
