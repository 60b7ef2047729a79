-- A query includes a part by writing its name in braces. `:user` and `:moderator` describe whoever is asking.

-- name: summary
a.id, a.problem, u.name AS author, a.revision, a.title, a.status, a.created, r.verdict, r.device

-- name: answerTables
answers a JOIN users u ON u.id = a.author_id JOIN revisions r ON r.answer_id = a.id

-- name: visible
(:moderator = 1 OR a.author_id = :user OR (a.status = 'published' AND NOT EXISTS (
  SELECT 1 FROM schedules w WHERE w.problem = a.problem
    AND (w.opens > :now OR (w.hide_answers = 1 AND a.shipped_as = '' AND (w.closes = 0 OR w.closes > :now))))))

-- name: addAnswer
INSERT INTO answers
  (problem, author_id, parent_id, revision, shipped_as, title, comment, script, kernel, status, reason, created)
VALUES (:problem, :author, :parent, 1, :shippedAs, :title, :comment, :script, :kernel, :status, '', :now);

-- name: findAnswer
SELECT {summary}, a.author_id AS authorId, r.first_id AS history, a.parent_id AS parent, a.comment, a.script, a.kernel,
  a.reason
FROM {answerTables} WHERE a.id = :answer AND {visible};

-- name: publishedAnswers
SELECT {summary} FROM {answerTables}
WHERE a.problem = :problem AND a.status = 'published' AND r.is_listed = 1 AND {visible}
  AND (:cursor = 0 OR a.id < :cursor)
ORDER BY a.id DESC LIMIT :count;

-- name: answersOf
SELECT {summary} FROM {answerTables}
WHERE a.author_id = :author AND (r.is_listed = 1 OR r.is_latest = 1) AND {visible} AND (:cursor = 0 OR a.id < :cursor)
ORDER BY a.id DESC LIMIT :count;

-- name: waiting
a.status = 'pending' AND r.is_latest = 1

-- name: pendingAnswers
SELECT {summary} FROM {answerTables} WHERE {waiting} AND a.id > :cursor ORDER BY a.id LIMIT :count;

-- name: countPending
SELECT COUNT(*) FROM {answerTables} WHERE {waiting};

-- name: rejectedAnswers
SELECT {summary}, a.reason FROM {answerTables}
WHERE a.status = 'rejected' AND (:cursor = 0 OR a.id < :cursor) ORDER BY a.id DESC LIMIT :count;

-- name: derivedAnswers
SELECT {summary} FROM {answerTables}
WHERE a.parent_id = :answer AND (a.status = 'published' OR a.author_id = :user) AND {visible} AND a.id > :cursor
ORDER BY a.id LIMIT :count;

-- name: visibleHistory
SELECT {summary} FROM {answerTables} WHERE r.first_id = :history AND {visible} ORDER BY a.id;

-- name: forks
SELECT {summary} FROM {answerTables}
  JOIN answers fork ON fork.id = r.first_id JOIN revisions source ON source.answer_id = fork.parent_id
WHERE source.first_id = :history AND r.is_listed = 1 AND {visible} AND a.id > :cursor ORDER BY a.id LIMIT :count;

-- name: countAnswers
SELECT a.problem, COUNT(*) FROM {answerTables} WHERE r.is_listed = 1 AND {visible} GROUP BY a.problem;

-- name: setStatus
UPDATE answers SET status = :status, reason = :reason WHERE id = :answer;

-- name: setLastRun
UPDATE revisions SET verdict = :verdict, device = :device WHERE answer_id = :answer;

-- name: builtInAnswers
SELECT a.id, r.first_id AS history, a.problem, a.shipped_as AS folder, a.title, a.comment, a.script, a.kernel
FROM {answerTables}
WHERE a.author_id = :author AND a.id = (SELECT MAX(answer_id) FROM revisions WHERE first_id = r.first_id) ORDER BY a.id;

-- name: renameBuiltIn
UPDATE answers SET shipped_as = :folder WHERE id IN (SELECT answer_id FROM revisions WHERE first_id = :history);

-- name: answersWithoutHistory
SELECT a.id FROM answers a LEFT JOIN revisions r ON r.answer_id = a.id WHERE r.answer_id IS NULL ORDER BY a.id;

-- name: revisedHistory
SELECT r.first_id AS history FROM answers a JOIN answers parent ON parent.id = a.parent_id
  JOIN revisions r ON r.answer_id = parent.id
WHERE a.id = :answer AND parent.author_id = a.author_id;

-- name: history
SELECT a.id, a.status FROM revisions r JOIN answers a ON a.id = r.answer_id WHERE r.first_id = :history ORDER BY a.id;

-- name: addRevision
INSERT INTO revisions (answer_id, first_id, is_latest, is_listed, verdict, device)
VALUES (:answer, :history, 0, 0, 'unrun', '');
UPDATE answers SET revision = (SELECT COUNT(*) FROM revisions WHERE first_id = :history) WHERE id = :answer;

-- name: markRevisions
UPDATE revisions SET is_latest = (answer_id = :latest), is_listed = (answer_id = :listed) WHERE first_id = :history;

-- name: addComment
INSERT INTO comments (answer_id, author_id, body, created) VALUES (:answer, :user, :body, :now);

-- name: listComments
SELECT c.id, u.name AS author, c.body, c.created FROM comments c JOIN users u ON u.id = c.author_id
WHERE c.answer_id = :answer AND u.role <> 'suspended' AND c.id > :cursor ORDER BY c.id LIMIT :count;

-- name: findComment
SELECT author_id AS authorId FROM comments WHERE id = :comment;

-- name: dropComment
DELETE FROM comments WHERE id = :comment;
DELETE FROM news WHERE comment_id = :comment;
