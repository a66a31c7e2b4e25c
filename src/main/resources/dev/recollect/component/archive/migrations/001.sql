-- One row: which archive this is, and the number of its last change.
CREATE TABLE archive (identity TEXT NOT NULL, last_change INTEGER NOT NULL);
INSERT INTO archive VALUES (lower(hex(randomblob(16))), 0);

-- The body is the item as JSON. The other columns repeat what is looked up. Times are epoch ms.
CREATE TABLE items (
  seq INTEGER PRIMARY KEY,
  id INTEGER NOT NULL UNIQUE,
  type TEXT NOT NULL,
  project INTEGER NOT NULL,
  grp INTEGER NOT NULL,
  position INTEGER NOT NULL,
  time INTEGER NOT NULL,
  agent TEXT,
  session TEXT,
  body BLOB NOT NULL
);
CREATE INDEX items_by_group ON items (grp, position);
CREATE INDEX items_by_project ON items (type, project, time, agent);
CREATE INDEX items_by_session ON items (session) WHERE session IS NOT NULL;

-- What the index must drop, numbered like the items.
CREATE TABLE removals (seq INTEGER PRIMARY KEY, type TEXT NOT NULL, id INTEGER NOT NULL UNIQUE);

-- Ids that must not come back, and conversations whose title must not.
CREATE TABLE forgotten (id INTEGER PRIMARY KEY, type TEXT NOT NULL);

CREATE TABLE titles (conversation INTEGER PRIMARY KEY, title TEXT NOT NULL);

CREATE TABLE projects (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);
CREATE TABLE aliases (
  kind TEXT NOT NULL,
  value TEXT NOT NULL,
  project INTEGER NOT NULL,
  PRIMARY KEY (kind, value)
) WITHOUT ROWID;

CREATE TABLE holdings (
  holder INTEGER NOT NULL,
  name INTEGER NOT NULL,
  stamp TEXT NOT NULL,
  grp INTEGER NOT NULL,
  PRIMARY KEY (holder, name)
) WITHOUT ROWID;
CREATE INDEX holdings_by_group ON holdings (grp);

CREATE TABLE skipped (
  holder INTEGER NOT NULL,
  name INTEGER NOT NULL,
  source TEXT NOT NULL,
  reason TEXT NOT NULL,
  count INTEGER NOT NULL,
  PRIMARY KEY (holder, name, reason)
) WITHOUT ROWID;

CREATE TABLE state (name TEXT PRIMARY KEY, value TEXT NOT NULL);
