CREATE TABLE staff_drafts (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  role text NOT NULL CHECK (role IN ('support', 'finance')),
  action text NOT NULL,
  subject text NOT NULL,
  -- Not jsonb, which refuses some strings that JSON allows.
  input json,
  fingerprint text UNIQUE,
  author_id text NOT NULL REFERENCES users ON DELETE CASCADE,
  assistant text,
  drafted_at timestamptz NOT NULL,
  verdict text CHECK (verdict IN ('approved', 'rejected')),
  decider_id text REFERENCES users ON DELETE SET NULL,
  decided_at timestamptz,
  CHECK ((verdict IS NULL) = (decided_at IS NULL))
);
CREATE INDEX ON staff_drafts (role, drafted_at);
