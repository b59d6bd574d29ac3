-- A downloaded DAC7 file. Each year's filed ones form one chain, in which a correction refers to what came before.
CREATE TABLE dac7_messages (
  id text PRIMARY KEY,
  year integer NOT NULL,
  sequence integer NOT NULL CHECK (sequence > 0),
  type text NOT NULL CHECK (type IN ('DPI401', 'DPI402', 'DPI403')),
  written_at timestamptz NOT NULL,
  sha256 text,
  filed_at timestamptz,
  CHECK (filed_at IS NULL OR sha256 IS NOT NULL)
);
CREATE UNIQUE INDEX dac7_filed_once ON dac7_messages (year, sequence) WHERE filed_at IS NOT NULL;

-- These have no reference to users, because an owner is reported also after her account is gone.
CREATE TABLE dac7_parts (
  message_id text NOT NULL REFERENCES dac7_messages ON DELETE CASCADE,
  position integer NOT NULL,
  owner_id text,
  doc_type text CHECK (doc_type IN ('OECD1', 'OECD2', 'OECD3')),
  xml text NOT NULL,
  PRIMARY KEY (message_id, position)
);
CREATE INDEX dac7_parts_by_owner ON dac7_parts (owner_id);

CREATE TABLE dac7_places (
  owner_id text NOT NULL,
  spot_id text NOT NULL,
  street text NOT NULL,
  postcode text NOT NULL,
  house_number text,
  land_register_number text,
  year integer NOT NULL,
  PRIMARY KEY (owner_id, spot_id, street, postcode)
);

CREATE TABLE dac7_statements (
  year integer NOT NULL,
  owner_id text NOT NULL,
  version integer NOT NULL,
  digest text NOT NULL,
  PRIMARY KEY (year, owner_id)
);

CREATE TABLE dac7_steps (
  year integer NOT NULL,
  step text NOT NULL,
  PRIMARY KEY (year, step)
);
