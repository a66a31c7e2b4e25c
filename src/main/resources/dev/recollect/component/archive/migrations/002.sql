-- The registry's tables. Solved issues themselves are items. Times are epoch ms.
CREATE TABLE counters (name TEXT PRIMARY KEY, value BIGINT NOT NULL);
INSERT INTO counters (name, value) VALUES ('issue', 0), ('audit', 0);

-- Every id ever given out, and the hash of every request and imported block that made an entry.
CREATE TABLE issue_keys (name TEXT PRIMARY KEY, si_id TEXT NOT NULL);

-- The change by which an audience lost an entry, so that copies drop it and nobody else hears of it.
CREATE TABLE departures (
  si_id TEXT NOT NULL,
  audience TEXT NOT NULL,
  seq BIGINT NOT NULL,
  PRIMARY KEY (si_id, audience)
);
CREATE INDEX departures_by_audience ON departures (audience, seq);

CREATE TABLE tokens (
  id TEXT PRIMARY KEY,
  secret_hash TEXT NOT NULL UNIQUE,
  user_name TEXT NOT NULL,
  team TEXT,
  admin INTEGER NOT NULL,
  created BIGINT NOT NULL,
  revoked BIGINT
);

CREATE TABLE audit (
  seq BIGINT PRIMARY KEY,
  time BIGINT NOT NULL,
  actor TEXT NOT NULL,
  action TEXT NOT NULL,
  subject TEXT NOT NULL,
  detail TEXT NOT NULL
);

-- Entries that wait for the team's server.
CREATE TABLE outbox (si_id TEXT PRIMARY KEY, seq BIGINT NOT NULL, refusal TEXT);
