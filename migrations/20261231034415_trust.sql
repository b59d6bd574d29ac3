alter table users add column phone text;

create table listing_checks (
  spot_id text not null references spots on delete cascade,
  kind text not null check (kind in ('first_listing', 'shared_address')),
  opened_at timestamptz not null,
  is_announced boolean not null default false,
  primary key (spot_id, kind)
);

create table listing_reports (
  id uuid primary key default gen_random_uuid(),
  spot_id text references spots on delete set null,
  postcode text not null,
  reason text not null,
  message text not null,
  email text not null,
  language text not null,
  opened_at timestamptz not null,
  is_announced boolean not null default false,
  closed_at timestamptz,
  outcome text check (outcome in ('looks_right', 'suspended', 'removed')),
  check ((closed_at is null) = (outcome is null))
);
create index listing_reports_by_spot on listing_reports (spot_id);
create index listing_reports_by_email on listing_reports (email);

create table address_claims (
  spot_id text not null references spots on delete cascade,
  address_key text not null,
  owner_id text not null,
  primary key (spot_id, address_key)
);
create index address_claims_by_key on address_claims (address_key, owner_id);

create table addresses_to_compare (
  position bigint primary key generated always as identity,
  spot_id text not null references spots on delete cascade
);
create index addresses_to_compare_by_spot on addresses_to_compare (spot_id);

-- Oldest first, so that of two owners who claim an address the later one is queued.
insert into addresses_to_compare (spot_id) select id from spots where status <> 'draft' order by created_at, id;
