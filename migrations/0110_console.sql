-- No foreign keys: an entry outlives the account that made it and the thing that it names.
CREATE TABLE audit_log (
  id bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
  at timestamptz NOT NULL,
  user_id text,
  email text,
  via text NOT NULL CHECK (via IN ('console', 'assistant', 'command_line')),
  area text CHECK (area IN ('support', 'finance')),
  action text NOT NULL,
  subjects text[] NOT NULL,
  details jsonb NOT NULL,
  request_id uuid UNIQUE
);
CREATE INDEX audit_log_by_subject ON audit_log USING gin (subjects);
CREATE INDEX audit_log_by_email ON audit_log (email, id);

CREATE FUNCTION refuse_audit_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE check_violation USING MESSAGE = 'the audit log is append-only', CONSTRAINT = 'audit_append_only';
END $$;

CREATE TRIGGER audit_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_log
FOR EACH STATEMENT EXECUTE FUNCTION refuse_audit_change();

CREATE TABLE suspensions (
  spot_id text PRIMARY KEY REFERENCES spots ON DELETE CASCADE,
  earlier_status text NOT NULL CHECK (earlier_status IN ('draft', 'published', 'paused')),
  reason text NOT NULL,
  suspended_at timestamptz NOT NULL
);

CREATE INDEX bookings_by_plate ON bookings (translate(plate, '-. ', ''));
CREATE INDEX payments_by_charge ON payments (charge_id);
CREATE INDEX transfers_by_stripe_id ON transfers (stripe_transfer_id);
CREATE INDEX reviews_by_date ON reviews (created_at);
