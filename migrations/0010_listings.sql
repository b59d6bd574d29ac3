CREATE TABLE users (
  id text PRIMARY KEY,
  email text NOT NULL UNIQUE,
  email_verified boolean NOT NULL DEFAULT false,
  name text NOT NULL DEFAULT '',
  image text,
  language text,
  created_at timestamptz NOT NULL DEFAULT now(),
  updated_at timestamptz NOT NULL DEFAULT now()
);

-- Apart from the owner's two keys, anyone may see every column of this table.
CREATE TABLE spots (
  id text PRIMARY KEY,
  owner_id text NOT NULL REFERENCES users,
  reference text NOT NULL,
  status text NOT NULL CHECK (status IN ('draft', 'published', 'paused', 'suspended')),
  name text NOT NULL,
  type text NOT NULL CHECK (type IN ('driveway', 'garage', 'carport', 'lot')),
  description text,
  street text NOT NULL,
  postcode text NOT NULL,
  city text NOT NULL,
  latitude double precision NOT NULL,
  longitude double precision NOT NULL,
  position point NOT NULL,
  spaces integer NOT NULL CHECK (spaces > 0),
  day_price integer NOT NULL CHECK (day_price > 0),
  hour_price integer CHECK (hour_price > 0),
  weekend_price integer CHECK (weekend_price > 0),
  week_price integer CHECK (week_price > 0),
  weekly_hours bit(672) NOT NULL,
  notice_minutes integer NOT NULL DEFAULT 0 CHECK (notice_minutes >= 0),
  max_height_cm integer,
  features text[] NOT NULL DEFAULT '{}',
  photo_keys text[] NOT NULL DEFAULT '{}',
  created_at timestamptz NOT NULL DEFAULT now(),
  updated_at timestamptz NOT NULL DEFAULT now(),
  UNIQUE (owner_id, reference)
);

-- What only the owner and a driver who has paid may see. Search never joins this table.
CREATE TABLE spot_secrets (
  spot_id text PRIMARY KEY REFERENCES spots ON DELETE CASCADE,
  house_number text,
  latitude double precision NOT NULL,
  longitude double precision NOT NULL,
  directions text,
  access_code text
);
