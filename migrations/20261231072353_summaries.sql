-- Summaries, so that a page costs the same however many bookings there are. lib/payments/summaries says how they work.

-- What has changed since the last sweep. Writers only add rows, so no payment waits for another.
CREATE TABLE unsummed (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  owner_id text,
  booking_id uuid,
  line_id bigint
);
CREATE INDEX unsummed_by_owner ON unsummed (owner_id);
CREATE INDEX unsummed_by_booking ON unsummed (booking_id);

CREATE FUNCTION note_unsummed_lines() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO unsummed (owner_id, booking_id, line_id)
  SELECT coalesce(owner_id, (SELECT owner_id FROM bookings WHERE id = added.booking_id)), booking_id, id FROM added;
  RETURN NULL;
END $$;
CREATE TRIGGER note_unsummed AFTER INSERT ON ledger_lines REFERENCING NEW TABLE AS added
  FOR EACH STATEMENT EXECUTE FUNCTION note_unsummed_lines();

CREATE FUNCTION note_unsummed_booking() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_TABLE_NAME = 'bookings' THEN
    INSERT INTO unsummed (owner_id, booking_id) VALUES (NEW.owner_id, NEW.id);
  ELSE
    INSERT INTO unsummed (owner_id, booking_id)
    SELECT owner_id, id FROM bookings WHERE id = coalesce(NEW.booking_id, OLD.booking_id);
  END IF;
  RETURN NULL;
END $$;
CREATE TRIGGER note_unsummed AFTER UPDATE OF spot_id, place, stay, ends_at, last_day, confirmed_at, cancelled_at ON bookings
  FOR EACH ROW EXECUTE FUNCTION note_unsummed_booking();
CREATE TRIGGER note_unsummed AFTER INSERT OR UPDATE OR DELETE ON orders
  FOR EACH ROW EXECUTE FUNCTION note_unsummed_booking();
CREATE TRIGGER note_unsummed AFTER UPDATE OF status, received, paid_at, order_id ON payments
  FOR EACH ROW EXECUTE FUNCTION note_unsummed_booking();
CREATE TRIGGER note_unsummed AFTER INSERT OR UPDATE OR DELETE ON transfers
  FOR EACH ROW EXECUTE FUNCTION note_unsummed_booking();

-- The first sweep fills the summaries. Until then, readers count everything afresh.
INSERT INTO unsummed (owner_id, booking_id, line_id)
SELECT coalesce(line.owner_id, bookings.owner_id), line.booking_id, line.id
FROM ledger_lines line LEFT JOIN bookings ON bookings.id = line.booking_id;

CREATE TABLE ledger_sums (
  owner_id text,
  period date NOT NULL,
  kind text NOT NULL,
  account text NOT NULL,
  is_taxed boolean NOT NULL,
  amount bigint NOT NULL
);
CREATE UNIQUE INDEX ledger_sums_once ON ledger_sums (coalesce(owner_id, ''), period, kind, account, is_taxed);
CREATE INDEX ledger_sums_by_owner ON ledger_sums (owner_id);

CREATE TABLE open_shares (
  booking_id uuid NOT NULL,
  owner_id text NOT NULL,
  month date,
  later_stay jsonb,
  ends_at timestamptz NOT NULL,
  earned_at timestamptz NOT NULL,
  owed integer NOT NULL,
  amount integer NOT NULL,
  netted integer NOT NULL,
  is_overdue boolean NOT NULL,
  is_stuck boolean NOT NULL,
  is_payable boolean NOT NULL
);
CREATE INDEX open_shares_by_booking ON open_shares (booking_id);
CREATE INDEX open_shares_by_owner ON open_shares (owner_id);

CREATE TABLE losing_payments (
  booking_id uuid NOT NULL,
  owner_id text NOT NULL,
  payment_id uuid NOT NULL,
  reference text NOT NULL,
  at timestamptz NOT NULL,
  paid integer NOT NULL,
  commission integer NOT NULL,
  vat integer NOT NULL,
  goodwill integer NOT NULL,
  fees integer NOT NULL,
  margin integer NOT NULL
);
CREATE INDEX losing_payments_by_booking ON losing_payments (booking_id);

-- In these three, a row is one booking's part, or without a booking the sum of all parts like it.
CREATE TABLE earning_sums (
  booking_id uuid,
  owner_id text NOT NULL,
  period date NOT NULL,
  counts_at timestamptz NOT NULL,
  parts integer NOT NULL,
  booked_in integer NOT NULL,
  is_of_stay boolean NOT NULL,
  received bigint NOT NULL,
  charged bigint NOT NULL,
  commission bigint NOT NULL,
  share bigint NOT NULL,
  paid_out bigint NOT NULL
);
CREATE INDEX earning_sums_by_owner ON earning_sums (owner_id, period) WHERE booking_id IS NULL;
CREATE INDEX earning_parts_by_booking ON earning_sums (booking_id) WHERE booking_id IS NOT NULL;
CREATE INDEX earning_parts_by_time ON earning_sums (counts_at, owner_id) WHERE booking_id IS NOT NULL;

CREATE TABLE quarter_sums (
  booking_id uuid,
  owner_id text NOT NULL,
  period date NOT NULL,
  counts_at timestamptz NOT NULL,
  parts integer NOT NULL,
  spot_id text NOT NULL,
  place jsonb NOT NULL,
  stay_let jsonb,
  stays integer NOT NULL,
  charged bigint NOT NULL,
  commission bigint NOT NULL,
  share bigint NOT NULL,
  paid_out bigint NOT NULL
);
CREATE INDEX quarter_sums_by_owner ON quarter_sums (owner_id, period) WHERE booking_id IS NULL;
CREATE INDEX quarter_parts_by_booking ON quarter_sums (booking_id) WHERE booking_id IS NOT NULL;
CREATE INDEX quarter_parts_by_time ON quarter_sums (counts_at, owner_id) WHERE booking_id IS NOT NULL;

CREATE TABLE vat_sums (
  booking_id uuid,
  owner_id text NOT NULL,
  period date NOT NULL,
  counts_at timestamptz NOT NULL,
  parts integer NOT NULL,
  is_taxed boolean NOT NULL,
  total bigint NOT NULL,
  vat bigint NOT NULL
);
CREATE INDEX vat_sums_by_owner ON vat_sums (owner_id, period) WHERE booking_id IS NULL;
CREATE INDEX vat_parts_by_booking ON vat_sums (booking_id) WHERE booking_id IS NOT NULL;
CREATE INDEX vat_parts_by_time ON vat_sums (counts_at, owner_id) WHERE booking_id IS NOT NULL;

-- A monthly stay's `ends_at` is only the end of its latest month. With these, an index alone knows what has yet to end.
ALTER TABLE bookings ADD COLUMN lasts_until timestamptz GENERATED ALWAYS AS (
  CASE WHEN stay ? 'monthly'
    THEN greatest(ends_at, coalesce(last_day + 1, date '9999-01-01')::timestamp AT TIME ZONE 'Europe/Brussels')
    ELSE ends_at END) STORED,
  ADD COLUMN is_recurring boolean GENERATED ALWAYS AS (stay ? 'weekdays' OR stay ? 'monthly') STORED;
CREATE INDEX standing_bookings ON bookings (owner_id, lasts_until, starts_at) INCLUDE (id, spot_id, status, is_recurring)
  WHERE status IN ('held', 'confirmed');
CREATE INDEX paid_bookings_by_start ON bookings (owner_id, starts_at) INCLUDE (id, spot_id, status, lasts_until)
  WHERE confirmed_at IS NOT NULL;
CREATE INDEX paid_bookings_by_end ON bookings (owner_id, ends_at DESC, reference) WHERE confirmed_at IS NOT NULL;
CREATE INDEX recurring_bookings ON bookings (owner_id, lasts_until) WHERE is_recurring;
CREATE INDEX cancelled_bookings ON bookings (owner_id, ends_at) WHERE status = 'cancelled';
CREATE INDEX overstaying_bookings ON bookings (owner_id) WHERE overstay_until IS NOT NULL;
