-- Earlier entries never learnt the name, and cannot be changed.
ALTER TABLE audit_log ADD COLUMN assistant text;

ALTER TABLE staff_drafts ADD COLUMN amount integer;

-- An approved draft's amount is in the entry that its action wrote. An open refund has it as it was typed.
UPDATE staff_drafts draft SET amount = coalesce(
  (SELECT (entry.details ->> 'amount')::integer FROM audit_log entry
   WHERE draft.verdict = 'approved' AND entry.action = draft.action AND entry.subjects @> ARRAY[draft.subject]
     AND entry.at >= draft.decided_at
   ORDER BY entry.id LIMIT 1),
  100 * replace(substring(input::text FROM '"amount":"[^0-9".,]*([0-9]{1,7}(?:[.,][0-9]{1,2})?)[^0-9"]*"'), ',', '.')::numeric);
