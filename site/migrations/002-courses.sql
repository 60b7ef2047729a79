-- Only new tables: MySQL has no ALTER TABLE that is safe to repeat. The server gives the answers that it finds their
-- rows of `revisions` when it starts.

-- One row for each answer. The revisions of one answer are its history, and share a first_id.
CREATE TABLE IF NOT EXISTS revisions (
  answer_id BIGINT PRIMARY KEY,
  first_id BIGINT NOT NULL,
  is_latest INTEGER NOT NULL, -- 1 for the history's newest revision that is not withdrawn
  is_listed INTEGER NOT NULL, -- 1 for its newest published revision
  verdict VARCHAR(16) NOT NULL, -- of its author's last run: right, wrong or unrun
  device VARCHAR(300) NOT NULL,
  UNIQUE (first_id, answer_id)
) {options};

CREATE TABLE IF NOT EXISTS schedules (
  problem VARCHAR(64) PRIMARY KEY,
  opens BIGINT NOT NULL, -- 0 if there is no such date
  closes BIGINT NOT NULL,
  hide_answers INTEGER NOT NULL
) {options};

CREATE TABLE IF NOT EXISTS news (
  id {id},
  user_id BIGINT NOT NULL, -- who is told
  kind VARCHAR(16) NOT NULL,
  answer_id BIGINT NOT NULL,
  comment_id BIGINT NOT NULL, -- 0 unless it tells of a comment
  actor_id BIGINT NOT NULL,
  seen INTEGER NOT NULL,
  created BIGINT NOT NULL,
  UNIQUE (user_id, id)
) {options};

-- What each post with a key made, so that a repeat of the post makes nothing more.
CREATE TABLE IF NOT EXISTS receipts (
  digest VARCHAR(64) PRIMARY KEY,
  made_id BIGINT NOT NULL
) {options};

CREATE TABLE IF NOT EXISTS reset_links (
  user_id BIGINT PRIMARY KEY,
  token_digest VARCHAR(64) NOT NULL UNIQUE,
  expires BIGINT NOT NULL
) {options};

-- The browsers in which each member has signed in.
CREATE TABLE IF NOT EXISTS known_browsers (
  user_id BIGINT NOT NULL,
  token_digest VARCHAR(64) NOT NULL,
  expires BIGINT NOT NULL,
  PRIMARY KEY (user_id, token_digest)
) {options};

CREATE TABLE IF NOT EXISTS suspensions (
  user_id BIGINT PRIMARY KEY,
  former_role VARCHAR(16) NOT NULL
) {options};
