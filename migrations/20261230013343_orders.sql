-- What was sold is stored. An order prices the whole stay as it is once that order is paid, and takes off
-- what was paid before, so the last paid order is the booking's receipt.
CREATE TABLE orders (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  booking_id uuid NOT NULL REFERENCES bookings,
  kind text NOT NULL CHECK (kind IN ('stay', 'extension')),
  stay jsonb NOT NULL,
  total integer NOT NULL CHECK (total >= 0),
  commission integer NOT NULL CHECK (commission BETWEEN 0 AND total),
  created_at timestamptz NOT NULL,
  paid_at timestamptz,
  position integer CHECK ((position IS NULL) = (paid_at IS NULL)),
  UNIQUE (booking_id, position)
);

CREATE TABLE order_lines (
  order_id uuid NOT NULL REFERENCES orders ON DELETE CASCADE,
  position integer NOT NULL,
  kind text NOT NULL,
  days date[] NOT NULL,
  quantity integer NOT NULL CHECK (quantity > 0),
  unit_price integer NOT NULL,
  vat integer NOT NULL DEFAULT 0,
  commission integer NOT NULL,
  PRIMARY KEY (order_id, position)
);

-- Each payment was for one order. An extension that cost nothing had no payment, and matters only if it came last.
INSERT INTO orders (id, booking_id, kind, stay, total, commission, created_at, paid_at, position)
SELECT id, booking_id, kind, stay, total, commission, created_at, paid_at,
  CASE WHEN paid_at IS NOT NULL THEN
    count(paid_at) OVER (PARTITION BY booking_id ORDER BY stay->>'to', stay->>'end_time')
  END
FROM (
  SELECT id, booking_id, kind, stay, amount AS total, commission, created_at,
    CASE status WHEN 'paid' THEN coalesce(paid_at, created_at) END AS paid_at
  FROM payments
  UNION ALL
  SELECT gen_random_uuid(), b.id, 'extension', b.stay, 0, 0, extended.at, extended.at
  FROM bookings b, LATERAL (
    SELECT coalesce(max(at), b.confirmed_at) AS at FROM booking_events WHERE booking_id = b.id AND kind = 'extended'
  ) AS extended
  WHERE b.confirmed_at IS NOT NULL
    AND NOT EXISTS (SELECT FROM payments WHERE booking_id = b.id AND status = 'paid' AND stay = b.stay)
) AS sales;

-- The price rule under which every stored booking was sold.
CREATE FUNCTION lines_as_sold(rates jsonb, stay jsonb)
RETURNS TABLE (kind text, days date[], quantity integer, unit_price integer) LANGUAGE sql AS $$
  WITH parts AS (
    SELECT part / 7 AS week, (stay->>'from')::date + part AS day,
      CASE WHEN stay->>'start_time' IS NOT NULL THEN least(24, ceil((minutes - part * 1440) / 60))::integer END AS hours
    FROM (
      SELECT ((stay->>'to')::date - (stay->>'from')::date) * 1440 + extract(epoch FROM
        coalesce(stay->>'end_time', '24:00')::interval - coalesce(stay->>'start_time', '00:00')::interval) / 60
    ) AS length (minutes), generate_series(0, ceil(minutes / 1440)::integer - 1) AS part
  ), priced AS (
    SELECT week, day,
      CASE WHEN by_hour THEN 'hour' WHEN weekend_price IS NOT NULL THEN 'weekend_day' ELSE 'day' END AS kind,
      CASE WHEN by_hour THEN hours ELSE 1 END AS quantity,
      CASE WHEN by_hour THEN (rates->>'hourPrice')::integer ELSE day_price END AS unit_price
    FROM parts,
      LATERAL (SELECT CASE WHEN extract(isodow FROM day) > 5 THEN (rates->>'weekendPrice')::integer END) AS a (weekend_price),
      LATERAL (SELECT coalesce(weekend_price, (rates->>'dayPrice')::integer)) AS b (day_price),
      LATERAL (SELECT hours * (rates->>'hourPrice')::integer < day_price) AS c (by_hour)
  ), capped AS (
    SELECT week FROM priced GROUP BY week HAVING (rates->>'weekPrice')::integer < sum(quantity * unit_price)
  ), lines AS (
    SELECT 'week' AS kind, array_agg(day ORDER BY day) AS days, count(DISTINCT week)::integer AS quantity,
      (rates->>'weekPrice')::integer AS unit_price
    FROM priced JOIN capped USING (week) HAVING count(*) > 0
    UNION ALL
    SELECT kind, array_agg(day ORDER BY day), sum(quantity)::integer, unit_price
    FROM priced WHERE week NOT IN (SELECT week FROM capped) GROUP BY kind, unit_price
  )
  SELECT * FROM lines
  UNION ALL
  SELECT 'minimum', '{}', 1, (300 - sum(quantity * unit_price))::integer FROM lines HAVING sum(quantity * unit_price) < 300
$$;

INSERT INTO order_lines (order_id, position, kind, days, quantity, unit_price, commission)
SELECT o.id, line.position, line.kind, line.days, line.quantity, line.unit_price,
  line.commission_so_far - lag(line.commission_so_far, 1, 0) OVER (PARTITION BY o.id ORDER BY line.position)
FROM orders o JOIN bookings b ON b.id = o.booking_id, LATERAL (
  WITH priced AS (
    SELECT * FROM lines_as_sold(b.rates, o.stay)
  ), deducted AS (
    SELECT price, CASE WHEN o.kind = 'stay' THEN 0 WHEN o.total = 0 THEN b.total ELSE price - o.total END AS paid_before
    FROM (SELECT sum(quantity * unit_price)::integer FROM priced) AS whole (price)
  ), lines AS (
    SELECT * FROM priced
    UNION ALL
    SELECT kind, '{}', 1, -amount
    FROM deducted, LATERAL (VALUES ('paid_before', paid_before), ('waived', price - paid_before - o.total)) AS d (kind, amount)
    WHERE amount <> 0
  )
  SELECT *, row_number() OVER in_order AS position,
    CASE WHEN lead(kind) OVER in_order IS NULL THEN o.commission
      ELSE floor(sum(quantity * unit_price) OVER in_order * b.commission_percent / 100 + 0.5)::integer
    END AS commission_so_far
  FROM lines
  WINDOW in_order AS (
    ORDER BY array_position('{week,day,weekend_day,hour,minimum,paid_before,waived}'::text[], kind)
  )
) AS line;

DROP FUNCTION lines_as_sold;

ALTER TABLE payments ADD COLUMN order_id uuid;
UPDATE payments SET order_id = id;
ALTER TABLE payments
  ALTER COLUMN order_id SET NOT NULL, ADD FOREIGN KEY (order_id) REFERENCES orders,
  DROP COLUMN kind, DROP COLUMN stay, DROP COLUMN commission;
CREATE INDEX payments_by_order ON payments (order_id);

-- The total is the sum of its orders. The version of the terms was '1' for every booking.
DO $$ BEGIN
  ASSERT NOT EXISTS (
    SELECT FROM bookings b WHERE confirmed_at IS NOT NULL
      AND total IS DISTINCT FROM (SELECT sum(total) FROM orders WHERE booking_id = b.id AND paid_at IS NOT NULL)
  ), 'a paid booking''s total is not the sum of its payments';
END $$;
ALTER TABLE bookings DROP COLUMN total, DROP COLUMN terms_version;

CREATE FUNCTION refuse_order_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE check_violation USING MESSAGE = 'what was sold does not change', CONSTRAINT = 'order_is_final';
END $$;

CREATE TRIGGER order_is_final BEFORE UPDATE OR DELETE ON orders
FOR EACH ROW WHEN (OLD.paid_at IS NOT NULL) EXECUTE FUNCTION refuse_order_change();

-- A line goes only with its unpaid order, whose deletion reaches it from a trigger.
CREATE TRIGGER order_is_final BEFORE UPDATE OR DELETE ON order_lines
FOR EACH ROW WHEN (pg_trigger_depth() = 0) EXECUTE FUNCTION refuse_order_change();

CREATE FUNCTION check_order_adds_up() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF EXISTS (
    SELECT FROM orders o JOIN order_lines line ON line.order_id = o.id
    WHERE o.id IN (SELECT order_id FROM added)
    GROUP BY o.id
    HAVING o.paid_at IS NOT NULL OR (o.total, o.commission) <> (sum(quantity * unit_price), sum(line.commission))
  ) THEN
    RAISE check_violation USING MESSAGE = 'these are not the lines of the order', CONSTRAINT = 'order_adds_up';
  END IF;
  RETURN NULL;
END $$;

CREATE TRIGGER order_adds_up AFTER INSERT ON order_lines REFERENCING NEW TABLE AS added
FOR EACH STATEMENT EXECUTE FUNCTION check_order_adds_up();

CREATE FUNCTION check_order_keeps_its_sum() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF (NEW.total, NEW.commission) IS DISTINCT FROM (
    SELECT (sum(quantity * unit_price)::integer, sum(commission)::integer) FROM order_lines WHERE order_id = NEW.id
  ) THEN
    RAISE check_violation USING MESSAGE = 'the order is not the sum of its lines', CONSTRAINT = 'order_adds_up';
  END IF;
  RETURN NULL;
END $$;

CREATE TRIGGER order_adds_up AFTER UPDATE ON orders FOR EACH ROW EXECUTE FUNCTION check_order_keeps_its_sum();
