-- One row: whether `oprit demo` or `oprit start` ran on this database first.
create table installation (
  singleton boolean primary key default true check (singleton),
  mode text not null check (mode in ('demo', 'production'))
);
--> statement-breakpoint
-- Counters that every instance shares. Losing them in a crash is harmless, so they skip the log.
create unlogged table rate_limits (
  key text primary key,
  points integer not null,
  resets_at timestamptz not null
);
