-- A guess is known by its coordinates, so no position of an address has to be kept for it.
DROP TABLE guessed_pins;
