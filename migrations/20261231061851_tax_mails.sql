ALTER TABLE tax_profiles
  ADD COLUMN hold_mailed_at timestamptz,
  ADD COLUMN limit_neared_in integer,
  ADD COLUMN limit_passed_in integer;
