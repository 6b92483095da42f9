-- A row never changes its text: a rewrite is a new row, and the old one gets a revision number.
CREATE TABLE documents (
    row INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL,
    revision INTEGER,
    date TEXT,
    source TEXT,
    source_type TEXT NOT NULL,
    url TEXT,
    feed TEXT,
    title TEXT,
    text TEXT NOT NULL
);
CREATE INDEX revisions ON documents (id) WHERE revision IS NOT NULL;

-- Digests by which a feed's item is known as one that the user removed.
CREATE TABLE removed (digest TEXT PRIMARY KEY) WITHOUT ROWID;

CREATE TABLE state (name TEXT PRIMARY KEY, value) WITHOUT ROWID;

-- The analysis. It can be deleted at any time, and is then rebuilt from the documents.
CREATE TABLE cache (
    owner TEXT NOT NULL,
    name TEXT NOT NULL,
    part INTEGER NOT NULL,
    type TEXT NOT NULL,
    checksum INTEGER NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (owner, name, part)
);
