-- Both are told to the guest, so neither can be filled from the resolution, which was written for colleagues.
ALTER TABLE support_cases
  ADD COLUMN finding text CHECK (finding IN ('unusable', 'solved', 'as_listed', 'unconfirmed')),
  ADD COLUMN answer text;
