-- What a booking's pass said when its listing moved to another address. It goes with the spot, like its other secrets.
CREATE TABLE kept_access (
  booking_id uuid PRIMARY KEY REFERENCES bookings ON DELETE CASCADE,
  spot_id text NOT NULL REFERENCES spots ON DELETE CASCADE,
  street text NOT NULL,
  house_number text,
  postcode text NOT NULL,
  city text NOT NULL,
  latitude double precision NOT NULL,
  longitude double precision NOT NULL,
  directions text,
  access_code text
);
CREATE INDEX ON kept_access (spot_id);

-- Finds the place that a pin was left on. An expression, so that the search by name never prefers it to its own index.
CREATE INDEX places_by_latitude ON places (round(latitude * 100000));
