-- A calendar that closes an owner's spots. Until she saves it, `preview` holds what it would close.
CREATE TABLE linked_calendars (
  id text PRIMARY KEY,
  owner_id text NOT NULL REFERENCES users ON DELETE CASCADE,
  address text NOT NULL,
  name text NOT NULL,
  spot_ids text[] NOT NULL,
  filter jsonb NOT NULL,
  preview jsonb,
  replaces text,
  checked_at timestamptz NOT NULL,
  synced_at timestamptz NOT NULL,
  problem text,
  failing_since timestamptz,
  failure_mailed_at timestamptz
);
CREATE INDEX linked_calendars_by_owner ON linked_calendars (owner_id);

CREATE TABLE holiday_spots (
  spot_id text PRIMARY KEY REFERENCES spots ON DELETE CASCADE
);

-- A closure without a source was made by hand.
ALTER TABLE occupancies
  ADD COLUMN source text CHECK (source IS NULL OR (kind = 'closure' AND source IN ('calendar', 'holidays'))),
  ADD COLUMN calendar_id text REFERENCES linked_calendars ON DELETE CASCADE,
  ADD CONSTRAINT occupancies_calendar_check
    CHECK ((calendar_id IS NOT NULL) = (source IS NOT DISTINCT FROM 'calendar'));
CREATE INDEX occupancies_by_calendar ON occupancies (calendar_id) WHERE calendar_id IS NOT NULL;

-- An event or holiday that met a booking, of which the owner was told.
CREATE TABLE told_clashes (
  booking_id uuid NOT NULL REFERENCES bookings ON DELETE CASCADE,
  event text NOT NULL,
  during tstzrange NOT NULL,
  PRIMARY KEY (booking_id, event)
);
