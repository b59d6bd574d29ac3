ALTER TABLE ledger_lines DROP CONSTRAINT ledger_lines_account_check;
ALTER TABLE ledger_lines ADD CONSTRAINT ledger_lines_account_check CHECK (account IN (
  'stripe', 'owed_to_owners', 'owed_to_guests', 'commission', 'goodwill', 'disputed',
  'vat_in_commission', 'vat_due', 'stripe_fees', 'bank', 'unexplained', 'under_way'
));

CREATE TABLE stripe_transactions (
  id text PRIMARY KEY,
  type text NOT NULL,
  amount integer NOT NULL,
  fee integer NOT NULL,
  payment_id uuid REFERENCES payments (id),
  awaited_bank boolean NOT NULL,
  created_at timestamptz NOT NULL,
  read_at timestamptz NOT NULL
);
CREATE INDEX stripe_transactions_by_payment ON stripe_transactions (payment_id);

CREATE TABLE stripe_balance (
  id boolean PRIMARY KEY DEFAULT true CHECK (id),
  read_until timestamptz,
  reading jsonb,
  compared_at timestamptz,
  agreed_at timestamptz,
  theirs bigint NOT NULL DEFAULT 0,
  ours bigint NOT NULL DEFAULT 0,
  unlisted bigint NOT NULL DEFAULT 0,
  was_searched boolean NOT NULL DEFAULT false
);
