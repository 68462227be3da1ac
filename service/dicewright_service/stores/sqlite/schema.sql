-- Format 1 of the store on disk. Times are Unix seconds. What each table means is in the module of stores/ that is
-- named above it, and a backup has the same rows (stores/rows.py).

-- clock.py
CREATE TABLE clock (
    ticked_at REAL NOT NULL,
    ticks INTEGER NOT NULL,
    downtime REAL NOT NULL,
    resumed_at REAL NOT NULL,
    went_back INTEGER NOT NULL,
    restored INTEGER NOT NULL,
    restoring INTEGER NOT NULL,
    retired_at REAL NOT NULL,
    handed_over INTEGER NOT NULL
);
INSERT INTO clock VALUES (0, 0, 0, 0, 0, 0, 0, 0, 0);

-- sessions.py
CREATE TABLE sessions (
    id TEXT PRIMARY KEY,
    revision INTEGER NOT NULL,
    logged INTEGER NOT NULL,
    keep_until REAL,
    answers_until REAL,
    record BLOB NOT NULL
);
CREATE INDEX sessions_by_expiry ON sessions (keep_until) WHERE keep_until IS NOT NULL;
CREATE INDEX sessions_by_answers ON sessions (answers_until) WHERE answers_until > 0;
CREATE TABLE updates (session TEXT NOT NULL, number INTEGER NOT NULL, body BLOB NOT NULL, UNIQUE (session, number));
CREATE TABLE answers (
    session TEXT,
    name TEXT,
    revision INTEGER, -- null for one that lasts
    value BLOB NOT NULL,
    PRIMARY KEY (session, name)
) WITHOUT ROWID;
CREATE TABLE outbox (session TEXT NOT NULL, number INTEGER NOT NULL, owed BLOB NOT NULL, UNIQUE (session, number));
CREATE TRIGGER sessions_go_whole AFTER DELETE ON sessions BEGIN
    DELETE FROM updates WHERE session = old.id;
    DELETE FROM answers WHERE session = old.id;
END;

-- sqlite/polling.py. Not in a backup. The latest change is never deleted, so no number comes twice.
CREATE TABLE listeners (name TEXT PRIMARY KEY, expires_at REAL NOT NULL) WITHOUT ROWID;
CREATE TABLE changes (number INTEGER PRIMARY KEY, session TEXT NOT NULL, writer TEXT NOT NULL);

-- alarms.py
CREATE TABLE alarms (kind TEXT, name TEXT, at REAL NOT NULL, PRIMARY KEY (kind, name)) WITHOUT ROWID;
CREATE INDEX alarms_by_time ON alarms (kind, at);

-- reservations.py
CREATE TABLE reservations (name TEXT PRIMARY KEY, value BLOB NOT NULL, expires_at REAL) WITHOUT ROWID;
CREATE INDEX reservations_by_expiry ON reservations (expires_at);

-- quotas.py
CREATE TABLE openers (session TEXT PRIMARY KEY, caller TEXT NOT NULL) WITHOUT ROWID;
CREATE INDEX openers_by_caller ON openers (caller);
CREATE TABLE accounts (name TEXT PRIMARY KEY, expires_at REAL NOT NULL) WITHOUT ROWID;
CREATE TABLE rates (name TEXT PRIMARY KEY, count INTEGER NOT NULL, expires_at REAL NOT NULL) WITHOUT ROWID;
CREATE INDEX accounts_by_expiry ON accounts (expires_at);
CREATE INDEX rates_by_expiry ON rates (expires_at);

-- lists.py
CREATE TABLE listings (
    app TEXT,
    session TEXT,
    version INTEGER NOT NULL,
    expires_at REAL NOT NULL,
    members TEXT NOT NULL,
    PRIMARY KEY (app, session)
);
CREATE INDEX listings_by_expiry ON listings (app, expires_at);
CREATE TABLE members (app TEXT, member TEXT, PRIMARY KEY (app, member)) WITHOUT ROWID;
CREATE TABLE forgotten (app TEXT, user TEXT, at REAL NOT NULL, PRIMARY KEY (app, user)) WITHOUT ROWID;

-- boards.py
CREATE TABLE boards (app TEXT, name TEXT, id TEXT NOT NULL UNIQUE, definition BLOB NOT NULL, PRIMARY KEY (app, name));
CREATE TABLE records (board TEXT, user TEXT, place TEXT, record BLOB NOT NULL, PRIMARY KEY (board, user));
CREATE INDEX records_by_place ON records (board, place);
-- How many records share each rank, so that a rank is a sum over the better scores and not a count of their holders.
CREATE TABLE ties (board TEXT, score TEXT, count INTEGER NOT NULL, PRIMARY KEY (board, score)) WITHOUT ROWID;
CREATE TRIGGER record_added AFTER INSERT ON records WHEN new.place IS NOT NULL BEGIN
    INSERT INTO ties VALUES (new.board, substr(new.place, 1, instr(new.place, '-') - 1), 1)
    ON CONFLICT (board, score) DO UPDATE SET count = count + 1;
END;
CREATE TRIGGER record_removed AFTER DELETE ON records WHEN old.place IS NOT NULL BEGIN
    UPDATE ties SET count = count - 1 WHERE board = old.board AND score = substr(old.place, 1, instr(old.place, '-') - 1);
END;
CREATE TRIGGER tie_emptied AFTER UPDATE ON ties WHEN new.count = 0 BEGIN
    DELETE FROM ties WHERE board = new.board AND score = new.score;
END;
CREATE TABLE transcripts (session TEXT PRIMARY KEY, board TEXT NOT NULL, transcript BLOB NOT NULL);
CREATE INDEX transcripts_by_board ON transcripts (board);
CREATE TABLE deleted_boards (id TEXT PRIMARY KEY) WITHOUT ROWID;

-- players.py
CREATE TABLE players (id TEXT PRIMARY KEY, due_at REAL, record BLOB NOT NULL) WITHOUT ROWID;
CREATE INDEX players_by_time ON players (due_at) WHERE due_at IS NOT NULL;

-- seeks.py. Not in a backup.
CREATE TABLE seeks (
    app TEXT,
    user TEXT,
    member TEXT NOT NULL,
    expires_at REAL NOT NULL,
    seek BLOB NOT NULL,
    PRIMARY KEY (app, user)
);
CREATE INDEX seeks_by_member ON seeks (app, member, expires_at);
CREATE INDEX seeks_by_expiry ON seeks (expires_at);

-- webhooks.py
CREATE TABLE webhooks (app TEXT, session TEXT, number INTEGER, body BLOB NOT NULL, PRIMARY KEY (app, session, number));
CREATE TABLE queues (
    app TEXT,
    session TEXT,
    due_at REAL NOT NULL,
    failures INTEGER NOT NULL,
    PRIMARY KEY (app, session)
) WITHOUT ROWID;
CREATE INDEX queues_by_time ON queues (app, due_at);
CREATE TABLE last_webhooks (
    app TEXT,
    session TEXT,
    number INTEGER NOT NULL,
    expires_at REAL NOT NULL,
    PRIMARY KEY (app, session)
) WITHOUT ROWID;
CREATE INDEX last_webhooks_by_expiry ON last_webhooks (expires_at);

-- How many rows `openers` has, and `webhooks` for each app. SQLite would count them one by one, for every new one.
CREATE TABLE counts (kind TEXT, app TEXT, count INTEGER NOT NULL, PRIMARY KEY (kind, app)) WITHOUT ROWID;
INSERT INTO counts VALUES ('openers', '', 0);
CREATE TRIGGER opener_added AFTER INSERT ON openers BEGIN
    UPDATE counts SET count = count + 1 WHERE kind = 'openers';
END;
CREATE TRIGGER opener_removed AFTER DELETE ON openers BEGIN
    UPDATE counts SET count = count - 1 WHERE kind = 'openers';
END;
CREATE TRIGGER webhook_added AFTER INSERT ON webhooks BEGIN
    INSERT INTO counts VALUES ('webhooks', new.app, 1) ON CONFLICT (kind, app) DO UPDATE SET count = count + 1;
END;
CREATE TRIGGER webhook_removed AFTER DELETE ON webhooks BEGIN
    UPDATE counts SET count = count - 1 WHERE kind = 'webhooks' AND app = old.app;
END;
