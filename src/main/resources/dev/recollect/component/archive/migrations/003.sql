-- Hashes that a turn is found by: the files it edited, the commits it made, the errors it fixed.
CREATE TABLE traces (
  trace INTEGER NOT NULL,
  time INTEGER NOT NULL,
  turn INTEGER NOT NULL,
  PRIMARY KEY (trace, time, turn)
) WITHOUT ROWID;
CREATE INDEX traces_by_turn ON traces (turn);

-- What each commit did with a turn's work. Both are ids of items.
CREATE TABLE links (
  turn INTEGER NOT NULL,
  sha INTEGER NOT NULL,
  detail TEXT NOT NULL,
  PRIMARY KEY (turn, sha)
) WITHOUT ROWID;
CREATE INDEX links_by_commit ON links (sha);
