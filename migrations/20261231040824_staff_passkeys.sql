CREATE TABLE passkeys (
  id text PRIMARY KEY,
  user_id text NOT NULL REFERENCES users ON DELETE CASCADE,
  name text,
  host text NOT NULL,
  public_key text NOT NULL,
  counter bigint NOT NULL,
  transports text[] NOT NULL,
  created_at timestamptz NOT NULL,
  last_used_at timestamptz
);
CREATE INDEX ON passkeys (user_id);

CREATE TABLE passkey_challenges (
  session_id text PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
  challenge text NOT NULL,
  expires_at timestamptz NOT NULL
);

-- Removing a passkey locks every session that it opened.
CREATE TABLE passkey_steps (
  session_id text PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
  passkey_id text REFERENCES passkeys ON DELETE CASCADE,
  expires_at timestamptz NOT NULL
);
CREATE INDEX ON passkey_steps (passkey_id);
