CREATE TABLE deliveries (
  document_id uuid PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
  bundle uuid NOT NULL,
  queued_at timestamptz NOT NULL,
  peppol text CHECK (peppol IN ('waiting', 'sent', 'failed', 'off')),
  peppol_at timestamptz,
  sent_as text,
  sending_since timestamptz,
  problem text,
  said text,
  alert_key text,
  invited_at timestamptz,
  mail text NOT NULL CHECK (mail IN ('held', 'queued', 'sent', 'no_address')),
  mailed_at timestamptz
);
CREATE INDEX deliveries_by_bundle ON deliveries (bundle);
CREATE INDEX deliveries_by_alert ON deliveries (alert_key) WHERE alert_key IS NOT NULL;
CREATE INDEX deliveries_unsent ON deliveries (queued_at) WHERE peppol IN ('waiting', 'failed');
