ALTER TABLE bookings ADD COLUMN moved_at timestamptz;

-- A move is a sale or a credit, as the new stay costs more or less.
ALTER TABLE orders
  DROP CONSTRAINT orders_kind_check,
  DROP CONSTRAINT orders_total_check,
  ADD CONSTRAINT orders_kind_check CHECK (kind IN ('stay', 'extension', 'move', 'month', 'drop', 'credit')),
  ADD CONSTRAINT orders_total_check
    CHECK (CASE WHEN kind IN ('drop', 'credit') THEN total <= 0 ELSE total >= 0 OR kind = 'move' END);
