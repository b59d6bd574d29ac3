-- The database after every migration, for reading. `npm run schema` writes it; the migrations say why.
-- The job queue keeps its own tables in the schema graphile_worker.

CREATE EXTENSION pg_trgm;

CREATE TABLE address_claims (
  spot_id text NOT NULL,
  address_key text NOT NULL,
  owner_id text NOT NULL,
  CONSTRAINT address_claims_pkey PRIMARY KEY (spot_id, address_key),
  CONSTRAINT address_claims_spot_id_fkey FOREIGN KEY (spot_id) REFERENCES spots(id) ON DELETE CASCADE
);
CREATE INDEX address_claims_by_key ON address_claims (address_key, owner_id);

CREATE TABLE addresses_to_compare (
  "position" bigint NOT NULL GENERATED ALWAYS AS IDENTITY,
  spot_id text NOT NULL,
  CONSTRAINT addresses_to_compare_pkey PRIMARY KEY ("position"),
  CONSTRAINT addresses_to_compare_spot_id_fkey FOREIGN KEY (spot_id) REFERENCES spots(id) ON DELETE CASCADE
);
CREATE INDEX addresses_to_compare_by_spot ON addresses_to_compare (spot_id);

CREATE TABLE audit_log (
  id bigint NOT NULL GENERATED ALWAYS AS IDENTITY,
  at timestamptz NOT NULL,
  user_id text,
  email text,
  via text NOT NULL,
  area text,
  action text NOT NULL,
  subjects text[] NOT NULL,
  details jsonb NOT NULL,
  request_id uuid,
  assistant text,
  CONSTRAINT audit_log_pkey PRIMARY KEY (id),
  CONSTRAINT audit_log_request_id_key UNIQUE (request_id),
  CONSTRAINT audit_log_area_check CHECK (area = ANY (ARRAY['support', 'finance'])),
  CONSTRAINT audit_log_via_check CHECK (via = ANY (ARRAY['console', 'assistant', 'command_line']))
);
CREATE INDEX audit_log_by_email ON audit_log (email, id);
CREATE INDEX audit_log_by_subject ON audit_log USING gin (subjects);
CREATE TRIGGER audit_append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON audit_log FOR EACH STATEMENT EXECUTE FUNCTION refuse_audit_change();

CREATE TABLE booking_events (
  id bigint NOT NULL GENERATED ALWAYS AS IDENTITY,
  booking_id uuid NOT NULL,
  kind text NOT NULL,
  key text,
  details jsonb NOT NULL,
  at timestamptz NOT NULL,
  CONSTRAINT booking_events_pkey PRIMARY KEY (id),
  CONSTRAINT booking_events_booking_id_kind_key_key UNIQUE (booking_id, kind, key),
  CONSTRAINT booking_events_booking_id_fkey FOREIGN KEY (booking_id) REFERENCES bookings(id)
);
CREATE INDEX events_by_earlier_plate ON booking_events (bare_plate(details ->> 'from')) WHERE kind = 'plate_changed';

CREATE TABLE booking_messages (
  id uuid NOT NULL DEFAULT gen_random_uuid(),
  number bigint NOT NULL GENERATED ALWAYS AS IDENTITY,
  booking_id uuid NOT NULL,
  author text NOT NULL,
  phrase text,
  text text,
  key text,
  unread_by text[] NOT NULL,
  sent_at timestamptz NOT NULL,
  CONSTRAINT booking_messages_pkey PRIMARY KEY (id),
  CONSTRAINT booking_messages_booking_id_author_key_key UNIQUE (booking_id, author, key),
  CONSTRAINT booking_messages_booking_id_fkey FOREIGN KEY (booking_id) REFERENCES bookings(id),
  CONSTRAINT booking_messages_author_check CHECK (author = ANY (ARRAY['guest', 'owner', 'staff']))
);

CREATE TABLE bookings (
  id uuid NOT NULL,
  reference text NOT NULL,
  token text NOT NULL,
  pass text NOT NULL,
  status text NOT NULL,
  spot_id text NOT NULL,
  owner_id text NOT NULL,
  place jsonb NOT NULL,
  stay jsonb NOT NULL,
  starts_at timestamptz NOT NULL,
  ends_at timestamptz NOT NULL,
  rates jsonb NOT NULL,
  commission_percent double precision NOT NULL,
  email text NOT NULL,
  phone text,
  plate text NOT NULL,
  language text NOT NULL,
  browser_key text,
  address_key text,
  created_at timestamptz NOT NULL,
  confirmed_at timestamptz,
  code_shown_at timestamptz,
  cancelled_at timestamptz,
  cancelled_by text,
  search jsonb NOT NULL DEFAULT '{}'::jsonb,
  last_day date,
  moved_at timestamptz,
  terms_version text NOT NULL DEFAULT '1',
  overstay_until timestamptz,
  was_displaced boolean NOT NULL DEFAULT false,
  company jsonb,
  lasts_until timestamptz GENERATED ALWAYS AS (
CASE
    WHEN stay ? 'monthly' THEN GREATEST(ends_at, (COALESCE(last_day + 1, '9999-01-01'::date)::timestamp without time zone AT TIME ZONE 'Europe/Brussels'))
    ELSE ends_at
END) STORED,
  is_recurring boolean GENERATED ALWAYS AS (stay ? 'weekdays' OR stay ? 'monthly') STORED,
  private_orders integer NOT NULL DEFAULT 0,
  CONSTRAINT bookings_pkey PRIMARY KEY (id),
  CONSTRAINT bookings_pass_key UNIQUE (pass),
  CONSTRAINT bookings_reference_key UNIQUE (reference),
  CONSTRAINT bookings_token_key UNIQUE (token),
  CONSTRAINT bookings_cancelled_by_check CHECK (cancelled_by = ANY (ARRAY['guest', 'owner', 'staff'])),
  CONSTRAINT bookings_check CHECK (ends_at > starts_at),
  CONSTRAINT bookings_status_check CHECK (status = ANY (ARRAY['held', 'confirmed', 'expired', 'cancelled']))
);
CREATE INDEX bookings_by_email ON bookings (email);
CREATE INDEX bookings_by_end ON bookings (ends_at) WHERE status = 'confirmed';
CREATE INDEX bookings_by_owner ON bookings (owner_id, ends_at);
CREATE INDEX bookings_by_plate ON bookings (bare_plate(plate));
CREATE INDEX bookings_by_spot ON bookings (spot_id, ends_at);
CREATE INDEX cancelled_bookings ON bookings (owner_id, ends_at) WHERE status = 'cancelled';
CREATE INDEX holds_by_address ON bookings (address_key) WHERE status = 'held';
CREATE INDEX holds_by_browser ON bookings (browser_key) WHERE status = 'held';
CREATE INDEX overstaying_bookings ON bookings (owner_id) WHERE overstay_until IS NOT NULL;
CREATE INDEX paid_bookings_by_end ON bookings (owner_id, ends_at DESC, reference) WHERE confirmed_at IS NOT NULL;
CREATE INDEX paid_bookings_by_start ON bookings (owner_id, starts_at) INCLUDE (id, spot_id, status, lasts_until) WHERE confirmed_at IS NOT NULL;
CREATE INDEX recurring_bookings ON bookings (owner_id, lasts_until) WHERE is_recurring;
CREATE INDEX standing_bookings ON bookings (owner_id, lasts_until, starts_at) INCLUDE (id, spot_id, status, is_recurring) WHERE status = ANY (ARRAY['held', 'confirmed']);
CREATE TRIGGER note_unsummed AFTER UPDATE OF spot_id, place, stay, ends_at, last_day, confirmed_at, cancelled_at ON bookings FOR EACH ROW EXECUTE FUNCTION note_unsummed_booking();
CREATE TRIGGER status_by_transition BEFORE UPDATE OF status ON bookings FOR EACH ROW WHEN (new.status <> old.status) EXECUTE FUNCTION guard_booking_status();

CREATE TABLE calendar_feeds (
  owner_id text NOT NULL,
  secret text NOT NULL,
  language text NOT NULL,
  CONSTRAINT calendar_feeds_pkey PRIMARY KEY (owner_id),
  CONSTRAINT calendar_feeds_secret_key UNIQUE (secret),
  CONSTRAINT calendar_feeds_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES users(id) ON DELETE CASCADE
);

CREATE TABLE closed_periods (
  last_day date NOT NULL,
  closed_at timestamptz NOT NULL,
  CONSTRAINT closed_periods_pkey PRIMARY KEY (last_day)
);
CREATE TRIGGER ledger_append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON closed_periods FOR EACH STATEMENT EXECUTE FUNCTION refuse_ledger_change();

CREATE TABLE dac7_messages (
  id text NOT NULL,
  year integer NOT NULL,
  sequence integer NOT NULL,
  type text NOT NULL,
  written_at timestamptz NOT NULL,
  sha256 text,
  filed_at timestamptz,
  CONSTRAINT dac7_messages_pkey PRIMARY KEY (id),
  CONSTRAINT dac7_messages_check CHECK (filed_at IS NULL OR sha256 IS NOT NULL),
  CONSTRAINT dac7_messages_sequence_check CHECK (sequence > 0),
  CONSTRAINT dac7_messages_type_check CHECK (type = ANY (ARRAY['DPI401', 'DPI402', 'DPI403']))
);
CREATE UNIQUE INDEX dac7_filed_once ON dac7_messages (year, sequence) WHERE filed_at IS NOT NULL;

CREATE TABLE dac7_parts (
  message_id text NOT NULL,
  "position" integer NOT NULL,
  owner_id text,
  doc_type text,
  xml text NOT NULL,
  CONSTRAINT dac7_parts_pkey PRIMARY KEY (message_id, "position"),
  CONSTRAINT dac7_parts_message_id_fkey FOREIGN KEY (message_id) REFERENCES dac7_messages(id) ON DELETE CASCADE,
  CONSTRAINT dac7_parts_doc_type_check CHECK (doc_type = ANY (ARRAY['OECD1', 'OECD2', 'OECD3']))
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
  CONSTRAINT dac7_places_pkey PRIMARY KEY (owner_id, spot_id, street, postcode)
);

CREATE TABLE dac7_statements (
  year integer NOT NULL,
  owner_id text NOT NULL,
  version integer NOT NULL,
  digest text NOT NULL,
  CONSTRAINT dac7_statements_pkey PRIMARY KEY (year, owner_id)
);

CREATE TABLE dac7_steps (
  year integer NOT NULL,
  step text NOT NULL,
  CONSTRAINT dac7_steps_pkey PRIMARY KEY (year, step)
);

CREATE TABLE deliveries (
  document_id uuid NOT NULL,
  bundle uuid NOT NULL,
  queued_at timestamptz NOT NULL,
  peppol text,
  peppol_at timestamptz,
  sent_as text,
  sending_since timestamptz,
  problem text,
  said text,
  alert_key text,
  invited_at timestamptz,
  mail text NOT NULL,
  mailed_at timestamptz,
  CONSTRAINT deliveries_pkey PRIMARY KEY (document_id),
  CONSTRAINT deliveries_document_id_fkey FOREIGN KEY (document_id) REFERENCES documents(id) ON DELETE CASCADE,
  CONSTRAINT deliveries_mail_check CHECK (mail = ANY (ARRAY['held', 'queued', 'sent', 'no_address'])),
  CONSTRAINT deliveries_peppol_check CHECK (peppol = ANY (ARRAY['waiting', 'sent', 'failed', 'off']))
);
CREATE INDEX deliveries_by_alert ON deliveries (alert_key) WHERE alert_key IS NOT NULL;
CREATE INDEX deliveries_by_bundle ON deliveries (bundle);
CREATE INDEX deliveries_unsent ON deliveries (queued_at) WHERE peppol = ANY (ARRAY['waiting', 'failed']);

CREATE TABLE displacements (
  booking_id uuid NOT NULL,
  day date NOT NULL,
  spot_id text NOT NULL,
  ends_at timestamptz NOT NULL,
  warned_at timestamptz NOT NULL,
  cleared_at timestamptz,
  is_unconfirmed boolean NOT NULL DEFAULT false,
  given_up_at timestamptz,
  CONSTRAINT displacements_pkey PRIMARY KEY (booking_id, day),
  CONSTRAINT displacements_booking_id_fkey FOREIGN KEY (booking_id) REFERENCES bookings(id)
);
CREATE INDEX standing_displacements ON displacements (spot_id) WHERE cleared_at IS NULL;

CREATE TABLE disputes (
  id text NOT NULL,
  booking_id uuid NOT NULL,
  payment_id uuid NOT NULL,
  amount integer NOT NULL,
  reason text NOT NULL,
  status text NOT NULL,
  opened_at timestamptz NOT NULL,
  closed_at timestamptz,
  taken integer NOT NULL DEFAULT 0,
  loss jsonb NOT NULL DEFAULT '{}'::jsonb,
  revision integer NOT NULL DEFAULT 1,
  CONSTRAINT disputes_pkey PRIMARY KEY (id),
  CONSTRAINT disputes_booking_id_fkey FOREIGN KEY (booking_id) REFERENCES bookings(id),
  CONSTRAINT disputes_payment_id_fkey FOREIGN KEY (payment_id) REFERENCES payments(id),
  CONSTRAINT disputes_status_check CHECK (status = ANY (ARRAY['open', 'won', 'lost']))
);
CREATE INDEX disputes_by_booking ON disputes (booking_id);

CREATE TABLE documents (
  id uuid NOT NULL DEFAULT gen_random_uuid(),
  issuer text NOT NULL,
  year integer NOT NULL,
  sequence integer NOT NULL,
  number text NOT NULL,
  kind text NOT NULL,
  owner_id text NOT NULL,
  booking_id uuid,
  payment_id uuid,
  entry_id bigint,
  month date,
  "position" bigint NOT NULL GENERATED ALWAYS AS IDENTITY,
  issued_on date NOT NULL,
  total integer NOT NULL,
  vat integer NOT NULL,
  content jsonb NOT NULL,
  CONSTRAINT documents_pkey PRIMARY KEY (id),
  CONSTRAINT documents_entry_id_key UNIQUE (entry_id),
  CONSTRAINT documents_issuer_year_sequence_key UNIQUE (issuer, year, sequence),
  CONSTRAINT documents_owner_id_month_key UNIQUE (owner_id, month),
  CONSTRAINT documents_position_key UNIQUE ("position"),
  CONSTRAINT documents_booking_id_fkey FOREIGN KEY (booking_id) REFERENCES bookings(id),
  CONSTRAINT documents_entry_id_fkey FOREIGN KEY (entry_id) REFERENCES ledger_entries(id),
  CONSTRAINT documents_payment_id_fkey FOREIGN KEY (payment_id) REFERENCES payments(id),
  CONSTRAINT documents_check CHECK (vat >= 0 AND vat <= total),
  CONSTRAINT documents_check1 CHECK ((booking_id IS NULL) = (payment_id IS NULL) AND (booking_id IS NULL) <> (month IS NULL)),
  CONSTRAINT documents_kind_check CHECK (kind = ANY (ARRAY['invoice', 'credit_note'])),
  CONSTRAINT documents_sequence_check CHECK (sequence > 0),
  CONSTRAINT documents_total_check CHECK (total > 0)
);
CREATE INDEX documents_by_booking ON documents (booking_id) WHERE booking_id IS NOT NULL;
CREATE INDEX documents_by_day ON documents (issued_on, "position");
CREATE INDEX documents_by_owner ON documents (owner_id, "position");
CREATE TRIGGER document_is_final BEFORE UPDATE OR TRUNCATE ON documents FOR EACH STATEMENT EXECUTE FUNCTION refuse_document_change();
CREATE TRIGGER document_is_kept BEFORE DELETE ON documents FOR EACH ROW WHEN ((old.year + 10)::numeric >= EXTRACT(year FROM (now() AT TIME ZONE 'Europe/Brussels'))) EXECUTE FUNCTION refuse_document_change();
CREATE TRIGGER share_books BEFORE INSERT ON documents FOR EACH STATEMENT EXECUTE FUNCTION share_books();

CREATE TABLE earning_sums (
  booking_id uuid,
  owner_id text NOT NULL,
  period date NOT NULL,
  counts_at timestamptz NOT NULL,
  parts integer NOT NULL,
  booked_in integer NOT NULL,
  is_of_stay boolean NOT NULL,
  received bigint NOT NULL,
  charged bigint NOT NULL,
  commission bigint NOT NULL,
  share bigint NOT NULL,
  paid_out bigint NOT NULL
);
CREATE INDEX earning_parts_by_booking ON earning_sums (booking_id) WHERE booking_id IS NOT NULL;
CREATE INDEX earning_parts_by_time ON earning_sums (counts_at, owner_id) WHERE booking_id IS NOT NULL;
CREATE INDEX earning_sums_by_owner ON earning_sums (owner_id, period) WHERE booking_id IS NULL;

CREATE TABLE holiday_spots (
  spot_id text NOT NULL,
  CONSTRAINT holiday_spots_pkey PRIMARY KEY (spot_id),
  CONSTRAINT holiday_spots_spot_id_fkey FOREIGN KEY (spot_id) REFERENCES spots(id) ON DELETE CASCADE
);

CREATE TABLE installation (
  singleton boolean NOT NULL DEFAULT true,
  mode text NOT NULL,
  CONSTRAINT installation_pkey PRIMARY KEY (singleton),
  CONSTRAINT installation_mode_check CHECK (mode = ANY (ARRAY['demo', 'production'])),
  CONSTRAINT installation_singleton_check CHECK (singleton)
);

CREATE TABLE invoiced_months (
  month date NOT NULL,
  CONSTRAINT invoiced_months_pkey PRIMARY KEY (month)
);

CREATE TABLE kept_access (
  booking_id uuid NOT NULL,
  spot_id text NOT NULL,
  street text NOT NULL,
  house_number text,
  postcode text NOT NULL,
  city text NOT NULL,
  latitude double precision NOT NULL,
  longitude double precision NOT NULL,
  directions text,
  access_code text,
  CONSTRAINT kept_access_pkey PRIMARY KEY (booking_id),
  CONSTRAINT kept_access_booking_id_fkey FOREIGN KEY (booking_id) REFERENCES bookings(id) ON DELETE CASCADE,
  CONSTRAINT kept_access_spot_id_fkey FOREIGN KEY (spot_id) REFERENCES spots(id) ON DELETE CASCADE
);
CREATE INDEX kept_access_spot_id_idx ON kept_access (spot_id);

CREATE TABLE ledger_entries (
  id bigint NOT NULL GENERATED ALWAYS AS IDENTITY,
  key text NOT NULL,
  kind text NOT NULL,
  at timestamptz NOT NULL,
  payment_id uuid,
  CONSTRAINT ledger_entries_pkey PRIMARY KEY (id),
  CONSTRAINT ledger_entries_key_key UNIQUE (key),
  CONSTRAINT ledger_entries_payment_id_fkey FOREIGN KEY (payment_id) REFERENCES payments(id)
);
CREATE INDEX ledger_entries_by_payment ON ledger_entries (payment_id) WHERE payment_id IS NOT NULL;
CREATE INDEX ledger_entries_by_time ON ledger_entries (at);
CREATE TRIGGER ledger_append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON ledger_entries FOR EACH STATEMENT EXECUTE FUNCTION refuse_ledger_change();
CREATE TRIGGER period_is_closed AFTER INSERT ON ledger_entries FOR EACH ROW EXECUTE FUNCTION refuse_closed_period();
CREATE TRIGGER share_books BEFORE INSERT ON ledger_entries FOR EACH STATEMENT EXECUTE FUNCTION share_books();

CREATE TABLE ledger_lines (
  id bigint NOT NULL GENERATED ALWAYS AS IDENTITY,
  entry_id bigint NOT NULL,
  account text NOT NULL,
  amount integer NOT NULL,
  booking_id uuid,
  owner_id text,
  month date,
  CONSTRAINT ledger_lines_pkey PRIMARY KEY (id),
  CONSTRAINT ledger_lines_booking_id_fkey FOREIGN KEY (booking_id) REFERENCES bookings(id),
  CONSTRAINT ledger_lines_entry_id_fkey FOREIGN KEY (entry_id) REFERENCES ledger_entries(id),
  CONSTRAINT ledger_lines_account_check CHECK (account = ANY (ARRAY['stripe', 'owed_to_owners', 'owed_to_guests', 'commission', 'goodwill', 'disputed', 'vat_in_commission', 'vat_due', 'stripe_fees', 'bank', 'unexplained', 'under_way'])),
  CONSTRAINT ledger_lines_amount_check CHECK (amount <> 0),
  CONSTRAINT ledger_lines_check CHECK (account <> 'owed_to_owners' OR owner_id IS NOT NULL)
);
CREATE INDEX ledger_lines_by_booking ON ledger_lines (booking_id);
CREATE INDEX ledger_lines_by_entry ON ledger_lines (entry_id);
CREATE INDEX ledger_lines_by_owner ON ledger_lines (owner_id, account);
CREATE TRIGGER ledger_append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON ledger_lines FOR EACH STATEMENT EXECUTE FUNCTION refuse_ledger_change();
CREATE CONSTRAINT TRIGGER ledger_balances AFTER INSERT ON ledger_lines DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION check_entry_balances();
CREATE TRIGGER note_unsummed AFTER INSERT ON ledger_lines REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION note_unsummed_lines();

CREATE TABLE ledger_sums (
  owner_id text,
  period date NOT NULL,
  kind text NOT NULL,
  account text NOT NULL,
  is_taxed boolean NOT NULL,
  amount bigint NOT NULL
);
CREATE INDEX ledger_sums_by_owner ON ledger_sums (owner_id);
CREATE UNIQUE INDEX ledger_sums_once ON ledger_sums (COALESCE(owner_id, ''), period, kind, account, is_taxed);

CREATE TABLE linked_calendars (
  id text NOT NULL,
  owner_id text NOT NULL,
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
  failure_mailed_at timestamptz,
  CONSTRAINT linked_calendars_pkey PRIMARY KEY (id),
  CONSTRAINT linked_calendars_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES users(id) ON DELETE CASCADE
);
CREATE INDEX linked_calendars_by_owner ON linked_calendars (owner_id);

CREATE TABLE listing_checks (
  spot_id text NOT NULL,
  kind text NOT NULL,
  opened_at timestamptz NOT NULL,
  is_announced boolean NOT NULL DEFAULT false,
  CONSTRAINT listing_checks_pkey PRIMARY KEY (spot_id, kind),
  CONSTRAINT listing_checks_spot_id_fkey FOREIGN KEY (spot_id) REFERENCES spots(id) ON DELETE CASCADE,
  CONSTRAINT listing_checks_kind_check CHECK (kind = ANY (ARRAY['first_listing', 'shared_address']))
);

CREATE TABLE listing_drafts (
  id text NOT NULL,
  owner_id text NOT NULL,
  answers jsonb NOT NULL,
  photo_keys text[] NOT NULL DEFAULT '{}'::text[],
  created_at timestamptz NOT NULL,
  source_url text,
  unfinished jsonb NOT NULL DEFAULT '{}'::jsonb,
  CONSTRAINT listing_drafts_pkey PRIMARY KEY (id),
  CONSTRAINT listing_drafts_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES users(id) ON DELETE CASCADE
);
CREATE INDEX listing_drafts_owner_id_idx ON listing_drafts (owner_id);

CREATE TABLE listing_reports (
  id uuid NOT NULL DEFAULT gen_random_uuid(),
  spot_id text,
  postcode text NOT NULL,
  reason text NOT NULL,
  message text NOT NULL,
  email text NOT NULL,
  language text NOT NULL,
  opened_at timestamptz NOT NULL,
  is_announced boolean NOT NULL DEFAULT false,
  closed_at timestamptz,
  outcome text,
  CONSTRAINT listing_reports_pkey PRIMARY KEY (id),
  CONSTRAINT listing_reports_spot_id_fkey FOREIGN KEY (spot_id) REFERENCES spots(id) ON DELETE SET NULL,
  CONSTRAINT listing_reports_check CHECK ((closed_at IS NULL) = (outcome IS NULL)),
  CONSTRAINT listing_reports_outcome_check CHECK (outcome = ANY (ARRAY['looks_right', 'suspended', 'removed']))
);
CREATE INDEX listing_reports_by_email ON listing_reports (email);
CREATE INDEX listing_reports_by_spot ON listing_reports (spot_id);

CREATE TABLE listing_uploads (
  owner_id text NOT NULL,
  id text NOT NULL,
  file_name text NOT NULL,
  file bytea,
  report json NOT NULL,
  created_at timestamptz NOT NULL,
  CONSTRAINT listing_uploads_pkey PRIMARY KEY (owner_id),
  CONSTRAINT listing_uploads_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES users(id) ON DELETE CASCADE
);

CREATE TABLE losing_payments (
  booking_id uuid NOT NULL,
  owner_id text NOT NULL,
  payment_id uuid NOT NULL,
  reference text NOT NULL,
  at timestamptz NOT NULL,
  paid integer NOT NULL,
  commission integer NOT NULL,
  vat integer NOT NULL,
  goodwill integer NOT NULL,
  fees integer NOT NULL,
  margin integer NOT NULL
);
CREATE INDEX losing_payments_by_booking ON losing_payments (booking_id);

CREATE TABLE lot_days (
  spot_id text NOT NULL,
  starts_at timestamptz NOT NULL,
  ends_at timestamptz NOT NULL,
  all_day integer NOT NULL,
  peak integer NOT NULL,
  moments timestamptz[] NOT NULL,
  levels integer[] NOT NULL,
  CONSTRAINT lot_days_pkey PRIMARY KEY (spot_id, starts_at),
  CONSTRAINT lot_days_spot_id_fkey FOREIGN KEY (spot_id) REFERENCES spots(id) ON DELETE CASCADE
);

CREATE TABLE mcp_calls (
  id bigint NOT NULL GENERATED ALWAYS AS IDENTITY,
  at timestamptz NOT NULL,
  tool text NOT NULL,
  arguments jsonb NOT NULL,
  understood jsonb NOT NULL,
  result_count integer,
  error_code text,
  duration_ms real NOT NULL,
  client text,
  protocol text,
  CONSTRAINT mcp_calls_pkey PRIMARY KEY (id)
);
CREATE INDEX mcp_calls_at_idx ON mcp_calls (at);

CREATE TABLE message_photos (
  message_id uuid NOT NULL,
  webp bytea NOT NULL,
  CONSTRAINT message_photos_pkey PRIMARY KEY (message_id),
  CONSTRAINT message_photos_message_id_fkey FOREIGN KEY (message_id) REFERENCES booking_messages(id) ON DELETE CASCADE
);

CREATE TABLE oauth_access_tokens (
  id text NOT NULL,
  token text NOT NULL,
  client_id text NOT NULL,
  user_id text NOT NULL,
  session_id text,
  reference_id text,
  authorization_code_id text,
  resources text[],
  requested_user_info_claims text[],
  scopes text[] NOT NULL,
  confirmation jsonb,
  created_at timestamptz NOT NULL,
  expires_at timestamptz NOT NULL,
  revoked timestamptz,
  refresh_id text,
  CONSTRAINT oauth_access_tokens_pkey PRIMARY KEY (id),
  CONSTRAINT oauth_access_tokens_token_key UNIQUE (token),
  CONSTRAINT oauth_access_tokens_client_id_fkey FOREIGN KEY (client_id) REFERENCES oauth_clients(client_id) ON DELETE CASCADE,
  CONSTRAINT oauth_access_tokens_refresh_id_fkey FOREIGN KEY (refresh_id) REFERENCES oauth_refresh_tokens(id) ON DELETE CASCADE,
  CONSTRAINT oauth_access_tokens_session_id_fkey FOREIGN KEY (session_id) REFERENCES sessions(id) ON DELETE SET NULL,
  CONSTRAINT oauth_access_tokens_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id) ON DELETE CASCADE
);
CREATE INDEX oauth_access_tokens_refresh_id_idx ON oauth_access_tokens (refresh_id);
CREATE INDEX oauth_access_tokens_session_id_idx ON oauth_access_tokens (session_id);
CREATE INDEX oauth_access_tokens_user_id_client_id_idx ON oauth_access_tokens (user_id, client_id);

CREATE TABLE oauth_client_assertions (
  id text NOT NULL,
  expires_at timestamptz NOT NULL,
  CONSTRAINT oauth_client_assertions_pkey PRIMARY KEY (id)
);

CREATE TABLE oauth_client_resources (
  id text NOT NULL,
  client_id text NOT NULL,
  resource_id text NOT NULL,
  metadata jsonb,
  created_at timestamptz,
  CONSTRAINT oauth_client_resources_pkey PRIMARY KEY (id),
  CONSTRAINT oauth_client_resources_client_id_resource_id_key UNIQUE (client_id, resource_id),
  CONSTRAINT oauth_client_resources_client_id_fkey FOREIGN KEY (client_id) REFERENCES oauth_clients(client_id) ON DELETE CASCADE,
  CONSTRAINT oauth_client_resources_resource_id_fkey FOREIGN KEY (resource_id) REFERENCES oauth_resources(identifier) ON DELETE CASCADE
);

CREATE TABLE oauth_clients (
  id text NOT NULL,
  client_id text NOT NULL,
  client_secret text,
  client_discovery_id text,
  disabled boolean,
  skip_consent boolean,
  enable_end_session boolean,
  subject_type text,
  scopes text[],
  client_credentials_scopes text[],
  user_id text,
  name text,
  uri text,
  icon text,
  contacts text[],
  tos text,
  policy text,
  software_id text,
  software_version text,
  software_statement text,
  redirect_uris text[] NOT NULL,
  post_logout_redirect_uris text[],
  backchannel_logout_uri text,
  backchannel_logout_session_required boolean,
  token_endpoint_auth_method text,
  application_type text,
  jwks text,
  jwks_uri text,
  grant_types text[],
  response_types text[],
  require_pkce boolean,
  dpop_bound_access_tokens boolean,
  reference_id text,
  metadata jsonb,
  created_at timestamptz NOT NULL DEFAULT now(),
  updated_at timestamptz NOT NULL DEFAULT now(),
  CONSTRAINT oauth_clients_pkey PRIMARY KEY (id),
  CONSTRAINT oauth_clients_client_id_key UNIQUE (client_id),
  CONSTRAINT oauth_clients_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id) ON DELETE CASCADE
);

CREATE TABLE oauth_consents (
  id text NOT NULL,
  client_id text NOT NULL,
  user_id text NOT NULL,
  reference_id text,
  resources text[],
  requested_user_info_claims text[],
  scopes text[] NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now(),
  updated_at timestamptz NOT NULL DEFAULT now(),
  CONSTRAINT oauth_consents_pkey PRIMARY KEY (id),
  CONSTRAINT oauth_consents_client_id_fkey FOREIGN KEY (client_id) REFERENCES oauth_clients(client_id) ON DELETE CASCADE,
  CONSTRAINT oauth_consents_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id) ON DELETE CASCADE
);
CREATE INDEX oauth_consents_client_id_user_id_idx ON oauth_consents (client_id, user_id);

CREATE TABLE oauth_refresh_tokens (
  id text NOT NULL,
  token text NOT NULL,
  client_id text NOT NULL,
  user_id text NOT NULL,
  session_id text,
  reference_id text,
  authorization_code_id text,
  resources text[],
  requested_user_info_claims text[],
  scopes text[] NOT NULL,
  confirmation jsonb,
  created_at timestamptz NOT NULL,
  expires_at timestamptz NOT NULL,
  revoked timestamptz,
  rotated_at timestamptz,
  rotation_replay_response text,
  rotation_replay_expires_at timestamptz,
  auth_time timestamptz,
  CONSTRAINT oauth_refresh_tokens_pkey PRIMARY KEY (id),
  CONSTRAINT oauth_refresh_tokens_token_key UNIQUE (token),
  CONSTRAINT oauth_refresh_tokens_client_id_fkey FOREIGN KEY (client_id) REFERENCES oauth_clients(client_id) ON DELETE CASCADE,
  CONSTRAINT oauth_refresh_tokens_session_id_fkey FOREIGN KEY (session_id) REFERENCES sessions(id) ON DELETE SET NULL,
  CONSTRAINT oauth_refresh_tokens_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id) ON DELETE CASCADE
);
CREATE INDEX oauth_refresh_tokens_session_id_idx ON oauth_refresh_tokens (session_id);
CREATE INDEX oauth_refresh_tokens_user_id_client_id_idx ON oauth_refresh_tokens (user_id, client_id);

CREATE TABLE oauth_resources (
  id text NOT NULL,
  identifier text NOT NULL,
  name text NOT NULL,
  access_token_ttl integer,
  refresh_token_ttl integer,
  signing_algorithm text,
  signing_key_id text,
  allowed_scopes text[],
  custom_claims jsonb,
  dpop_bound_access_tokens_required boolean,
  disabled boolean,
  policy_version integer,
  metadata jsonb,
  created_at timestamptz NOT NULL DEFAULT now(),
  updated_at timestamptz NOT NULL DEFAULT now(),
  CONSTRAINT oauth_resources_pkey PRIMARY KEY (id),
  CONSTRAINT oauth_resources_identifier_key UNIQUE (identifier)
);

CREATE TABLE occupancies (
  id uuid NOT NULL DEFAULT gen_random_uuid(),
  spot_id text NOT NULL,
  kind text NOT NULL,
  during tstzrange NOT NULL,
  booking_id uuid,
  source text,
  calendar_id text,
  overstay_id uuid,
  CONSTRAINT occupancies_pkey PRIMARY KEY (id),
  CONSTRAINT occupancies_booking_id_fkey FOREIGN KEY (booking_id) REFERENCES bookings(id),
  CONSTRAINT occupancies_calendar_id_fkey FOREIGN KEY (calendar_id) REFERENCES linked_calendars(id) ON DELETE CASCADE,
  CONSTRAINT occupancies_overstay_id_fkey FOREIGN KEY (overstay_id) REFERENCES overstays(id),
  CONSTRAINT occupancies_spot_id_fkey FOREIGN KEY (spot_id) REFERENCES spots(id) ON DELETE CASCADE,
  CONSTRAINT occupancies_calendar_check CHECK ((calendar_id IS NOT NULL) = (NOT source IS DISTINCT FROM 'calendar')),
  CONSTRAINT occupancies_check CHECK (booking_id IS NULL OR kind = 'booking'),
  CONSTRAINT occupancies_check1 CHECK (source IS NULL OR kind = 'closure' AND (source = ANY (ARRAY['calendar', 'holidays']))),
  CONSTRAINT occupancies_during_check CHECK (NOT isempty(during)),
  CONSTRAINT occupancies_finite_check CHECK (kind = 'closure' OR (isfinite(lower(during)) AND isfinite(upper(during))) IS TRUE),
  CONSTRAINT occupancies_kind_check CHECK (kind = ANY (ARRAY['booking', 'closure']))
);
CREATE INDEX closures_by_spot ON occupancies (spot_id) WHERE kind = 'closure';
CREATE INDEX occupancies_by_booking ON occupancies (booking_id) WHERE booking_id IS NOT NULL;
CREATE INDEX occupancies_by_calendar ON occupancies (calendar_id) WHERE calendar_id IS NOT NULL;
CREATE INDEX occupancies_by_spot ON occupancies (spot_id);
CREATE UNIQUE INDEX one_space_per_overstay ON occupancies (overstay_id) WHERE overstay_id IS NOT NULL;
CREATE TRIGGER count_added AFTER INSERT ON occupancies REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION count_occupancy('1');
CREATE TRIGGER count_changed_from AFTER UPDATE ON occupancies REFERENCING OLD TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION count_occupancy('-1');
CREATE TRIGGER count_changed_to AFTER UPDATE ON occupancies REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION count_occupancy('1');
CREATE TRIGGER count_removed AFTER DELETE ON occupancies REFERENCING OLD TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION count_occupancy('-1');
CREATE TRIGGER guard_occupancy AFTER INSERT ON occupancies REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION guard_occupancy();
CREATE TRIGGER guard_occupancy_change AFTER UPDATE ON occupancies REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION guard_occupancy();

CREATE TABLE open_shares (
  booking_id uuid NOT NULL,
  owner_id text NOT NULL,
  month date,
  later_stay jsonb,
  ends_at timestamptz NOT NULL,
  earned_at timestamptz NOT NULL,
  owed integer NOT NULL,
  amount integer NOT NULL,
  netted integer NOT NULL,
  is_overdue boolean NOT NULL,
  is_stuck boolean NOT NULL,
  is_payable boolean NOT NULL
);
CREATE INDEX open_shares_by_booking ON open_shares (booking_id);
CREATE INDEX open_shares_by_owner ON open_shares (owner_id);

CREATE TABLE order_lines (
  order_id uuid NOT NULL,
  "position" integer NOT NULL,
  kind text NOT NULL,
  days date[] NOT NULL,
  quantity integer NOT NULL,
  unit_price integer NOT NULL,
  vat integer NOT NULL DEFAULT 0,
  commission integer NOT NULL,
  CONSTRAINT order_lines_pkey PRIMARY KEY (order_id, "position"),
  CONSTRAINT order_lines_order_id_fkey FOREIGN KEY (order_id) REFERENCES orders(id) ON DELETE CASCADE,
  CONSTRAINT order_lines_quantity_check CHECK (quantity > 0)
);
CREATE TRIGGER order_adds_up AFTER INSERT ON order_lines REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION check_order_adds_up();
CREATE TRIGGER order_is_final BEFORE DELETE OR UPDATE ON order_lines FOR EACH ROW WHEN (pg_trigger_depth() = 0) EXECUTE FUNCTION refuse_order_change();

CREATE TABLE orders (
  id uuid NOT NULL DEFAULT gen_random_uuid(),
  booking_id uuid NOT NULL,
  kind text NOT NULL,
  stay jsonb NOT NULL,
  total integer NOT NULL,
  commission integer NOT NULL,
  created_at timestamptz NOT NULL,
  paid_at timestamptz,
  "position" integer,
  sale_id uuid,
  seller jsonb,
  CONSTRAINT orders_pkey PRIMARY KEY (id),
  CONSTRAINT orders_booking_id_position_key UNIQUE (booking_id, "position"),
  CONSTRAINT orders_booking_id_fkey FOREIGN KEY (booking_id) REFERENCES bookings(id),
  CONSTRAINT orders_sale_id_fkey FOREIGN KEY (sale_id) REFERENCES orders(id),
  CONSTRAINT orders_check CHECK (commission >= LEAST(total, 0) AND commission <= GREATEST(total, 0)),
  CONSTRAINT orders_check1 CHECK (("position" IS NULL) = (paid_at IS NULL)),
  CONSTRAINT orders_kind_check CHECK (kind = ANY (ARRAY['stay', 'extension', 'move', 'month', 'drop', 'credit', 'overstay'])),
  CONSTRAINT orders_total_check CHECK (
CASE
    WHEN kind = ANY (ARRAY['drop', 'credit']) THEN total <= 0
    ELSE total >= 0 OR kind = 'move'
END)
);
CREATE UNIQUE INDEX one_sale_per_month ON orders (booking_id, (stay ->> 'to')) WHERE kind = 'month';
CREATE TRIGGER note_unsummed AFTER INSERT OR DELETE OR UPDATE ON orders FOR EACH ROW EXECUTE FUNCTION note_unsummed_booking();
CREATE TRIGGER order_adds_up AFTER UPDATE ON orders FOR EACH ROW EXECUTE FUNCTION check_order_keeps_its_sum();
CREATE TRIGGER order_is_final BEFORE DELETE OR UPDATE ON orders FOR EACH ROW WHEN (old.paid_at IS NOT NULL) EXECUTE FUNCTION refuse_order_change();

CREATE TABLE overstays (
  id uuid NOT NULL DEFAULT gen_random_uuid(),
  booking_id uuid NOT NULL,
  spot_id text NOT NULL,
  ended_at timestamptz NOT NULL,
  reported_at timestamptz NOT NULL,
  seen_at timestamptz NOT NULL,
  open_until timestamptz NOT NULL,
  reports integer NOT NULL DEFAULT 1,
  step integer NOT NULL DEFAULT 0,
  closed_at timestamptz,
  ending text,
  left_at timestamptz,
  gone_at timestamptz,
  price integer NOT NULL DEFAULT 0,
  order_id uuid,
  billed_at timestamptz,
  check_at timestamptz,
  disputed_at timestamptz,
  verdict text,
  CONSTRAINT overstays_pkey PRIMARY KEY (id),
  CONSTRAINT overstays_booking_id_ended_at_key UNIQUE (booking_id, ended_at),
  CONSTRAINT overstays_booking_id_fkey FOREIGN KEY (booking_id) REFERENCES bookings(id),
  CONSTRAINT overstays_order_id_fkey FOREIGN KEY (order_id) REFERENCES orders(id),
  CONSTRAINT nothing_due_while_disputed CHECK (order_id IS NULL OR disputed_at IS NULL OR verdict IS NOT NULL),
  CONSTRAINT overstays_check CHECK ((closed_at IS NULL) = (ending IS NULL)),
  CONSTRAINT overstays_ending_check CHECK (ending = ANY (ARRAY['left', 'gone', 'lapsed', 'withdrawn', 'extended', 'cancelled'])),
  CONSTRAINT overstays_price_check CHECK (price >= 0),
  CONSTRAINT overstays_verdict_check CHECK (verdict = ANY (ARRAY['uphold', 'lower', 'waive']))
);
CREATE INDEX open_overstays ON overstays (spot_id) WHERE closed_at IS NULL;
CREATE INDEX overstays_to_check ON overstays (check_at) WHERE check_at IS NOT NULL;

CREATE TABLE partners (
  id text NOT NULL,
  name text NOT NULL,
  url text NOT NULL,
  mapping jsonb,
  photo_hosts text[] NOT NULL DEFAULT '{}'::text[],
  legacy boolean NOT NULL DEFAULT false,
  credentials text,
  challenge jsonb,
  renewing_until timestamptz,
  created_at timestamptz NOT NULL,
  CONSTRAINT partners_pkey PRIMARY KEY (id)
);
CREATE UNIQUE INDEX partners_name ON partners (lower(name));

CREATE TABLE passkey_challenges (
  session_id text NOT NULL,
  challenge text NOT NULL,
  expires_at timestamptz NOT NULL,
  CONSTRAINT passkey_challenges_pkey PRIMARY KEY (session_id),
  CONSTRAINT passkey_challenges_session_id_fkey FOREIGN KEY (session_id) REFERENCES sessions(id) ON DELETE CASCADE
);

CREATE TABLE passkey_steps (
  session_id text NOT NULL,
  passkey_id text,
  expires_at timestamptz NOT NULL,
  CONSTRAINT passkey_steps_pkey PRIMARY KEY (session_id),
  CONSTRAINT passkey_steps_passkey_id_fkey FOREIGN KEY (passkey_id) REFERENCES passkeys(id) ON DELETE CASCADE,
  CONSTRAINT passkey_steps_session_id_fkey FOREIGN KEY (session_id) REFERENCES sessions(id) ON DELETE CASCADE
);
CREATE INDEX passkey_steps_passkey_id_idx ON passkey_steps (passkey_id);

CREATE TABLE passkeys (
  id text NOT NULL,
  user_id text NOT NULL,
  name text,
  host text NOT NULL,
  public_key text NOT NULL,
  counter bigint NOT NULL,
  transports text[] NOT NULL,
  created_at timestamptz NOT NULL,
  last_used_at timestamptz,
  CONSTRAINT passkeys_pkey PRIMARY KEY (id),
  CONSTRAINT passkeys_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id) ON DELETE CASCADE
);
CREATE INDEX passkeys_user_id_idx ON passkeys (user_id);

CREATE TABLE payments (
  id uuid NOT NULL,
  booking_id uuid NOT NULL,
  status text NOT NULL,
  amount integer NOT NULL,
  received integer NOT NULL DEFAULT 0,
  idempotency_key text,
  fingerprint text,
  session_request jsonb,
  return_key text NOT NULL,
  session_id text,
  checkout_url text,
  payment_intent_id text,
  charge_id text,
  created_at timestamptz NOT NULL,
  hold_until timestamptz NOT NULL,
  check_at timestamptz NOT NULL,
  paid_at timestamptz,
  order_id uuid NOT NULL,
  charge_request jsonb,
  overstay_id uuid,
  CONSTRAINT payments_pkey PRIMARY KEY (id),
  CONSTRAINT payments_idempotency_key_key UNIQUE (idempotency_key),
  CONSTRAINT payments_payment_intent_id_key UNIQUE (payment_intent_id),
  CONSTRAINT payments_return_key_key UNIQUE (return_key),
  CONSTRAINT payments_session_id_key UNIQUE (session_id),
  CONSTRAINT payments_booking_id_fkey FOREIGN KEY (booking_id) REFERENCES bookings(id),
  CONSTRAINT payments_order_id_fkey FOREIGN KEY (order_id) REFERENCES orders(id),
  CONSTRAINT payments_overstay_id_fkey FOREIGN KEY (overstay_id) REFERENCES overstays(id),
  CONSTRAINT payments_amount_check CHECK (amount > 0),
  CONSTRAINT payments_status_check CHECK (status = ANY (ARRAY['open', 'processing', 'lapsed', 'expired', 'declined', 'paid', 'rejected']))
);
CREATE UNIQUE INDEX one_charge_per_order ON payments (order_id) WHERE charge_request IS NOT NULL;
CREATE UNIQUE INDEX one_hold_per_booking ON payments (booking_id) WHERE (status = ANY (ARRAY['open', 'processing'])) AND overstay_id IS NULL;
CREATE UNIQUE INDEX one_payment_per_order ON payments (order_id) WHERE status = 'paid';
CREATE UNIQUE INDEX one_try_per_overstay ON payments (overstay_id) WHERE (status = ANY (ARRAY['open', 'processing'])) AND overstay_id IS NOT NULL;
CREATE INDEX payments_by_booking ON payments (booking_id);
CREATE INDEX payments_by_charge ON payments (charge_id);
CREATE INDEX payments_by_order ON payments (order_id);
CREATE INDEX payments_to_check ON payments (check_at) WHERE status = ANY (ARRAY['open', 'processing', 'lapsed']);
CREATE TRIGGER note_unsummed AFTER UPDATE OF status, received, paid_at, order_id ON payments FOR EACH ROW EXECUTE FUNCTION note_unsummed_booking();

CREATE TABLE payout_accounts (
  owner_id text NOT NULL,
  account_request jsonb,
  stripe_account_id text,
  readiness text NOT NULL DEFAULT 'incomplete',
  reminders integer NOT NULL DEFAULT 0,
  reminded_at timestamptz,
  CONSTRAINT payout_accounts_pkey PRIMARY KEY (owner_id),
  CONSTRAINT payout_accounts_stripe_account_id_key UNIQUE (stripe_account_id),
  CONSTRAINT payout_accounts_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES users(id) ON DELETE CASCADE,
  CONSTRAINT payout_accounts_readiness_check CHECK (readiness = ANY (ARRAY['incomplete', 'verifying', 'ready']))
);

CREATE TABLE personal_tokens (
  id text NOT NULL,
  hash text NOT NULL,
  user_id text NOT NULL,
  scope text NOT NULL,
  name text,
  created_at timestamptz NOT NULL,
  expires_at timestamptz NOT NULL,
  last_used_at timestamptz,
  CONSTRAINT personal_tokens_pkey PRIMARY KEY (id),
  CONSTRAINT personal_tokens_hash_key UNIQUE (hash),
  CONSTRAINT personal_tokens_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id) ON DELETE CASCADE,
  CONSTRAINT personal_tokens_scope_check CHECK (scope = ANY (ARRAY['support', 'finance']))
);
CREATE INDEX personal_tokens_user_id_idx ON personal_tokens (user_id);

CREATE TABLE place_sources (
  name text NOT NULL,
  validator text,
  sha256 text NOT NULL,
  url text NOT NULL,
  CONSTRAINT place_sources_pkey PRIMARY KEY (name)
);

CREATE TABLE places (
  id text NOT NULL,
  kind text NOT NULL,
  names jsonb NOT NULL,
  aliases jsonb NOT NULL,
  latitude double precision NOT NULL,
  longitude double precision NOT NULL,
  importance double precision NOT NULL,
  postcode text,
  municipality jsonb,
  search_text text NOT NULL,
  source text,
  CONSTRAINT places_pkey PRIMARY KEY (id)
);
CREATE INDEX places_by_latitude ON places (round(latitude * 100000::double precision));
CREATE INDEX places_by_terms ON places USING gin (place_terms(search_text, kind, latitude, longitude)) WITH (fastupdate=off);
CREATE INDEX places_not_streets ON places (kind) WHERE kind <> 'street';

CREATE TABLE places_revision (
  only_row boolean NOT NULL DEFAULT true,
  revision text NOT NULL,
  CONSTRAINT places_revision_pkey PRIMARY KEY (only_row),
  CONSTRAINT places_revision_only_row_check CHECK (only_row)
);

CREATE TABLE places_summary (
  only_row boolean NOT NULL DEFAULT true,
  words text NOT NULL,
  street_areas jsonb NOT NULL,
  CONSTRAINT places_summary_pkey PRIMARY KEY (only_row),
  CONSTRAINT places_summary_only_row_check CHECK (only_row)
);

CREATE TABLE plans (
  booking_id uuid NOT NULL,
  price integer NOT NULL,
  method jsonb,
  collect_on date,
  pay_by date,
  price_change jsonb,
  bills_until date,
  ended_by text,
  ended_at timestamptz,
  owed integer NOT NULL DEFAULT 0,
  check_on date,
  CONSTRAINT plans_pkey PRIMARY KEY (booking_id),
  CONSTRAINT plans_booking_id_fkey FOREIGN KEY (booking_id) REFERENCES bookings(id),
  CONSTRAINT plans_ended_by_check CHECK (ended_by = ANY (ARRAY['guest', 'owner', 'staff', 'unpaid', 'price', 'no_space', 'dispute'])),
  CONSTRAINT plans_owed_check CHECK (owed >= 0),
  CONSTRAINT plans_price_check CHECK (price > 0)
);
CREATE INDEX plans_by_mandate ON plans ((method ->> 'mandateId'));
CREATE INDEX plans_to_check ON plans (check_on) WHERE check_on IS NOT NULL;

CREATE TABLE quarter_sums (
  booking_id uuid,
  owner_id text NOT NULL,
  period date NOT NULL,
  counts_at timestamptz NOT NULL,
  parts integer NOT NULL,
  spot_id text NOT NULL,
  place jsonb NOT NULL,
  stay_let jsonb,
  stays integer NOT NULL,
  charged bigint NOT NULL,
  commission bigint NOT NULL,
  share bigint NOT NULL,
  paid_out bigint NOT NULL
);
CREATE INDEX quarter_parts_by_booking ON quarter_sums (booking_id) WHERE booking_id IS NOT NULL;
CREATE INDEX quarter_parts_by_time ON quarter_sums (counts_at, owner_id) WHERE booking_id IS NOT NULL;
CREATE INDEX quarter_sums_by_owner ON quarter_sums (owner_id, period) WHERE booking_id IS NULL;

CREATE UNLOGGED TABLE rate_limits (
  key text NOT NULL,
  points integer NOT NULL,
  resets_at timestamptz NOT NULL,
  CONSTRAINT rate_limits_pkey PRIMARY KEY (key)
);

CREATE TABLE reconciliation_differences (
  kind text NOT NULL,
  stripe_id text NOT NULL,
  booking_id uuid,
  ours integer NOT NULL,
  theirs integer NOT NULL,
  found_at timestamptz NOT NULL,
  resolved_at timestamptz,
  CONSTRAINT reconciliation_differences_pkey PRIMARY KEY (kind, stripe_id),
  CONSTRAINT reconciliation_differences_booking_id_fkey FOREIGN KEY (booking_id) REFERENCES bookings(id)
);

CREATE TABLE refunds (
  id uuid NOT NULL DEFAULT gen_random_uuid(),
  booking_id uuid NOT NULL,
  payment_id uuid NOT NULL,
  amount integer NOT NULL,
  reason text NOT NULL,
  note text,
  borne_by text NOT NULL,
  status text NOT NULL,
  attempt integer NOT NULL DEFAULT 1,
  stripe_refund_id text,
  failure text,
  created_at timestamptz NOT NULL,
  updated_at timestamptz NOT NULL,
  announced text,
  CONSTRAINT refunds_pkey PRIMARY KEY (id),
  CONSTRAINT refunds_stripe_refund_id_key UNIQUE (stripe_refund_id),
  CONSTRAINT refunds_booking_id_fkey FOREIGN KEY (booking_id) REFERENCES bookings(id),
  CONSTRAINT refunds_payment_id_fkey FOREIGN KEY (payment_id) REFERENCES payments(id),
  CONSTRAINT refunds_amount_check CHECK (amount >= 0),
  CONSTRAINT refunds_announced_check CHECK (announced = ANY (ARRAY['refunded', 'delayed'])),
  CONSTRAINT refunds_borne_by_check CHECK (borne_by = ANY (ARRAY['shared', 'owner', 'platform'])),
  CONSTRAINT refunds_status_check CHECK (status = ANY (ARRAY['queued', 'pending', 'succeeded', 'failed', 'replaced']))
);
CREATE INDEX refunds_by_booking ON refunds (booking_id);
CREATE INDEX refunds_unfinished ON refunds (updated_at) WHERE status = ANY (ARRAY['queued', 'pending', 'failed']);

CREATE TABLE removed_photos (
  owner_id text NOT NULL,
  reference text NOT NULL,
  key text NOT NULL,
  "position" integer NOT NULL,
  removed_at timestamptz NOT NULL,
  CONSTRAINT removed_photos_pkey PRIMARY KEY (owner_id, reference, key),
  CONSTRAINT removed_photos_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES users(id) ON DELETE CASCADE
);

CREATE TABLE reviews (
  booking_id uuid NOT NULL,
  spot_id text NOT NULL,
  rating integer NOT NULL,
  comment text,
  language text NOT NULL,
  created_at timestamptz NOT NULL,
  hidden_at timestamptz,
  CONSTRAINT reviews_pkey PRIMARY KEY (booking_id),
  CONSTRAINT reviews_booking_id_fkey FOREIGN KEY (booking_id) REFERENCES bookings(id),
  CONSTRAINT reviews_spot_id_fkey FOREIGN KEY (spot_id) REFERENCES spots(id) ON DELETE CASCADE,
  CONSTRAINT reviews_rating_check CHECK (rating >= 1 AND rating <= 5)
);
CREATE INDEX reviews_by_date ON reviews (created_at);
CREATE INDEX reviews_by_spot ON reviews (spot_id, created_at);
CREATE TRIGGER summarise_reviews AFTER INSERT OR DELETE OR UPDATE ON reviews FOR EACH ROW EXECUTE FUNCTION summarise_reviews();

CREATE TABLE schema_migrations (
  id bigint NOT NULL,
  CONSTRAINT schema_migrations_pkey PRIMARY KEY (id)
);

CREATE TABLE sessions (
  id text NOT NULL,
  user_id text NOT NULL,
  token text NOT NULL,
  expires_at timestamptz NOT NULL,
  ip_address text,
  user_agent text,
  created_at timestamptz NOT NULL DEFAULT now(),
  updated_at timestamptz NOT NULL DEFAULT now(),
  CONSTRAINT sessions_pkey PRIMARY KEY (id),
  CONSTRAINT sessions_token_key UNIQUE (token),
  CONSTRAINT sessions_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id) ON DELETE CASCADE
);
CREATE INDEX sessions_user_id_idx ON sessions (user_id);

CREATE TABLE spot_changes (
  spot_id text NOT NULL,
  changed_in xid8 NOT NULL,
  changed_at timestamptz NOT NULL,
  CONSTRAINT spot_changes_pkey PRIMARY KEY (spot_id)
);
CREATE INDEX spot_changes_by_transaction ON spot_changes (changed_in);

CREATE TABLE spot_secrets (
  spot_id text NOT NULL,
  house_number text,
  latitude double precision NOT NULL,
  longitude double precision NOT NULL,
  directions text,
  access_code text,
  declared_at timestamptz,
  source_url text,
  land_register_number text,
  CONSTRAINT spot_secrets_pkey PRIMARY KEY (spot_id),
  CONSTRAINT spot_secrets_spot_id_fkey FOREIGN KEY (spot_id) REFERENCES spots(id) ON DELETE CASCADE
);

CREATE TABLE spot_text_changes (
  id bigint NOT NULL DEFAULT nextval('spot_text_changes_id_seq'::regclass),
  spot_id text,
  CONSTRAINT spot_text_changes_pkey PRIMARY KEY (id)
);
CREATE INDEX spot_text_changes_by_spot ON spot_text_changes (spot_id NULLS FIRST);

CREATE TABLE spot_texts (
  spot_id text NOT NULL,
  latitude double precision NOT NULL,
  longitude double precision NOT NULL,
  "position" point NOT NULL,
  words text[] NOT NULL,
  CONSTRAINT spot_texts_pkey PRIMARY KEY (spot_id)
);

CREATE TABLE spots (
  id text NOT NULL,
  owner_id text NOT NULL,
  reference text NOT NULL,
  status text NOT NULL,
  name text NOT NULL,
  type text NOT NULL,
  description text,
  street text NOT NULL,
  postcode text NOT NULL,
  city text NOT NULL,
  latitude double precision NOT NULL,
  longitude double precision NOT NULL,
  "position" point NOT NULL,
  spaces integer NOT NULL,
  day_price integer NOT NULL,
  hour_price integer,
  weekend_price integer,
  week_price integer,
  weekly_hours bit(672) NOT NULL,
  notice_minutes integer NOT NULL DEFAULT 0,
  max_height_cm integer,
  features text[] NOT NULL DEFAULT '{}'::text[],
  photo_keys text[] NOT NULL DEFAULT '{}'::text[],
  created_at timestamptz NOT NULL DEFAULT now(),
  updated_at timestamptz NOT NULL DEFAULT now(),
  full_during tstzmultirange NOT NULL DEFAULT '{}'::tstzmultirange,
  rating_count integer NOT NULL DEFAULT 0,
  rating_sum integer NOT NULL DEFAULT 0,
  max_length_cm integer,
  max_width_cm integer,
  booked_during tstzmultirange NOT NULL DEFAULT '{}'::tstzmultirange,
  month_price integer,
  date_prices jsonb,
  CONSTRAINT spots_pkey PRIMARY KEY (id),
  CONSTRAINT spots_owner_id_reference_key UNIQUE (owner_id, reference),
  CONSTRAINT spots_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES users(id),
  CONSTRAINT spots_day_price_check CHECK (day_price > 0),
  CONSTRAINT spots_hour_price_check CHECK (hour_price > 0),
  CONSTRAINT spots_month_price_check CHECK (month_price > 0),
  CONSTRAINT spots_notice_minutes_check CHECK (notice_minutes >= 0),
  CONSTRAINT spots_spaces_check CHECK (spaces > 0),
  CONSTRAINT spots_status_check CHECK (status = ANY (ARRAY['draft', 'published', 'paused', 'suspended'])),
  CONSTRAINT spots_type_check CHECK (type = ANY (ARRAY['driveway', 'garage', 'carport', 'lot'])),
  CONSTRAINT spots_week_price_check CHECK (week_price > 0),
  CONSTRAINT spots_weekend_price_check CHECK (weekend_price > 0)
);
CREATE INDEX spots_by_position ON spots USING gist ("position") WHERE status = 'published';
CREATE INDEX spots_by_postcode ON spots (postcode) WHERE status = 'published';
CREATE INDEX spots_by_street ON spots USING gin (without_accents(street) gin_trgm_ops) WHERE status = 'published';
CREATE INDEX spots_with_hours_by_position ON spots USING gist ("position") WHERE status = 'published' AND weekly_hours <> (~ 0::bit(672));
CREATE TRIGGER copy_new_spot_texts AFTER INSERT ON spots REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION copy_new_spot_texts();
CREATE TRIGGER copy_spot_text AFTER DELETE OR UPDATE OF status, name, type, features, street, postcode, city, description, "position" ON spots FOR EACH ROW EXECUTE FUNCTION copy_spot_text();
CREATE TRIGGER note_spot_change AFTER INSERT OR DELETE OR UPDATE ON spots FOR EACH ROW EXECUTE FUNCTION note_spot_change();
CREATE TRIGGER queue_spot_index_update AFTER INSERT OR DELETE OR UPDATE OF status, name, type, features, street, postcode, city, description, "position" ON spots FOR EACH STATEMENT EXECUTE FUNCTION queue_spot_index_update();
CREATE TRIGGER summarise_new_capacity BEFORE UPDATE OF spaces ON spots FOR EACH ROW WHEN (new.spaces <> old.spaces) EXECUTE FUNCTION summarise_new_capacity();

CREATE TABLE staff_alerts (
  id uuid NOT NULL DEFAULT gen_random_uuid(),
  kind text NOT NULL,
  key text NOT NULL,
  booking_id uuid,
  details jsonb NOT NULL,
  raised_at timestamptz NOT NULL,
  resolved_at timestamptz,
  CONSTRAINT staff_alerts_pkey PRIMARY KEY (id),
  CONSTRAINT staff_alerts_kind_key_key UNIQUE (kind, key),
  CONSTRAINT staff_alerts_booking_id_fkey FOREIGN KEY (booking_id) REFERENCES bookings(id)
);

CREATE TABLE staff_drafts (
  id uuid NOT NULL DEFAULT gen_random_uuid(),
  role text NOT NULL,
  action text NOT NULL,
  subject text NOT NULL,
  input json,
  fingerprint text,
  author_id text NOT NULL,
  assistant text,
  drafted_at timestamptz NOT NULL,
  verdict text,
  decider_id text,
  decided_at timestamptz,
  amount integer,
  CONSTRAINT staff_drafts_pkey PRIMARY KEY (id),
  CONSTRAINT staff_drafts_fingerprint_key UNIQUE (fingerprint),
  CONSTRAINT staff_drafts_author_id_fkey FOREIGN KEY (author_id) REFERENCES users(id) ON DELETE CASCADE,
  CONSTRAINT staff_drafts_decider_id_fkey FOREIGN KEY (decider_id) REFERENCES users(id) ON DELETE SET NULL,
  CONSTRAINT staff_drafts_check CHECK ((verdict IS NULL) = (decided_at IS NULL)),
  CONSTRAINT staff_drafts_role_check CHECK (role = ANY (ARRAY['support', 'finance'])),
  CONSTRAINT staff_drafts_verdict_check CHECK (verdict = ANY (ARRAY['approved', 'rejected']))
);
CREATE INDEX staff_drafts_role_drafted_at_idx ON staff_drafts (role, drafted_at);

CREATE TABLE station_boardings (
  name text NOT NULL,
  station_id text NOT NULL,
  weekday_boardings integer NOT NULL,
  CONSTRAINT station_boardings_pkey PRIMARY KEY (name)
);

CREATE TABLE street_houses (
  street_id text NOT NULL,
  houses text NOT NULL,
  CONSTRAINT street_houses_pkey PRIMARY KEY (street_id),
  CONSTRAINT street_houses_street_id_fkey FOREIGN KEY (street_id) REFERENCES places(id) ON DELETE CASCADE
);

CREATE TABLE stripe_balance (
  id boolean NOT NULL DEFAULT true,
  read_until timestamptz,
  reading jsonb,
  compared_at timestamptz,
  agreed_at timestamptz,
  theirs bigint NOT NULL DEFAULT 0,
  ours bigint NOT NULL DEFAULT 0,
  unlisted bigint NOT NULL DEFAULT 0,
  was_searched boolean NOT NULL DEFAULT false,
  CONSTRAINT stripe_balance_pkey PRIMARY KEY (id),
  CONSTRAINT stripe_balance_id_check CHECK (id)
);

CREATE TABLE stripe_transactions (
  id text NOT NULL,
  type text NOT NULL,
  amount integer NOT NULL,
  fee integer NOT NULL,
  payment_id uuid,
  awaited_bank boolean NOT NULL,
  created_at timestamptz NOT NULL,
  read_at timestamptz NOT NULL,
  CONSTRAINT stripe_transactions_pkey PRIMARY KEY (id),
  CONSTRAINT stripe_transactions_payment_id_fkey FOREIGN KEY (payment_id) REFERENCES payments(id)
);
CREATE INDEX stripe_transactions_by_payment ON stripe_transactions (payment_id);

CREATE TABLE support_cases (
  id uuid NOT NULL DEFAULT gen_random_uuid(),
  booking_id uuid NOT NULL,
  problem text NOT NULL,
  message text,
  opened_at timestamptz NOT NULL,
  closed_at timestamptz,
  resolution text,
  finding text,
  answer text,
  CONSTRAINT support_cases_pkey PRIMARY KEY (id),
  CONSTRAINT support_cases_booking_id_fkey FOREIGN KEY (booking_id) REFERENCES bookings(id),
  CONSTRAINT support_cases_finding_check CHECK (finding = ANY (ARRAY['unusable', 'solved', 'as_listed', 'unconfirmed']))
);
CREATE INDEX cases_by_booking ON support_cases (booking_id);
CREATE UNIQUE INDEX one_open_case_per_kind ON support_cases (booking_id, (problem = 'cannot_leave'), (problem = 'overstay')) WHERE closed_at IS NULL;

CREATE TABLE suspensions (
  spot_id text NOT NULL,
  earlier_status text NOT NULL,
  reason text NOT NULL,
  suspended_at timestamptz NOT NULL,
  CONSTRAINT suspensions_pkey PRIMARY KEY (spot_id),
  CONSTRAINT suspensions_spot_id_fkey FOREIGN KEY (spot_id) REFERENCES spots(id) ON DELETE CASCADE,
  CONSTRAINT suspensions_earlier_status_check CHECK (earlier_status = ANY (ARRAY['draft', 'published', 'paused']))
);

CREATE TABLE tax_profiles (
  owner_id text NOT NULL,
  status text,
  legal_form text NOT NULL DEFAULT 'person',
  first_name text,
  last_name text,
  company_name text,
  enterprise_number text,
  birth_date date,
  tax_number text,
  tax_country text NOT NULL DEFAULT 'BE',
  street text,
  postcode text,
  city text,
  country text NOT NULL DEFAULT 'BE',
  iban text,
  agreed_at timestamptz,
  reminders integer NOT NULL DEFAULT 0,
  first_asked_at timestamptz,
  reminded_at timestamptz,
  last_email text,
  last_language text,
  left_at timestamptz,
  hold_mailed_at timestamptz,
  limit_neared_in integer,
  limit_passed_in integer,
  CONSTRAINT tax_profiles_pkey PRIMARY KEY (owner_id),
  CONSTRAINT tax_profiles_enterprise_number_check CHECK (enterprise_number ~ '^[01][0-9]{9}$'),
  CONSTRAINT tax_profiles_legal_form_check CHECK (legal_form = ANY (ARRAY['person', 'company'])),
  CONSTRAINT tax_profiles_status_check CHECK (status = ANY (ARRAY['private', 'small', 'vat']))
);

CREATE TABLE told_clashes (
  booking_id uuid NOT NULL,
  event text NOT NULL,
  during tstzrange NOT NULL,
  CONSTRAINT told_clashes_pkey PRIMARY KEY (booking_id, event),
  CONSTRAINT told_clashes_booking_id_fkey FOREIGN KEY (booking_id) REFERENCES bookings(id) ON DELETE CASCADE
);

CREATE TABLE transfers (
  payment_id uuid NOT NULL,
  booking_id uuid NOT NULL,
  owner_id text NOT NULL,
  payout_id uuid NOT NULL,
  destination text NOT NULL,
  amount integer NOT NULL,
  netted integer NOT NULL,
  status text NOT NULL,
  attempt integer NOT NULL DEFAULT 1,
  stripe_transfer_id text,
  failure text,
  updated_at timestamptz NOT NULL,
  month date,
  round integer NOT NULL DEFAULT 1,
  CONSTRAINT transfers_pkey PRIMARY KEY (payment_id, round),
  CONSTRAINT transfers_stripe_transfer_id_key UNIQUE (stripe_transfer_id),
  CONSTRAINT transfers_booking_id_fkey FOREIGN KEY (booking_id) REFERENCES bookings(id),
  CONSTRAINT transfers_payment_id_fkey FOREIGN KEY (payment_id) REFERENCES payments(id),
  CONSTRAINT transfers_amount_check CHECK (amount >= 0),
  CONSTRAINT transfers_netted_check CHECK (netted >= 0),
  CONSTRAINT transfers_status_check CHECK (status = ANY (ARRAY['queued', 'paid', 'failed', 'postponed']))
);
CREATE INDEX transfers_by_booking ON transfers (booking_id);
CREATE INDEX transfers_by_owner ON transfers (owner_id);
CREATE INDEX transfers_by_payout ON transfers (payout_id);
CREATE INDEX transfers_by_stripe_id ON transfers (stripe_transfer_id);
CREATE INDEX transfers_unfinished ON transfers (updated_at) WHERE status = ANY (ARRAY['queued', 'failed']);
CREATE TRIGGER note_unsummed AFTER INSERT OR DELETE OR UPDATE ON transfers FOR EACH ROW EXECUTE FUNCTION note_unsummed_booking();

CREATE TABLE unshared_phones (
  booking_id uuid NOT NULL,
  CONSTRAINT unshared_phones_pkey PRIMARY KEY (booking_id),
  CONSTRAINT unshared_phones_booking_id_fkey FOREIGN KEY (booking_id) REFERENCES bookings(id)
);

CREATE TABLE unsummed (
  id bigint NOT NULL GENERATED ALWAYS AS IDENTITY,
  owner_id text,
  booking_id uuid,
  line_id bigint,
  CONSTRAINT unsummed_pkey PRIMARY KEY (id)
);
CREATE INDEX unsummed_by_booking ON unsummed (booking_id);
CREATE INDEX unsummed_by_owner ON unsummed (owner_id);

CREATE TABLE user_credentials (
  id text NOT NULL,
  user_id text NOT NULL,
  account_id text NOT NULL,
  provider_id text NOT NULL,
  access_token text,
  refresh_token text,
  id_token text,
  access_token_expires_at timestamptz,
  refresh_token_expires_at timestamptz,
  scope text,
  password text,
  created_at timestamptz NOT NULL DEFAULT now(),
  updated_at timestamptz NOT NULL DEFAULT now(),
  CONSTRAINT user_credentials_pkey PRIMARY KEY (id),
  CONSTRAINT user_credentials_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id) ON DELETE CASCADE
);

CREATE TABLE user_roles (
  user_id text NOT NULL,
  role text NOT NULL,
  CONSTRAINT user_roles_pkey PRIMARY KEY (user_id, role),
  CONSTRAINT user_roles_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id) ON DELETE CASCADE,
  CONSTRAINT user_roles_role_check CHECK (role = ANY (ARRAY['support', 'finance']))
);

CREATE TABLE users (
  id text NOT NULL,
  email text NOT NULL,
  email_verified boolean NOT NULL DEFAULT false,
  name text NOT NULL DEFAULT '',
  image text,
  language text,
  created_at timestamptz NOT NULL DEFAULT now(),
  updated_at timestamptz NOT NULL DEFAULT now(),
  phone text,
  CONSTRAINT users_pkey PRIMARY KEY (id),
  CONSTRAINT users_email_key UNIQUE (email)
);

CREATE TABLE vat_sums (
  booking_id uuid,
  owner_id text NOT NULL,
  period date NOT NULL,
  counts_at timestamptz NOT NULL,
  parts integer NOT NULL,
  is_taxed boolean NOT NULL,
  total bigint NOT NULL,
  vat bigint NOT NULL
);
CREATE INDEX vat_parts_by_booking ON vat_sums (booking_id) WHERE booking_id IS NOT NULL;
CREATE INDEX vat_parts_by_time ON vat_sums (counts_at, owner_id) WHERE booking_id IS NOT NULL;
CREATE INDEX vat_sums_by_owner ON vat_sums (owner_id, period) WHERE booking_id IS NULL;

CREATE TABLE verifications (
  id text NOT NULL,
  identifier text NOT NULL,
  value text NOT NULL,
  expires_at timestamptz NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now(),
  updated_at timestamptz NOT NULL DEFAULT now(),
  CONSTRAINT verifications_pkey PRIMARY KEY (id)
);
CREATE INDEX verifications_identifier_idx ON verifications (identifier);

CREATE FUNCTION bare_plate(plate text)
 RETURNS text
 LANGUAGE sql
 IMMUTABLE PARALLEL SAFE
AS $function$
  SELECT regexp_replace(normalize(plate, NFKD), '[^0-9A-Z\u00c0-\u02ff\u0370-\u1fff\u3040-\ud7ff]', '', 'g')
$function$;

CREATE FUNCTION booked_levels(spot text, within tstzrange)
 RETURNS TABLE(during tstzrange, taken bigint)
 LANGUAGE sql
 STABLE
AS $function$
  SELECT tstzrange(moment, lead(moment) OVER in_time), (sum(sum(step)) OVER in_time)::bigint
  FROM occupancies o, LATERAL (VALUES (lower(o.during), 1), (upper(o.during), -1)) AS change (moment, step)
  WHERE o.spot_id = spot AND o.kind = 'booking' AND o.during && within
  GROUP BY moment
  WINDOW in_time AS (ORDER BY moment)
$function$;

CREATE FUNCTION booked_periods(spot text, spaces integer)
 RETURNS tstzmultirange
 LANGUAGE plpgsql
 STABLE
AS $function$
BEGIN
  IF spaces = 1 THEN RETURN '{}'; END IF;
  RETURN (SELECT coalesce(range_agg(during), '{}') FROM occupancies WHERE spot_id = spot AND kind = 'booking');
END $function$;

CREATE FUNCTION check_entry_balances()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
BEGIN
  IF (SELECT sum(amount) FROM ledger_lines WHERE entry_id = NEW.entry_id) <> 0 THEN
    RAISE check_violation USING MESSAGE = 'debits differ from credits', CONSTRAINT = 'ledger_balances';
  END IF;
  RETURN NULL;
END $function$;

CREATE FUNCTION check_order_adds_up()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
BEGIN
  IF EXISTS (
    SELECT FROM orders o JOIN order_lines line ON line.order_id = o.id
    WHERE o.id IN (SELECT order_id FROM added)
    GROUP BY o.id
    HAVING o.paid_at IS NOT NULL OR (o.total, o.commission) <> (sum(quantity * unit_price), sum(line.commission))
  ) THEN
    RAISE check_violation USING MESSAGE = 'these are not the lines of the order', CONSTRAINT = 'order_adds_up';
  END IF;
  RETURN NULL;
END $function$;

CREATE FUNCTION check_order_keeps_its_sum()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
BEGIN
  IF (NEW.total, NEW.commission) IS DISTINCT FROM (
    SELECT (sum(quantity * unit_price)::integer, sum(commission)::integer) FROM order_lines WHERE order_id = NEW.id
  ) THEN
    RAISE check_violation USING MESSAGE = 'the order is not the sum of its lines', CONSTRAINT = 'order_adds_up';
  END IF;
  RETURN NULL;
END $function$;

CREATE FUNCTION copy_new_spot_texts()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
BEGIN
  WITH copied AS (
    INSERT INTO spot_texts
    SELECT id, latitude, longitude, position, searchable_words(added) FROM added WHERE status = 'published'
    RETURNING spot_id
  )
  INSERT INTO spot_text_changes (spot_id) SELECT spot_id FROM copied;
  RETURN NULL;
END $function$;

CREATE FUNCTION copy_spot_text()
 RETURNS trigger
 LANGUAGE plpgsql
 SET enable_seqscan TO 'off'
AS $function$
DECLARE
  new_words text[];
BEGIN
  IF NEW.status = 'published' THEN
    new_words := searchable_words(NEW);
    PERFORM FROM spot_texts WHERE spot_id = NEW.id AND position ~= NEW.position AND words = new_words;
    IF FOUND THEN RETURN NULL; END IF;
    INSERT INTO spot_texts VALUES (NEW.id, NEW.latitude, NEW.longitude, NEW.position, new_words)
    ON CONFLICT (spot_id) DO UPDATE
    SET (latitude, longitude, position, words) = (NEW.latitude, NEW.longitude, NEW.position, new_words);
  ELSE
    DELETE FROM spot_texts WHERE spot_id = OLD.id;
    IF NOT FOUND THEN RETURN NULL; END IF;
  END IF;
  INSERT INTO spot_text_changes (spot_id) VALUES (coalesce(NEW.id, OLD.id));
  RETURN NULL;
END $function$;

CREATE FUNCTION count_occupancy()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
DECLARE
  sign integer := TG_ARGV[0];
  change record;
  spot record;
  now_full tstzmultirange;
  now_booked tstzmultirange;
BEGIN
  FOR change IN
    SELECT spot_id, range_merge(range_agg(during)) AS within,
      array_agg(during) FILTER (WHERE kind = 'booking') AS cars,
      range_agg(during) FILTER (WHERE kind = 'booking') AS booked
    FROM changed GROUP BY spot_id ORDER BY spot_id
  LOOP
    SELECT id, spaces, full_during, booked_during INTO spot FROM spots WHERE id = change.spot_id FOR NO KEY UPDATE;
    CONTINUE WHEN NOT FOUND;
    IF is_lot(spot.spaces) AND change.cars IS NOT NULL THEN PERFORM count_on_lot(spot.id, change.cars, sign); END IF;
    now_full := spot.full_during - multirange(change.within) + full_periods(spot.id, spot.spaces, change.within);
    IF spot.spaces = 1 OR change.cars IS NULL THEN
      now_booked := spot.booked_during;
    ELSIF sign > 0 THEN
      now_booked := spot.booked_during + change.booked;
    ELSE
      now_booked := spot.booked_during - change.booked + periods_with_cars(spot.id, spot.spaces, 1, change.within);
    END IF;
    IF now_full <> spot.full_during OR now_booked <> spot.booked_during THEN
      UPDATE spots SET full_during = now_full, booked_during = now_booked WHERE id = spot.id;
    END IF;
  END LOOP;
  RETURN NULL;
END $function$;

CREATE FUNCTION count_on_lot(spot text, periods tstzrange[], sign integer)
 RETURNS void
 LANGUAGE plpgsql
 SET jit TO 'off'
 SET plan_cache_mode TO 'force_generic_plan'
 SET enable_seqscan TO 'off'
AS $function$
BEGIN
  WITH days AS (
    SELECT day, coalesce(sum(cars) FILTER (WHERE period @> day), 0) AS all_day,
      array_agg(period * day) FILTER (WHERE NOT period @> day) AS parts,
      array_agg(cars) FILTER (WHERE NOT period @> day) AS part_cars
    FROM (SELECT period, sign * count(*)::integer AS cars FROM unnest(periods) AS period GROUP BY period) AS alike,
      generate_series(
        date_trunc('day', lower(period) AT TIME ZONE 'Europe/Brussels'),
        upper(period) AT TIME ZONE 'Europe/Brussels',
        '1 day'
      ) AS midnight,
      tstzrange(
        midnight AT TIME ZONE 'Europe/Brussels', (midnight + interval '1 day') AT TIME ZONE 'Europe/Brussels'
      ) AS day
    WHERE period && day
    GROUP BY day
  )
  INSERT INTO lot_days
  SELECT spot, lower(day), upper(day), coalesce(stored.all_day, 0) + days.all_day,
    coalesce(merged.peak, 0), coalesce(merged.moments, '{}'), coalesce(merged.levels, '{}')
  FROM days
  LEFT JOIN LATERAL (SELECT * FROM lot_days WHERE spot_id = spot AND starts_at = lower(day) LIMIT 1) AS stored ON true
  LEFT JOIN LATERAL (
    SELECT stored.peak, stored.moments, stored.levels WHERE parts IS NULL
    UNION ALL
    SELECT max(level), array_agg(moment ORDER BY moment), array_agg(level ORDER BY moment) FROM (
      SELECT moment, (sum(sum(step)) OVER (ORDER BY moment))::integer AS level FROM (
        SELECT moment, level - before AS step
        FROM unnest(stored.moments, stored.levels, 0 || stored.levels) AS kept (moment, level, before)
        WHERE moment IS NOT NULL
        UNION ALL
        SELECT moment, step FROM unnest(parts, part_cars) AS added (part, cars),
          LATERAL (VALUES (lower(part), cars), (upper(part), -cars)) AS change (moment, step)
      ) AS steps
      GROUP BY moment HAVING sum(step) <> 0
    ) AS walked
    HAVING parts IS NOT NULL
  ) AS merged ON true
  ON CONFLICT (spot_id, starts_at) DO UPDATE
  SET (all_day, peak, moments, levels) = (excluded.all_day, excluded.peak, excluded.moments, excluded.levels);
  IF sign < 0 THEN DELETE FROM lot_days WHERE spot_id = spot AND all_day = 0 AND peak = 0; END IF;
END $function$;

CREATE FUNCTION free_spaces(spot text, spaces integer, needed tstzmultirange)
 RETURNS integer
 LANGUAGE plpgsql
 STABLE
AS $function$
DECLARE
  touching integer;
BEGIN
  IF spaces = 1 THEN RETURN 1; END IF;
  IF is_lot(spaces) THEN RETURN spaces - most_cars_on_lot(spot, needed); END IF;
  -- Counting is far cheaper than walking through time, and is enough unless two bookings may overlap.
  SELECT count(*) INTO touching FROM occupancies WHERE spot_id = spot AND kind = 'booking' AND during && needed;
  IF touching <= 1 THEN RETURN spaces - touching; END IF;
  RETURN spaces - (
    SELECT coalesce(max(taken), 0) FROM booked_levels(spot, range_merge(needed)) WHERE during && needed
  );
END $function$;

CREATE FUNCTION free_spaces(spot spots, needed tstzmultirange)
 RETURNS integer
 LANGUAGE sql
 STABLE
AS $function$
  SELECT CASE
    WHEN NOT spot.booked_during && needed THEN spot.spaces
    WHEN spot.spaces = 2 THEN 1
    ELSE free_spaces(spot.id, spot.spaces, needed)
  END
$function$;

CREATE FUNCTION full_periods(spot text, spaces integer, within tstzrange)
 RETURNS tstzmultirange
 LANGUAGE plpgsql
 STABLE
AS $function$
BEGIN
  RETURN periods_with_cars(spot, spaces, spaces, within) + (
    SELECT coalesce(range_agg(during * within), '{}') FROM occupancies
    WHERE spot_id = spot AND kind = 'closure' AND during && within
  );
END $function$;

CREATE FUNCTION guard_booking_status()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
BEGIN
  IF current_setting('oprit.transition', true) IS DISTINCT FROM NEW.id || ' ' || NEW.status THEN
    RAISE check_violation USING MESSAGE = 'a status changes only by a transition', CONSTRAINT = 'status_by_transition';
  END IF;
  RETURN NEW;
END $function$;

CREATE FUNCTION guard_occupancy()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
DECLARE
  claim record;
  capacity integer;
  gained tstzmultirange;
BEGIN
  FOR claim IN
    SELECT spot_id, booking_id, array_agg(id) AS ids, range_agg(during) AS wanted
    FROM changed WHERE kind = 'booking' AND overstay_id IS NULL GROUP BY spot_id, booking_id
  LOOP
    SELECT spaces INTO capacity FROM spots WHERE id = claim.spot_id;
    SELECT claim.wanted - coalesce(range_agg(during) FILTER (WHERE spot_id = claim.spot_id), '{}') INTO gained
    FROM occupancies WHERE booking_id = claim.booking_id AND id <> ALL (claim.ids);
    IF periods_with_cars(claim.spot_id, capacity, capacity + 1, range_merge(claim.wanted)) && gained OR (
      EXISTS (SELECT FROM occupancies WHERE spot_id = claim.spot_id AND kind = 'closure' AND during && gained)
      AND NOT EXISTS (SELECT FROM bookings WHERE id = claim.booking_id AND status = 'confirmed' AND stay ? 'monthly')
    ) THEN
      RAISE exclusion_violation USING MESSAGE = 'no free space', CONSTRAINT = 'occupancy_within_capacity';
    END IF;
  END LOOP;
  RETURN NULL;
END $function$;

CREATE FUNCTION has_spots_open_in_part(origin point, radius_m double precision, needed_hours bit)
 RETURNS boolean
 LANGUAGE plpgsql
 STABLE
 SET enable_seqscan TO 'off'
 SET enable_bitmapscan TO 'off'
 SET plan_cache_mode TO 'force_generic_plan'
AS $function$
BEGIN
  RETURN EXISTS (
    SELECT FROM spots
    WHERE status = 'published' AND weekly_hours <> ~0::bit(672) AND position <@ circle(origin, radius_m)
      AND (weekly_hours & needed_hours) NOT IN (needed_hours, 0::bit(672))
  );
END $function$;

CREATE FUNCTION is_closed(instant timestamptz)
 RETURNS boolean
 LANGUAGE sql
 STABLE
AS $function$
  SELECT EXISTS (SELECT FROM closed_periods WHERE last_day >= (instant AT TIME ZONE 'Europe/Brussels')::date)
$function$;

CREATE FUNCTION is_lot(spaces integer)
 RETURNS boolean
 LANGUAGE sql
 IMMUTABLE
AS $function$
  SELECT spaces > 20
$function$;

CREATE FUNCTION is_offered(spot spots, needed tstzmultirange, needed_hours bit, notice_given integer)
 RETURNS boolean
 LANGUAGE sql
 IMMUTABLE
AS $function$
  SELECT spot.status = 'published'
    AND spot.notice_minutes <= notice_given
    AND (spot.weekly_hours & needed_hours) = needed_hours
    AND NOT spot.full_during && needed
$function$;

CREATE FUNCTION listed_postcode(code text)
 RETURNS TABLE(postcode text, city text, latitude double precision, longitude double precision)
 LANGUAGE sql
 STABLE
AS $function$
  SELECT s.postcode, mode() WITHIN GROUP (ORDER BY s.city),
    percentile_disc(0.5) WITHIN GROUP (ORDER BY s.latitude), percentile_disc(0.5) WITHIN GROUP (ORDER BY s.longitude)
  FROM spots s WHERE s.status = 'published' AND s.postcode = code GROUP BY s.postcode
$function$;

CREATE FUNCTION listed_streets_like(words text[], whole text, wanted integer)
 RETURNS TABLE(street text, postcode text, city text, latitude double precision, longitude double precision)
 LANGUAGE plpgsql
 STABLE
 SET "pg_trgm.word_similarity_threshold" TO '0.55'
 SET enable_seqscan TO 'off'
AS $function$
BEGIN
  RETURN QUERY
    SELECT * FROM (
      SELECT s.street, s.postcode, mode() WITHIN GROUP (ORDER BY s.city) AS city,
        percentile_disc(0.5) WITHIN GROUP (ORDER BY s.latitude), percentile_disc(0.5) WITHIN GROUP (ORDER BY s.longitude)
      FROM spots s WHERE s.status = 'published' AND without_accents(s.street) %> ANY (words)
      GROUP BY s.street, s.postcode
    ) AS listed
    ORDER BY similarity(without_accents(concat_ws(' ', listed.street, listed.postcode, listed.city)), whole) DESC, 1, 2
    LIMIT wanted;
END $function$;

CREATE FUNCTION lot_days_within(spot text, within tstzrange)
 RETURNS SETOF lot_days
 LANGUAGE sql
 STABLE
AS $function$
  SELECT * FROM lot_days
  WHERE spot_id = spot AND tstzrange(starts_at, ends_at) && within
    AND starts_at > coalesce(lower(within), '-infinity') - interval '25 hours'
    AND starts_at < coalesce(upper(within), 'infinity')
$function$;

CREATE FUNCTION most_cars_on_lot(spot text, needed tstzmultirange)
 RETURNS integer
 LANGUAGE plpgsql
 STABLE
 SET jit TO 'off'
 SET plan_cache_mode TO 'force_generic_plan'
 SET enable_seqscan TO 'off'
AS $function$
BEGIN
  RETURN (
    SELECT coalesce(max(all_day + CASE WHEN period @> tstzrange(starts_at, ends_at) THEN peak ELSE (
      SELECT coalesce(max(level), 0) FROM unnest(
        levels[width_bucket(lower(period), moments) : width_bucket(upper(period) - interval '1 microsecond', moments)]
      ) AS level
    ) END), 0)
    FROM unnest(needed) AS period, LATERAL (SELECT * FROM lot_days_within(spot, period) OFFSET 0) AS day
  );
END $function$;

CREATE FUNCTION nearest_offered_spots(origin point, radius_m double precision, from_m integer, wanted integer, needed tstzmultirange, needed_hours bit, notice_given integer, types text[], needed_features text[], sizes_cm integer[], by_month boolean, ask_about_hours boolean)
 RETURNS TABLE(spot spots, distance_m integer, available_spaces integer, others_open_in_part boolean)
 LANGUAGE plpgsql
 STABLE
 SET enable_seqscan TO 'off'
 SET enable_bitmapscan TO 'off'
 SET plan_cache_mode TO 'force_generic_plan'
AS $function$
DECLARE
  -- A cursor stops the scan at the row it is asked for; a FOR loop over a query reads ahead.
  candidates NO SCROLL CURSOR FOR
    SELECT s, round(s.position <-> origin)::integer AS metres, free_spaces(s, needed) AS free
    FROM spots s
    WHERE s.position <@ circle(origin, radius_m)
      AND round(s.position <-> origin) >= from_m
      AND is_offered(s, needed, needed_hours, notice_given)
      AND passes_filters(s, types, needed_features, sizes_cm, by_month)
    ORDER BY s.position <-> origin;
BEGIN
  -- Asked here to save the search a second round trip.
  IF ask_about_hours THEN others_open_in_part := has_spots_open_in_part(origin, radius_m, needed_hours); END IF;
  FOR candidate IN candidates LOOP
    EXIT WHEN wanted <= 0 AND candidate.metres > distance_m;
    spot := candidate.s;
    distance_m := candidate.metres;
    available_spaces := candidate.free;
    RETURN NEXT;
    IF candidate.metres > from_m THEN wanted := wanted - 1; END IF;
  END LOOP;
END $function$;

CREATE FUNCTION note_spot_change()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
BEGIN
  IF 'published' IN (OLD.status, NEW.status) THEN
    INSERT INTO spot_changes VALUES (coalesce(NEW.id, OLD.id), pg_current_xact_id(), now())
    ON CONFLICT (spot_id) DO UPDATE SET changed_in = excluded.changed_in, changed_at = excluded.changed_at
    WHERE (spot_changes.changed_in, spot_changes.changed_at) <> (excluded.changed_in, excluded.changed_at);
  END IF;
  RETURN NULL;
END $function$;

CREATE FUNCTION note_unsummed_booking()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
BEGIN
  IF TG_TABLE_NAME = 'bookings' THEN
    INSERT INTO unsummed (owner_id, booking_id) VALUES (NEW.owner_id, NEW.id);
  ELSE
    INSERT INTO unsummed (owner_id, booking_id)
    SELECT owner_id, id FROM bookings WHERE id = coalesce(NEW.booking_id, OLD.booking_id);
  END IF;
  RETURN NULL;
END $function$;

CREATE FUNCTION note_unsummed_lines()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
BEGIN
  INSERT INTO unsummed (owner_id, booking_id, line_id)
  SELECT coalesce(owner_id, (SELECT owner_id FROM bookings WHERE id = added.booking_id)), booking_id, id FROM added;
  RETURN NULL;
END $function$;

CREATE FUNCTION passes_filters(spot spots, types text[], features text[], sizes_cm integer[], by_month boolean)
 RETURNS boolean
 LANGUAGE sql
 IMMUTABLE
AS $function$
  SELECT (types IS NULL OR spot.type = ANY (types))
    AND (features IS NULL OR spot.features @> features)
    AND (spot.max_length_cm < sizes_cm[1] OR spot.max_width_cm < sizes_cm[2] OR spot.max_height_cm < sizes_cm[3])
      IS NOT TRUE
    AND (NOT by_month OR spot.month_price IS NOT NULL)
$function$;

CREATE FUNCTION periods_with_cars(spot text, spaces integer, cars integer, within tstzrange)
 RETURNS tstzmultirange
 LANGUAGE plpgsql
 STABLE
 SET jit TO 'off'
 SET plan_cache_mode TO 'force_generic_plan'
AS $function$
BEGIN
  IF NOT is_lot(spaces) THEN
    RETURN multirange(within)
      * (SELECT coalesce(range_agg(during), '{}') FROM booked_levels(spot, within) WHERE taken >= cars);
  END IF;
  RETURN multirange(within) * (
    SELECT coalesce(range_agg(during), '{}') FROM lot_days_within(spot, within), LATERAL (
      SELECT tstzrange(starts_at, ends_at) WHERE all_day >= cars
      UNION ALL
      SELECT tstzrange(since, until) FROM unnest(moments, moments[2:], levels) AS step (since, until, level)
      WHERE all_day < cars AND all_day + level >= cars
    ) AS crowded (during)
    WHERE all_day + peak >= cars
  );
END $function$;

CREATE FUNCTION place_terms(search_text text, kind text, latitude double precision, longitude double precision)
 RETURNS tsvector
 LANGUAGE sql
 IMMUTABLE PARALLEL SAFE
RETURN array_to_tsvector((array_remove(string_to_array(search_text, ' '), '') || ARRAY[CASE WHEN (kind = 'street') THEN '#street' WHEN (kind = ANY (ARRAY['town', 'postcode'])) THEN '#area' ELSE '#other' END, ((('@' || ((floor((latitude * (10)::double precision)))::integer)::text) || '/') || ((floor((longitude * (8)::double precision)))::integer)::text)]));

CREATE FUNCTION places_with_terms(queries tsquery[], south double precision, north double precision, west double precision, east double precision, wanted integer)
 RETURNS SETOF places
 LANGUAGE plpgsql
 STABLE
 SET enable_seqscan TO 'off'
 SET plan_cache_mode TO 'force_generic_plan'
AS $function$
declare
  terms tsquery;
  given integer;
begin
  foreach terms in array queries loop
    return query
      select * from places
      where place_terms(search_text, kind, latitude, longitude) @@ terms
        and latitude between south and north and longitude between west and east
      order by importance desc, length(search_text), id
      limit wanted;
    get diagnostics given = row_count;
    wanted := wanted - given;
    exit when wanted = 0;
  end loop;
end
$function$;

CREATE FUNCTION queue_spot_index_update()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
BEGIN
  PERFORM graphile_worker.add_job('update-spot-index', '{}', queue_name => 'spot-index');
  RETURN NULL;
END $function$;

CREATE FUNCTION recount_lot(spot text, spaces integer)
 RETURNS void
 LANGUAGE plpgsql
AS $function$
BEGIN
  DELETE FROM lot_days WHERE spot_id = spot;
  IF is_lot(spaces) THEN
    PERFORM count_on_lot(spot, ARRAY(SELECT during FROM occupancies WHERE spot_id = spot AND kind = 'booking'), 1);
  END IF;
END $function$;

CREATE FUNCTION refuse_audit_change()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
BEGIN
  RAISE check_violation USING MESSAGE = 'the audit log is append-only', CONSTRAINT = 'audit_append_only';
END $function$;

CREATE FUNCTION refuse_closed_period()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
BEGIN
  IF is_closed(NEW.at) THEN
    RAISE check_violation USING MESSAGE = 'the period is closed', CONSTRAINT = 'period_is_closed';
  END IF;
  RETURN NULL;
END $function$;

CREATE FUNCTION refuse_document_change()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
BEGIN
  RAISE check_violation USING MESSAGE = 'an issued document does not change', CONSTRAINT = 'document_is_final';
END $function$;

CREATE FUNCTION refuse_ledger_change()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
BEGIN
  RAISE check_violation USING MESSAGE = 'the ledger is append-only', CONSTRAINT = 'ledger_append_only';
END $function$;

CREATE FUNCTION refuse_order_change()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
BEGIN
  RAISE check_violation USING MESSAGE = 'what was sold does not change', CONSTRAINT = 'order_is_final';
END $function$;

CREATE FUNCTION searchable_words(spot spots)
 RETURNS text[]
 LANGUAGE plpgsql
 STABLE
AS $function$
DECLARE
  whole text := concat_ws(' ', spot.name, spot.type, array_to_string(spot.features, ' '),
    spot.street, spot.postcode, spot.city, spot.description);
BEGIN
  whole := lower(regexp_replace(normalize(whole, NFKD), '[\u0300-\u036f]', '', 'g'));
  whole := replace(replace(replace(whole, 'ß', 'ss'), 'œ', 'oe'), 'æ', 'ae');
  -- The punctuation of ASCII, Latin-1 and typography, whatever the database's locale.
  whole := regexp_replace(whole, '[\u0001-\u001f!-/:-@[-`{-\u00bf\u2000-\u206f]+', ' ', 'g');
  RETURN ARRAY(
    SELECT DISTINCT left(word, 60) COLLATE "C" FROM unnest(string_to_array(whole, ' ')) AS word WHERE word <> '' ORDER BY 1
  );
END $function$;

CREATE FUNCTION share_books()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
BEGIN
  PERFORM pg_advisory_xact_lock_shared(hashtext('books'), hashtext('all'));
  RETURN NULL;
END $function$;

CREATE FUNCTION summarise_new_capacity()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
BEGIN
  IF is_lot(NEW.spaces) <> is_lot(OLD.spaces) THEN PERFORM recount_lot(NEW.id, NEW.spaces); END IF;
  NEW.full_during := full_periods(NEW.id, NEW.spaces, '(,)');
  NEW.booked_during := booked_periods(NEW.id, NEW.spaces);
  RETURN NEW;
END $function$;

CREATE FUNCTION summarise_places()
 RETURNS void
 LANGUAGE sql
AS $function$
  delete from places_summary;
  insert into places_summary (words, street_areas)
  select
    (
      select coalesce(string_agg(word, ' ' order by word), '')
      from (
        select distinct word collate "C" as word from places, string_to_table(search_text, ' ') word
        where kind not in ('town', 'postcode')
      ) words
    ),
    (
      select coalesce(jsonb_agg(area order by postcode, streets desc, municipality), '[]')
      from (
        select postcode, municipality, count(*) as streets,
          round(avg(latitude)::numeric, 4) as latitude, round(avg(longitude)::numeric, 4) as longitude,
          min(latitude) as south, max(latitude) as north, min(longitude) as west, max(longitude) as east
        from places where kind = 'street' and postcode is not null and municipality is not null
        group by postcode, municipality
      ) area
    );
$function$;

CREATE FUNCTION summarise_reviews()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
DECLARE
  spot text := coalesce(NEW.spot_id, OLD.spot_id);
BEGIN
  PERFORM FROM spots WHERE id = spot FOR NO KEY UPDATE;
  UPDATE spots SET (rating_count, rating_sum) = (
    SELECT count(*), coalesce(sum(rating), 0) FROM reviews WHERE spot_id = spot AND hidden_at IS NULL
  ) WHERE id = spot;
  RETURN NULL;
END $function$;

CREATE FUNCTION without_accents(written text)
 RETURNS text
 LANGUAGE sql
 IMMUTABLE PARALLEL SAFE
AS $function$
  SELECT replace(replace(lower(regexp_replace(normalize(written, NFKD), '[\u0300-\u036f]', '', 'g')), 'ß', 'ss'), 'œ', 'oe')
$function$;
