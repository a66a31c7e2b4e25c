-- A turn's body holds its remarks in place of one answer. Old bodies are still read, so no row
-- changes; the number keeps away the releases that cannot read new ones.
UPDATE archive SET last_change = last_change;
