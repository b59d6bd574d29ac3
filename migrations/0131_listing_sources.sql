-- The owner's listing on a partner's site, from which this one was imported.
ALTER TABLE listing_drafts ADD COLUMN source_url text;
ALTER TABLE spot_secrets ADD COLUMN source_url text;
