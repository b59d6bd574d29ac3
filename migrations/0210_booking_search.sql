-- What the driver searched for, so that a spot offered in place of this one meets the same needs.
ALTER TABLE bookings ADD COLUMN search jsonb NOT NULL DEFAULT '{}';
