-- A draft whose price step was finished before it asked for a month price stays finished.
UPDATE listing_drafts SET answers = '{"month_price": null}' || answers WHERE answers ? 'week_price';
