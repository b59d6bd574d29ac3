-- How a monthly stay renews. The months themselves are its orders.
CREATE TABLE plans (
  booking_id uuid PRIMARY KEY REFERENCES bookings,
  price integer NOT NULL CHECK (price > 0),
  method jsonb,
  collect_on date,
  pay_by date,
  price_change jsonb,
  bills_until date,
  ended_by text CHECK (ended_by IN ('guest', 'owner', 'staff', 'unpaid', 'price', 'no_space', 'dispute')),
  ended_at timestamptz,
  owed integer NOT NULL DEFAULT 0 CHECK (owed >= 0),
  check_on date
);
CREATE INDEX plans_to_check ON plans (check_on) WHERE check_on IS NOT NULL;
CREATE INDEX plans_by_mandate ON plans ((method ->> 'mandateId'));

ALTER TABLE payments ADD COLUMN charge_request jsonb;

-- A month is sold once, asked of a saved method once, and paid once.
CREATE UNIQUE INDEX one_sale_per_month ON orders (booking_id, (stay ->> 'to')) WHERE kind = 'month';
CREATE UNIQUE INDEX one_charge_per_order ON payments (order_id) WHERE charge_request IS NOT NULL;
CREATE UNIQUE INDEX one_payment_per_order ON payments (order_id) WHERE status = 'paid';
