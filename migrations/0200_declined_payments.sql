-- A payment that the bank refused is told apart from one whose time ran out. Earlier ones stay 'expired'.
ALTER TABLE payments
  DROP CONSTRAINT payments_status_check,
  ADD CONSTRAINT payments_status_check
    CHECK (status IN ('open', 'processing', 'lapsed', 'expired', 'declined', 'paid', 'rejected'));
