-- Stored bookings were made under the first terms.
ALTER TABLE bookings
  ADD COLUMN terms_version text NOT NULL DEFAULT '1',
  ADD COLUMN overstay_until timestamptz,
  ADD COLUMN was_displaced boolean NOT NULL DEFAULT false;

ALTER TABLE orders DROP CONSTRAINT orders_kind_check,
  ADD CONSTRAINT orders_kind_check CHECK (kind IN ('stay', 'extension', 'move', 'month', 'drop', 'credit', 'overstay'));

CREATE TABLE overstays (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  booking_id uuid NOT NULL REFERENCES bookings,
  spot_id text NOT NULL,
  ended_at timestamptz NOT NULL,
  reported_at timestamptz NOT NULL,
  seen_at timestamptz NOT NULL,
  open_until timestamptz NOT NULL,
  reports integer NOT NULL DEFAULT 1,
  step integer NOT NULL DEFAULT 0,
  closed_at timestamptz,
  ending text CHECK (ending IN ('left', 'gone', 'lapsed', 'withdrawn', 'extended', 'cancelled')),
  left_at timestamptz,
  gone_at timestamptz,
  price integer NOT NULL DEFAULT 0 CHECK (price >= 0),
  order_id uuid REFERENCES orders,
  billed_at timestamptz,
  check_at timestamptz,
  disputed_at timestamptz,
  verdict text CHECK (verdict IN ('uphold', 'lower', 'waive')),
  UNIQUE (booking_id, ended_at),
  CHECK ((closed_at IS NULL) = (ending IS NULL)),
  CONSTRAINT nothing_due_while_disputed CHECK (order_id IS NULL OR disputed_at IS NULL OR verdict IS NOT NULL)
);
CREATE INDEX open_overstays ON overstays (spot_id) WHERE closed_at IS NULL;
CREATE INDEX overstays_to_check ON overstays (check_at) WHERE check_at IS NOT NULL;

CREATE TABLE displacements (
  booking_id uuid NOT NULL REFERENCES bookings,
  day date NOT NULL,
  spot_id text NOT NULL,
  ends_at timestamptz NOT NULL,
  warned_at timestamptz NOT NULL,
  cleared_at timestamptz,
  is_unconfirmed boolean NOT NULL DEFAULT false,
  given_up_at timestamptz,
  PRIMARY KEY (booking_id, day)
);
CREATE INDEX standing_displacements ON displacements (spot_id) WHERE cleared_at IS NULL;

-- Paying for extra time holds no space, and must not stand in the way of a month's collection.
ALTER TABLE payments ADD COLUMN overstay_id uuid REFERENCES overstays;
DROP INDEX one_hold_per_booking;
CREATE UNIQUE INDEX one_hold_per_booking ON payments (booking_id)
  WHERE status IN ('open', 'processing') AND overstay_id IS NULL;
CREATE UNIQUE INDEX one_try_per_overstay ON payments (overstay_id)
  WHERE status IN ('open', 'processing') AND overstay_id IS NOT NULL;

ALTER TABLE occupancies ADD COLUMN overstay_id uuid REFERENCES overstays;
CREATE UNIQUE INDEX one_space_per_overstay ON occupancies (overstay_id) WHERE overstay_id IS NOT NULL;

-- A car that has not left takes a space whether or not one is free.
CREATE OR REPLACE FUNCTION guard_occupancy() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  capacity integer;
  gained tstzmultirange;
BEGIN
  SELECT spaces INTO capacity FROM spots WHERE id = coalesce(NEW.spot_id, OLD.spot_id) FOR NO KEY UPDATE;
  IF TG_OP = 'DELETE' THEN RETURN OLD; END IF;
  IF NEW.kind <> 'booking' OR NEW.overstay_id IS NOT NULL THEN RETURN NEW; END IF;
  SELECT multirange(NEW.during) - coalesce(range_agg(during), '{}') INTO gained
  FROM occupancies WHERE booking_id = NEW.booking_id AND spot_id = NEW.spot_id AND during && NEW.during;
  IF full_periods(NEW.spot_id, capacity, NEW.during) && gained AND (
    NOT EXISTS (SELECT FROM bookings WHERE id = NEW.booking_id AND status = 'confirmed' AND stay ? 'monthly')
    OR EXISTS (SELECT FROM booked_levels(NEW.spot_id, NEW.during) WHERE taken >= capacity AND during && gained)
  ) THEN
    RAISE exclusion_violation USING MESSAGE = 'no free space', CONSTRAINT = 'occupancy_within_capacity';
  END IF;
  RETURN NEW;
END $$;
