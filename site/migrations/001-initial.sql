-- One text serves SQLite and MySQL: the server fills in {id} and {options}. Indexes are written as UNIQUE keys that
-- end in the id, the one form that both accept inside CREATE TABLE. MySQL commits each statement by itself, so every
-- statement must be safe to repeat. Times of day are seconds since 1970, durations are milliseconds.

CREATE TABLE IF NOT EXISTS settings (
  id INTEGER PRIMARY KEY,
  publish_at_once INTEGER NOT NULL,
  registration_open INTEGER NOT NULL
) {options};

REPLACE INTO settings (id, publish_at_once, registration_open) VALUES (1, 0, 1);

CREATE TABLE IF NOT EXISTS users (
  id {id},
  name VARCHAR(40) NOT NULL,
  folded_name VARCHAR(40) NOT NULL UNIQUE,
  password_hash VARCHAR(128) NOT NULL,
  role VARCHAR(16) NOT NULL,
  created BIGINT NOT NULL
) {options};

REPLACE INTO users (id, name, folded_name, password_hash, role, created)
VALUES (1, 'built-in', 'built-in', '', 'built-in', 0);

CREATE TABLE IF NOT EXISTS sessions (
  token_digest VARCHAR(64) PRIMARY KEY,
  user_id BIGINT NOT NULL,
  expires BIGINT NOT NULL
) {options};

CREATE TABLE IF NOT EXISTS rate_counters (
  counter VARCHAR(64) PRIMARY KEY,
  used INTEGER NOT NULL,
  expires BIGINT NOT NULL,
  UNIQUE (expires, counter)
) {options};

CREATE TABLE IF NOT EXISTS answers (
  id {id},
  problem VARCHAR(64) NOT NULL,
  author_id BIGINT NOT NULL,
  parent_id BIGINT NOT NULL, -- 0 if it is neither a revision nor a fork
  revision INTEGER NOT NULL,
  shipped_as VARCHAR(64) NOT NULL, -- its folder, if it comes with the problem
  title VARCHAR(120) NOT NULL,
  comment MEDIUMTEXT NOT NULL,
  script MEDIUMTEXT NOT NULL,
  kernel MEDIUMTEXT NOT NULL,
  status VARCHAR(16) NOT NULL,
  reason MEDIUMTEXT NOT NULL,
  created BIGINT NOT NULL,
  UNIQUE (problem, status, id),
  UNIQUE (status, id),
  UNIQUE (author_id, id),
  UNIQUE (parent_id, id)
) {options};

CREATE TABLE IF NOT EXISTS comments (
  id {id},
  answer_id BIGINT NOT NULL,
  author_id BIGINT NOT NULL,
  body MEDIUMTEXT NOT NULL,
  created BIGINT NOT NULL,
  UNIQUE (answer_id, id)
) {options};

CREATE TABLE IF NOT EXISTS devices (
  id {id},
  digest VARCHAR(64) NOT NULL UNIQUE,
  type VARCHAR(16) NOT NULL,
  vendor VARCHAR(200) NOT NULL,
  name VARCHAR(200) NOT NULL,
  platform VARCHAR(200) NOT NULL,
  compute_units INTEGER NOT NULL,
  clock_mhz INTEGER NOT NULL
) {options};

-- The runs of one answer on one device, in one number of pieces, by one kind of runner, and their summary. Pages read
-- these rows and never the runs, so their cost does not grow with the runs.
CREATE TABLE IF NOT EXISTS series (
  id {id},
  problem VARCHAR(64) NOT NULL,
  answer_id BIGINT NOT NULL,
  device_id BIGINT NOT NULL,
  pieces INTEGER NOT NULL, -- 0 if the answer chose
  run_by VARCHAR(16) NOT NULL, -- members, author or visitors
  runs BIGINT NOT NULL DEFAULT 0,
  runners INTEGER NOT NULL DEFAULT 0,
  core_low DOUBLE NOT NULL DEFAULT 0,
  core_median DOUBLE NOT NULL DEFAULT 0,
  core_high DOUBLE NOT NULL DEFAULT 0,
  copy_low DOUBLE NOT NULL DEFAULT 0,
  copy_median DOUBLE NOT NULL DEFAULT 0,
  copy_high DOUBLE NOT NULL DEFAULT 0,
  total_low DOUBLE NOT NULL DEFAULT 0,
  total_median DOUBLE NOT NULL DEFAULT 0,
  total_high DOUBLE NOT NULL DEFAULT 0,
  javascript_median DOUBLE NOT NULL DEFAULT 0,
  UNIQUE (answer_id, device_id, pieces, run_by),
  UNIQUE (problem, pieces, device_id, id)
) {options};

CREATE TABLE IF NOT EXISTS runs (
  id {id},
  series_id BIGINT NOT NULL,
  answer_id BIGINT NOT NULL,
  user_id BIGINT NOT NULL, -- 0 for a visitor
  counted INTEGER NOT NULL, -- 1 while it is among its member's latest in the series
  browser VARCHAR(200) NOT NULL,
  driver VARCHAR(200) NOT NULL,
  core_ms DOUBLE NOT NULL,
  copy_ms DOUBLE NOT NULL,
  total_ms DOUBLE NOT NULL,
  javascript_ms DOUBLE NOT NULL, -- plain JavaScript on the same machine, or 0
  created BIGINT NOT NULL,
  UNIQUE (series_id, counted, id),
  UNIQUE (user_id, counted, series_id, id),
  UNIQUE (answer_id, id)
) {options};
