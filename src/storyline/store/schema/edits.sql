-- What the user did to a sentence. It goes when its document is removed.
CREATE TABLE sentence_edits (
    row INTEGER NOT NULL REFERENCES documents (row) ON DELETE CASCADE,
    field TEXT NOT NULL,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    pinned INTEGER NOT NULL,
    hidden INTEGER NOT NULL,
    date TEXT,
    listed TEXT,
    note TEXT,
    PRIMARY KEY (row, field, start)
) WITHOUT ROWID;

CREATE TABLE topic_names (topic INTEGER PRIMARY KEY, name TEXT NOT NULL);
