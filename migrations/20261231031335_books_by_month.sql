-- Each month of a monthly stay is paid out and counted by itself. It is named by its last day.
ALTER TABLE ledger_lines ADD COLUMN month date;
ALTER TABLE transfers ADD COLUMN month date;

ALTER TABLE orders ADD COLUMN sale_id uuid REFERENCES orders;

-- Which days a pattern lets is a rule of the app.
DROP FUNCTION days_in;
