-- name: addAnswer
INSERT INTO answers
  (problem, author_id, parent_id, revision, shipped_as, title, comment, script, kernel, status, reason, created)
VALUES (:problem, :author, :parent, :revision, :shippedAs, :title, :comment, :script, :kernel, :status, '', :now);

-- name: findAnswer
SELECT a.id, a.problem, a.author_id AS authorId, u.name AS author, a.parent_id AS parent, a.revision, a.title,
  a.comment, a.script, a.kernel, a.status, a.reason, a.created
FROM answers a JOIN users u ON u.id = a.author_id WHERE a.id = :answer;

-- name: shippedAnswers
SELECT id, revision, title, comment, script, kernel FROM answers
WHERE author_id = :author AND problem = :problem AND shipped_as = :shippedAs ORDER BY id DESC;

-- name: publishedAnswers
SELECT a.id, a.problem, u.name AS author, a.revision, a.title, a.status, a.created
FROM answers a JOIN users u ON u.id = a.author_id
WHERE a.problem = :problem AND a.status = 'published' AND (:cursor = 0 OR a.id < :cursor)
ORDER BY a.id DESC LIMIT :count;

-- name: ownAnswers
SELECT a.id, a.problem, u.name AS author, a.revision, a.title, a.status, a.created
FROM answers a JOIN users u ON u.id = a.author_id
WHERE a.author_id = :user AND (:cursor = 0 OR a.id < :cursor) ORDER BY a.id DESC LIMIT :count;

-- name: pendingAnswers
SELECT a.id, a.problem, u.name AS author, a.revision, a.title, a.status, a.created
FROM answers a JOIN users u ON u.id = a.author_id
WHERE a.status = 'pending' AND a.id > :cursor ORDER BY a.id LIMIT :count;

-- name: derivedAnswers
SELECT a.id, a.problem, u.name AS author, a.revision, a.title, a.status, a.created
FROM answers a JOIN users u ON u.id = a.author_id
WHERE a.parent_id = :answer AND (a.status = 'published' OR a.author_id = :user) AND a.id > :cursor
ORDER BY a.id LIMIT :count;

-- name: countAnswers
SELECT problem, COUNT(*) AS answerCount FROM answers WHERE status = 'published' GROUP BY problem;

-- name: reviewAnswer
UPDATE answers SET status = :status, reason = :reason WHERE id = :answer;

-- name: addComment
INSERT INTO comments (answer_id, author_id, body, created) VALUES (:answer, :user, :body, :now);

-- name: listComments
SELECT c.id, u.name AS author, c.body, c.created FROM comments c JOIN users u ON u.id = c.author_id
WHERE c.answer_id = :answer AND c.id > :cursor ORDER BY c.id LIMIT :count;

-- name: findComment
SELECT author_id AS authorId FROM comments WHERE id = :comment;

-- name: dropComment
DELETE FROM comments WHERE id = :comment;
