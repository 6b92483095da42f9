-- No login, key or leave to reach a private host is here: `key` only names one in the user's own configuration.
CREATE TABLE follows (
    source TEXT PRIMARY KEY,
    key TEXT NOT NULL,
    query TEXT,
    full_text INTEGER NOT NULL,
    cursor TEXT NOT NULL,
    articles TEXT NOT NULL,
    last_success REAL,
    last_error TEXT,
    last_error_time REAL,
    failures INTEGER NOT NULL,
    not_before REAL NOT NULL
);
