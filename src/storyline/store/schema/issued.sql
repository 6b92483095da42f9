-- What the story has told its user, and so must not take back. Aliases and stems are JSON lists.
CREATE TABLE topic_nodes (
    id INTEGER PRIMARY KEY,
    parent INTEGER,
    label TEXT NOT NULL,
    aliases TEXT NOT NULL,
    stems TEXT NOT NULL
);

-- A series is the updates of one node at one setting. "at" and "since" count days, or seconds.
CREATE TABLE updates (
    id INTEGER PRIMARY KEY,
    series TEXT NOT NULL,
    step TEXT NOT NULL,
    at INTEGER NOT NULL,
    since INTEGER NOT NULL,
    newest INTEGER NOT NULL,
    documents INTEGER NOT NULL,
    through INTEGER NOT NULL
);

-- References, not text, so that removing a document erases it here too.
CREATE TABLE update_sentences (
    owner INTEGER NOT NULL REFERENCES updates (id) ON DELETE CASCADE,
    row INTEGER NOT NULL REFERENCES documents (row) ON DELETE CASCADE,
    field TEXT NOT NULL CHECK (field IN ('text', 'title')),
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    key TEXT NOT NULL,
    copies INTEGER NOT NULL,
    strong INTEGER NOT NULL
);
CREATE INDEX update_sentences_by_row ON update_sentences (row);
