-- `taken` is what the bank holds or has kept. `loss` is the part of it that the ledger has written off, by account.
ALTER TABLE disputes
  ADD COLUMN taken integer NOT NULL DEFAULT 0,
  ADD COLUMN loss jsonb NOT NULL DEFAULT '{}',
  ADD COLUMN revision integer NOT NULL DEFAULT 1;

UPDATE disputes SET
  taken = CASE WHEN withdrawn AND status <> 'won' THEN amount ELSE 0 END,
  loss = coalesce((
    SELECT jsonb_object_agg(line.account, line.amount)
    FROM ledger_entries entry JOIN ledger_lines line ON line.entry_id = entry.id
    WHERE entry.key = 'dispute_lost:' || disputes.id), '{}');

ALTER TABLE disputes DROP COLUMN withdrawn;

-- What the guest was last mailed about a refund.
ALTER TABLE refunds ADD COLUMN announced text CHECK (announced IN ('refunded', 'delayed'));

UPDATE refunds SET announced = 'refunded' WHERE status = 'succeeded';
