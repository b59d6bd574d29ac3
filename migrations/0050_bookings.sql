-- A booking is a money record. It outlives its spot and its owner's account, so it has no foreign
-- key to either, and keeps its own copy of the place and the prices. Its id is also its occupancy's.
CREATE TABLE bookings (
  id uuid PRIMARY KEY,
  reference text NOT NULL UNIQUE,
  token text NOT NULL UNIQUE,
  pass text NOT NULL UNIQUE,
  status text NOT NULL CHECK (status IN ('held', 'confirmed', 'expired', 'cancelled')),
  spot_id text NOT NULL,
  owner_id text NOT NULL,
  place jsonb NOT NULL,
  stay jsonb NOT NULL,
  starts_at timestamptz NOT NULL,
  ends_at timestamptz NOT NULL CHECK (ends_at > starts_at),
  rates jsonb NOT NULL,
  total integer NOT NULL CHECK (total > 0),
  commission_percent double precision NOT NULL,
  terms_version text NOT NULL,
  email text NOT NULL,
  phone text,
  plate text NOT NULL,
  language text NOT NULL,
  browser_key text,
  address_key text,
  created_at timestamptz NOT NULL,
  confirmed_at timestamptz,
  code_shown_at timestamptz,
  cancelled_at timestamptz,
  cancelled_by text CHECK (cancelled_by IN ('guest', 'owner', 'staff'))
);
CREATE INDEX bookings_by_email ON bookings (email);
CREATE INDEX bookings_by_spot ON bookings (spot_id, ends_at);
CREATE INDEX bookings_by_owner ON bookings (owner_id, ends_at);
CREATE INDEX bookings_by_end ON bookings (ends_at) WHERE status = 'confirmed';
CREATE INDEX holds_by_browser ON bookings (browser_key) WHERE status = 'held';
CREATE INDEX holds_by_address ON bookings (address_key) WHERE status = 'held';

-- One attempt to pay for a stay or its extension: one Checkout Session.
CREATE TABLE payments (
  id uuid PRIMARY KEY,
  booking_id uuid NOT NULL REFERENCES bookings,
  kind text NOT NULL CHECK (kind IN ('stay', 'extension')),
  status text NOT NULL CHECK (status IN ('open', 'processing', 'lapsed', 'expired', 'paid', 'rejected')),
  stay jsonb NOT NULL,
  amount integer NOT NULL CHECK (amount > 0),
  commission integer NOT NULL CHECK (commission BETWEEN 0 AND amount),
  received integer NOT NULL DEFAULT 0,
  idempotency_key text UNIQUE,
  fingerprint text,
  session_request jsonb,
  return_key text NOT NULL UNIQUE,
  session_id text UNIQUE,
  checkout_url text,
  payment_intent_id text UNIQUE,
  charge_id text,
  created_at timestamptz NOT NULL,
  hold_until timestamptz NOT NULL,
  check_at timestamptz NOT NULL,
  paid_at timestamptz
);
CREATE INDEX payments_by_booking ON payments (booking_id);
CREATE INDEX payments_to_check ON payments (check_at) WHERE status IN ('open', 'processing', 'lapsed');
CREATE UNIQUE INDEX one_hold_per_booking ON payments (booking_id) WHERE status IN ('open', 'processing');

CREATE TABLE refunds (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  booking_id uuid NOT NULL REFERENCES bookings,
  payment_id uuid NOT NULL REFERENCES payments,
  amount integer NOT NULL CHECK (amount >= 0),
  reason text NOT NULL,
  note text,
  borne_by text NOT NULL CHECK (borne_by IN ('shared', 'owner', 'platform')),
  status text NOT NULL CHECK (status IN ('queued', 'pending', 'succeeded', 'failed', 'replaced')),
  attempt integer NOT NULL DEFAULT 1,
  stripe_refund_id text UNIQUE,
  failure text,
  created_at timestamptz NOT NULL,
  updated_at timestamptz NOT NULL
);
CREATE INDEX refunds_by_booking ON refunds (booking_id);
CREATE INDEX refunds_unfinished ON refunds (updated_at) WHERE status IN ('queued', 'pending', 'failed');

CREATE TABLE disputes (
  id text PRIMARY KEY,
  booking_id uuid NOT NULL REFERENCES bookings,
  payment_id uuid NOT NULL REFERENCES payments,
  amount integer NOT NULL,
  reason text NOT NULL,
  status text NOT NULL CHECK (status IN ('open', 'won', 'lost')),
  withdrawn boolean NOT NULL,
  opened_at timestamptz NOT NULL,
  closed_at timestamptz
);
CREATE INDEX disputes_by_booking ON disputes (booking_id);

CREATE TABLE support_cases (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  booking_id uuid NOT NULL REFERENCES bookings,
  problem text NOT NULL,
  message text,
  opened_at timestamptz NOT NULL,
  closed_at timestamptz,
  resolution text
);
CREATE INDEX cases_by_booking ON support_cases (booking_id);
CREATE UNIQUE INDEX one_open_case_per_booking ON support_cases (booking_id) WHERE closed_at IS NULL;

CREATE TABLE booking_events (
  id bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
  booking_id uuid NOT NULL REFERENCES bookings,
  kind text NOT NULL,
  key text,
  details jsonb NOT NULL,
  at timestamptz NOT NULL,
  UNIQUE (booking_id, kind, key)
);

CREATE TABLE staff_alerts (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  kind text NOT NULL,
  key text NOT NULL,
  booking_id uuid REFERENCES bookings,
  details jsonb NOT NULL,
  raised_at timestamptz NOT NULL,
  resolved_at timestamptz,
  UNIQUE (kind, key)
);

CREATE TABLE reconciliation_differences (
  kind text NOT NULL,
  stripe_id text NOT NULL,
  booking_id uuid REFERENCES bookings,
  ours integer NOT NULL,
  theirs integer NOT NULL,
  found_at timestamptz NOT NULL,
  resolved_at timestamptz,
  PRIMARY KEY (kind, stripe_id)
);
