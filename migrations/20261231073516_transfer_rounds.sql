-- A charge that was settled can owe its owner more after all, as when a lost dispute is won on appeal.
ALTER TABLE transfers
  ADD COLUMN round integer NOT NULL DEFAULT 1,
  DROP CONSTRAINT transfers_pkey,
  ADD PRIMARY KEY (payment_id, round);
