-- An owner's row is also the lock under which her transfers are planned and booked.
CREATE TABLE payout_accounts (
  owner_id text PRIMARY KEY REFERENCES users ON DELETE CASCADE,
  account_request jsonb,
  stripe_account_id text UNIQUE,
  readiness text NOT NULL DEFAULT 'incomplete' CHECK (readiness IN ('incomplete', 'verifying', 'ready')),
  reminders integer NOT NULL DEFAULT 0,
  reminded_at timestamptz
);

-- A money record, so it outlives the owner's account. Its key allows one transfer per charge.
CREATE TABLE transfers (
  payment_id uuid PRIMARY KEY REFERENCES payments,
  booking_id uuid NOT NULL REFERENCES bookings,
  owner_id text NOT NULL,
  payout_id uuid NOT NULL,
  destination text NOT NULL,
  amount integer NOT NULL CHECK (amount >= 0),
  netted integer NOT NULL CHECK (netted >= 0),
  status text NOT NULL CHECK (status IN ('queued', 'paid', 'failed', 'postponed')),
  attempt integer NOT NULL DEFAULT 1,
  stripe_transfer_id text UNIQUE,
  failure text,
  updated_at timestamptz NOT NULL
);
CREATE INDEX transfers_by_booking ON transfers (booking_id);
CREATE INDEX transfers_by_owner ON transfers (owner_id);
CREATE INDEX transfers_by_payout ON transfers (payout_id);
CREATE INDEX transfers_unfinished ON transfers (updated_at) WHERE status IN ('queued', 'failed');
