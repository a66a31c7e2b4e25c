-- A page of conversations, and a chart of activity, are read from these alone.
DROP INDEX items_by_session;
CREATE INDEX items_by_session ON items (session, time, grp, agent) WHERE session IS NOT NULL;
CREATE INDEX turns_by_time ON items (time, agent, project, session) WHERE session IS NOT NULL;
