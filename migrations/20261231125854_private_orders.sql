ALTER TABLE bookings ADD COLUMN private_orders integer NOT NULL DEFAULT 0;
