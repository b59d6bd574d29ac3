-- It has no reference to users, because the law keeps it after her account is gone.
CREATE TABLE tax_profiles (
  owner_id text PRIMARY KEY,
  status text CHECK (status IN ('private', 'small', 'vat')),
  legal_form text NOT NULL DEFAULT 'person' CHECK (legal_form IN ('person', 'company')),
  first_name text,
  last_name text,
  company_name text,
  enterprise_number text CHECK (enterprise_number ~ '^[01][0-9]{9}$'),
  birth_date date,
  tax_number text,
  tax_country text NOT NULL DEFAULT 'BE',
  street text,
  postcode text,
  city text,
  country text NOT NULL DEFAULT 'BE',
  iban text,
  agreed_at timestamptz,
  reminders integer NOT NULL DEFAULT 0,
  first_asked_at timestamptz,
  reminded_at timestamptz,
  last_email text,
  last_language text,
  left_at timestamptz
);

ALTER TABLE spot_secrets ADD COLUMN land_register_number text;
ALTER TABLE bookings ADD COLUMN company jsonb;
ALTER TABLE orders ADD COLUMN seller jsonb;

-- Earlier entries name no payment, which is how they stay out of every invoice.
ALTER TABLE ledger_entries ADD COLUMN payment_id uuid REFERENCES payments;
CREATE INDEX ledger_entries_by_payment ON ledger_entries (payment_id) WHERE payment_id IS NOT NULL;
CREATE INDEX ledger_entries_by_time ON ledger_entries (at);

ALTER TABLE ledger_lines DROP CONSTRAINT ledger_lines_account_check;
ALTER TABLE ledger_lines ADD CONSTRAINT ledger_lines_account_check CHECK (account IN (
  'stripe', 'owed_to_owners', 'owed_to_guests', 'commission', 'goodwill', 'disputed',
  'vat_in_commission', 'vat_due', 'stripe_fees', 'bank', 'unexplained'));

CREATE TABLE documents (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  issuer text NOT NULL,
  year integer NOT NULL,
  sequence integer NOT NULL CHECK (sequence > 0),
  number text NOT NULL,
  kind text NOT NULL CHECK (kind IN ('invoice', 'credit_note')),
  owner_id text NOT NULL,
  booking_id uuid REFERENCES bookings,
  payment_id uuid REFERENCES payments,
  entry_id bigint UNIQUE REFERENCES ledger_entries,
  month date,
  position bigint NOT NULL GENERATED ALWAYS AS IDENTITY UNIQUE,
  issued_on date NOT NULL,
  total integer NOT NULL CHECK (total > 0),
  vat integer NOT NULL CHECK (vat BETWEEN 0 AND total),
  content jsonb NOT NULL,
  UNIQUE (issuer, year, sequence),
  UNIQUE (owner_id, month),
  CHECK ((booking_id IS NULL) = (payment_id IS NULL) AND (booking_id IS NULL) <> (month IS NULL))
);
CREATE INDEX documents_by_booking ON documents (booking_id) WHERE booking_id IS NOT NULL;
CREATE INDEX documents_by_owner ON documents (owner_id, position);
CREATE INDEX documents_by_day ON documents (issued_on, position);

CREATE FUNCTION refuse_document_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE check_violation USING MESSAGE = 'an issued document does not change', CONSTRAINT = 'document_is_final';
END $$;

CREATE TRIGGER document_is_final BEFORE UPDATE OR TRUNCATE ON documents
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_document_change();
CREATE TRIGGER document_is_kept BEFORE DELETE ON documents
  FOR EACH ROW WHEN (OLD.year + 10 >= extract(year FROM now() AT TIME ZONE 'Europe/Brussels'))
  EXECUTE FUNCTION refuse_document_change();

CREATE TABLE invoiced_months (month date PRIMARY KEY);
