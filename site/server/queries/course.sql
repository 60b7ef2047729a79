-- name: findSchedule
SELECT opens, closes, hide_answers AS hideAnswers FROM schedules WHERE problem = :problem;

-- name: setSchedule
REPLACE INTO schedules (problem, opens, closes, hide_answers) VALUES (:problem, :opens, :closes, :hideAnswers);

-- name: progressMembers
SELECT id, name, role FROM users WHERE role <> 'built-in' ORDER BY folded_name;

-- name: progressAnswers
-- Of one member's answers to a problem, the best comes last. An `:author` of 0 means everyone.
SELECT a.author_id AS authorId, a.problem, a.id, a.status, r.verdict FROM {answerTables}
WHERE (r.is_listed = 1 OR r.is_latest = 1) AND a.status <> 'withdrawn' AND (:author = 0 OR a.author_id = :author)
ORDER BY a.status <> 'rejected', r.verdict <> 'wrong', a.status = 'published', r.verdict = 'right', a.id;

-- name: bestRanks
SELECT author_id, problem, MIN(place) FROM (
  SELECT a.author_id, s.problem,
    ROW_NUMBER() OVER (PARTITION BY s.problem, s.device_id ORDER BY s.total_median, a.id) AS place
  FROM {answerTables} JOIN series s ON s.answer_id = a.id
  WHERE r.is_listed = 1 AND s.pieces = 0 AND s.run_by = 'members' AND s.runners > 0
) places
WHERE :author = 0 OR author_id = :author GROUP BY author_id, problem;

-- name: addNews
INSERT INTO news (user_id, kind, answer_id, comment_id, actor_id, seen, created)
VALUES (:id, :kind, :answer, :comment, :actor, 0, :now);

-- name: moderators
SELECT id FROM users WHERE role = 'moderator';

-- name: participants
SELECT author_id AS id FROM answers WHERE id = :answer AND shipped_as = ''
UNION SELECT author_id FROM comments WHERE answer_id = :answer;

-- name: forkedAuthor
SELECT parent.author_id AS id FROM answers fork JOIN answers parent ON parent.id = fork.parent_id
WHERE fork.id = :history AND parent.shipped_as = '';

-- name: ownNews
{answerTables} JOIN news n ON n.answer_id = a.id JOIN users actor ON actor.id = n.actor_id
WHERE n.user_id = :user AND actor.role <> 'suspended' AND {visible}
  AND (n.kind <> 'waiting' OR (:moderator = 1 AND {waiting}))

-- name: listNews
SELECT n.id, n.kind, n.seen, n.created, actor.name AS actor, a.id AS answer, a.title,
  CASE WHEN n.kind IN ('rejected', 'taken-down') AND a.status = 'rejected' THEN a.reason ELSE '' END AS reason
FROM {ownNews} AND (:cursor = 0 OR n.id < :cursor) ORDER BY n.id DESC LIMIT :count;

-- name: unseenNews
SELECT n.id FROM {ownNews} AND n.seen = 0;

-- name: markNewsSeen
UPDATE news SET seen = 1 WHERE id = :id;
