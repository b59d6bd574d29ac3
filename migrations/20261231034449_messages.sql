CREATE TABLE booking_messages (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  number bigint NOT NULL GENERATED ALWAYS AS IDENTITY,
  booking_id uuid NOT NULL REFERENCES bookings,
  author text NOT NULL CHECK (author IN ('guest', 'owner', 'staff')),
  phrase text,
  text text,
  key text,
  unread_by text[] NOT NULL,
  sent_at timestamptz NOT NULL,
  UNIQUE (booking_id, author, key)
);

-- Not in the photo store, all of which is public.
CREATE TABLE message_photos (
  message_id uuid PRIMARY KEY REFERENCES booking_messages ON DELETE CASCADE,
  webp bytea NOT NULL
);

-- Who booked before was promised that the owner gets her number only if she cannot park.
CREATE TABLE unshared_phones (booking_id uuid PRIMARY KEY REFERENCES bookings);
INSERT INTO unshared_phones SELECT id FROM bookings WHERE phone IS NOT NULL;

DROP INDEX one_open_case_per_booking;
CREATE UNIQUE INDEX one_open_case_per_kind
  ON support_cases (booking_id, (problem = 'cannot_leave'), (problem = 'overstay')) WHERE closed_at IS NULL;
