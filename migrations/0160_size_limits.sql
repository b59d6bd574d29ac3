ALTER TABLE spots ADD COLUMN max_length_cm integer, ADD COLUMN max_width_cm integer;
