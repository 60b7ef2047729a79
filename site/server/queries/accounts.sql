-- name: findUser
SELECT id, name, role, password_hash AS passwordHash FROM users WHERE folded_name = :folded;

-- name: addUser
INSERT INTO users (name, folded_name, password_hash, role, created) VALUES (:name, :folded, :hash, :role, :now);

-- name: setRole
UPDATE users SET role = :role WHERE id = :user;

-- name: setPassword
UPDATE users SET password_hash = :hash WHERE id = :user;

-- name: listUsers
SELECT id, name, role, created FROM users WHERE role <> 'built-in' AND id > :cursor ORDER BY id LIMIT :count;

-- name: addSession
INSERT INTO sessions (token_digest, user_id, expires) VALUES (:digest, :user, :expires);

-- name: findSession
SELECT u.id, u.name, u.role FROM sessions s JOIN users u ON u.id = s.user_id
WHERE s.token_digest = :digest AND s.expires > :now AND u.role <> 'suspended';

-- name: dropSession
DELETE FROM sessions WHERE token_digest = :digest;

-- name: dropSessionsOf
DELETE FROM sessions WHERE user_id = :user;

-- name: dropOldSessions
DELETE FROM sessions WHERE expires <= :now;
