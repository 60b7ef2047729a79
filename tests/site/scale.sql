INSERT INTO runs
  (series_id, answer_id, user_id, counted, browser, driver, core_ms, copy_ms, total_ms, javascript_ms, created)
WITH digits (d) AS (
  SELECT 0 UNION SELECT 1 UNION SELECT 2 UNION SELECT 3 UNION SELECT 4
  UNION SELECT 5 UNION SELECT 6 UNION SELECT 7 UNION SELECT 8 UNION SELECT 9
),
thousand (t) AS (SELECT a.d * 100 + b.d * 10 + c.d FROM digits a, digits b, digits c),
numbers (n) AS (SELECT high.t * 1000 + low.t FROM thousand high, thousand low)
SELECT 1 + n % {devices}, 1, 100 + n % 9973, 1, 'Test 1', '1', 5, 2, 10 + n % 97 / 10.0, 100, 0
FROM numbers WHERE n < {count};

UPDATE series SET runs = (SELECT COUNT(*) FROM runs r WHERE r.series_id = series.id);
