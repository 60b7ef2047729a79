-- name: sqlite.connect
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;

-- name: mysql.connect
SET SESSION sql_mode = 'STRICT_ALL_TABLES,ONLY_FULL_GROUP_BY';

-- name: sqlite.begin
BEGIN IMMEDIATE;

-- name: mysql.begin
START TRANSACTION;
SELECT id FROM settings WHERE id = 1 FOR UPDATE;

-- name: commit
COMMIT;

-- name: rollback
ROLLBACK;

-- name: mysql.lockSchema
SELECT GET_LOCK('pagecl-site-schema', 600);

-- name: mysql.unlockSchema
SELECT RELEASE_LOCK('pagecl-site-schema');

-- name: createMigrations
CREATE TABLE IF NOT EXISTS migrations (version INTEGER PRIMARY KEY);

-- name: countMigrations
SELECT COUNT(*) FROM migrations;

-- name: addMigration
INSERT INTO migrations (version) VALUES (:version);

-- name: dropOldCounters
DELETE FROM rate_counters WHERE expires <= :now;

-- name: findCounter
SELECT used, expires FROM rate_counters WHERE counter = :counter AND expires > :now;

-- name: setCounter
REPLACE INTO rate_counters (counter, used, expires) VALUES (:counter, :used, :expires);

-- name: dropCounter
DELETE FROM rate_counters WHERE counter = :counter;

-- name: settings
SELECT publish_at_once AS publishAtOnce, registration_open AS registrationOpen FROM settings;

-- name: setSettings
UPDATE settings SET publish_at_once = :publishAtOnce, registration_open = :registrationOpen;

-- name: findReceipt
SELECT made_id AS id FROM receipts WHERE digest = :digest;

-- name: setReceipt
REPLACE INTO receipts (digest, made_id) VALUES (:digest, :id);
