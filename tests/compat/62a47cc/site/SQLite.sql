PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE migrations (version INTEGER PRIMARY KEY);
INSERT INTO migrations VALUES(1);
CREATE TABLE settings (
  id INTEGER PRIMARY KEY,
  publish_at_once INTEGER NOT NULL,
  registration_open INTEGER NOT NULL
);
INSERT INTO settings VALUES(1,0,0);
CREATE TABLE users (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name VARCHAR(40) NOT NULL,
  folded_name VARCHAR(40) NOT NULL UNIQUE,
  password_hash VARCHAR(128) NOT NULL,
  role VARCHAR(16) NOT NULL,
  created BIGINT NOT NULL
);
INSERT INTO users VALUES(1,'built-in','built-in','','built-in',0);
INSERT INTO users VALUES(2,'teacher','teacher','$argon2id$v=19$m=65536,t=2,p=1$V2ANOtrda2kucnijDKwcWg$214sH8l3jRMS3ar5gNgk7IC0RT79ftEt7sFXFimwxJ8','moderator',1798284235);
INSERT INTO users VALUES(3,'Ada','ada','$argon2id$v=19$m=65536,t=2,p=1$1ppJbEDD4PmXSSHoUyXKYA$inCHCnItUT2kwhtCwYaS7CiIJeqerBoKRksdxDH29Ks','member',1798284235);
INSERT INTO users VALUES(4,'bo.b','bo.b','$argon2id$v=19$m=65536,t=2,p=1$B2u0l2aqsyrEHGBA7u0nlQ$GmzusJMLq+CSVQH02iJzQpjgnNs5THN5nz9dI4zbiek','member',1798284235);
INSERT INTO users VALUES(5,'rogue','rogue','$argon2id$v=19$m=65536,t=2,p=1$7jdVbEcs9QtqTOwNn50BhA$8vmDDtc3BnaB0R9djvhwwSHqkf+QJtq2VchsZnwwJj8','suspended',1798284235);
CREATE TABLE sessions (
  token_digest VARCHAR(64) PRIMARY KEY,
  user_id BIGINT NOT NULL,
  expires BIGINT NOT NULL
);
INSERT INTO sessions VALUES('3c189b84ec158ab9418026d93876b8212c6c8802b3cb9fa69c513d05fc19e7ff',2,1800876235);
INSERT INTO sessions VALUES('a3866163df430fa066dd2df2e8ed4e00b6fda5098017237869d36bbc26e5d76d',3,1800876235);
INSERT INTO sessions VALUES('1348620e828c3e58ebdbcbbd528d202a7f084a1e420f55cff5d27dde75308421',4,1800876235);
CREATE TABLE rate_counters (
  counter VARCHAR(64) PRIMARY KEY,
  used INTEGER NOT NULL,
  expires BIGINT NOT NULL,
  UNIQUE (expires, counter)
);
INSERT INTO rate_counters VALUES('7e4efe65eaff562abc5b03d27d626eafd6c6f50c24dfd425588e4560f959dd89',1,1798284835);
INSERT INTO rate_counters VALUES('44a1fdca16966084f8818031b36fc4f0b9b6ccf7d70b24a8ae96de02619a08d3',3,1798284835);
INSERT INTO rate_counters VALUES('a217b7853c0b43f2b8b5913a1e54d7fb3fae424bbd78172fc36e6969d08dcf0d',4,1798284835);
INSERT INTO rate_counters VALUES('601f759092c4ca6ed6b488f19429cc4a7802aa5253b2a5290e8d966a0cc3cafb',1,1798284835);
INSERT INTO rate_counters VALUES('2438aeabfcd0c7b8d114e3e04b3d8a8a162a486a06715d5b30cff3b664d20d98',4,1798284835);
INSERT INTO rate_counters VALUES('09bcc2d7ca52e343369b63fec7c97c9115ab6bb4f84bfeea986fa579d28a1dc8',17,1798284835);
INSERT INTO rate_counters VALUES('6aa4fc62a15c0bea8ecec3800969648a401bb6744ccebaf4a0c41589d5162646',2,1798284835);
INSERT INTO rate_counters VALUES('1cb1989d51739827cade5ad6ec2af6ca8ed14d78fc870e79349bb55f5b762474',2,1798284835);
INSERT INTO rate_counters VALUES('f94e95c7c12bbdebf340839ad33f9627352531ccdecafbe038ccd92f232b89d9',1,1798284835);
INSERT INTO rate_counters VALUES('f42b6dc54a8e55e5e9cc635148f29999cec7ae28dc7a230e9027cdf9ecc08d7d',1,1798284835);
CREATE TABLE answers (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  problem VARCHAR(64) NOT NULL,
  author_id BIGINT NOT NULL,
  parent_id BIGINT NOT NULL, 
  revision INTEGER NOT NULL,
  shipped_as VARCHAR(64) NOT NULL, 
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
);
INSERT INTO answers VALUES(1,'squares',1,0,1,'plain','Plain','One work-item for each number.',replace('const gpu = await cl.open();\nconst { kernels } = await gpu.build(source);\n\nexport function solve({ a }) {\n  const values = gpu.buffer(a);\n  kernels.square({ global: a.length }, values);\n  return values.read();\n}\n','\n',char(10)),replace('kernel void square(global float* a) { a[get_global_id(0)] *= a[get_global_id(0)]; }\n// An earlier text.\n','\n',char(10)),'published','',1798284234);
INSERT INTO answers VALUES(2,'squares',1,1,2,'plain','Plain','One work-item for each number.',replace('const gpu = await cl.open();\nconst { kernels } = await gpu.build(source);\n\nexport function solve({ a }) {\n  const values = gpu.buffer(a);\n  kernels.square({ global: a.length }, values);\n  return values.read();\n}\n','\n',char(10)),replace('kernel void square(global float* a) { a[get_global_id(0)] *= a[get_global_id(0)]; }\n','\n',char(10)),'published','',1798284234);
INSERT INTO answers VALUES(3,'squares',3,0,1,'','First',replace(replace('About First\r\n2','\r',char(13)),'\n',char(10)),'export function solve() {}','''); -- :title \ 日本語 🧮 <b>','published','It is published.',1798284235);
INSERT INTO answers VALUES(4,'squares',3,3,2,'','Second',replace(replace('About Second\r\n2','\r',char(13)),'\n',char(10)),'export function solve() {}','''); -- :title \ 日本語 🧮 <b>','published','It is published.',1798284235);
INSERT INTO answers VALUES(5,'squares',3,4,3,'','Third, rejected',replace(replace('About Third, rejected\r\n2','\r',char(13)),'\n',char(10)),'export function solve() {}','''); -- :title \ 日本語 🧮 <b>','rejected','It is rejected.',1798284235);
INSERT INTO answers VALUES(6,'squares',3,4,3,'','Third again, pending',replace(replace('About Third again, pending\r\n2','\r',char(13)),'\n',char(10)),'export function solve() {}','''); -- :title \ 日本語 🧮 <b>','pending','',1798284235);
INSERT INTO answers VALUES(7,'squares',4,3,1,'','''); -- :title \ 日本語 🧮 <b>',replace(replace('About ''); -- :title \ 日本語 🧮 <b>\r\n2','\r',char(13)),'\n',char(10)),'export function solve() {}','''); -- :title \ 日本語 🧮 <b>','published','It is published.',1798284235);
CREATE TABLE comments (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  answer_id BIGINT NOT NULL,
  author_id BIGINT NOT NULL,
  body MEDIUMTEXT NOT NULL,
  created BIGINT NOT NULL,
  UNIQUE (answer_id, id)
);
INSERT INTO comments VALUES(1,4,4,'''); -- :title \ 日本語 🧮 <b>',1798284235);
INSERT INTO comments VALUES(2,4,5,'Spam',1798284235);
CREATE TABLE devices (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  digest VARCHAR(64) NOT NULL UNIQUE,
  type VARCHAR(16) NOT NULL,
  vendor VARCHAR(200) NOT NULL,
  name VARCHAR(200) NOT NULL,
  platform VARCHAR(200) NOT NULL,
  compute_units INTEGER NOT NULL,
  clock_mhz INTEGER NOT NULL
);
INSERT INTO devices VALUES(1,'3021c771c890dde85a11f95d761d0b97c784ad35a426e9d0b1c265d2b54050aa','gpu','Test vendor','Test device','Test',8,1500);
INSERT INTO devices VALUES(2,'6377801e083dd864618c2a7b58b1357969f6d4ee51632e9208cb1c77c9aa127a','cpu','Test vendor','''); -- :title \ 日本語 🧮 <b>','Test',8,1500);
CREATE TABLE series (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  problem VARCHAR(64) NOT NULL,
  answer_id BIGINT NOT NULL,
  device_id BIGINT NOT NULL,
  pieces INTEGER NOT NULL, 
  run_by VARCHAR(16) NOT NULL, 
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
);
INSERT INTO series VALUES(1,'squares',3,1,0,'members',3,1,5.0,6.0,7.0,2.5,3.0,3.5,10.0,12.0,14.0,90.0);
INSERT INTO series VALUES(2,'squares',4,1,0,'members',3,1,10.0,10.0,10.0,5.0,5.0,5.0,20.0,20.0,20.0,90.0);
INSERT INTO series VALUES(3,'squares',7,2,0,'members',1,1,15.0,15.0,15.0,7.5,7.5,7.5,30.0,30.0,30.0,0.0);
INSERT INTO series VALUES(4,'squares',4,1,0,'author',1,1,2.5,2.5,2.5,1.25,1.25,1.25,5.0,5.0,5.0,0.0);
INSERT INTO series VALUES(5,'squares',7,1,1,'visitors',1,1,8.0,8.0,8.0,0.25,0.25,0.25,9.0,9.0,9.0,0.0);
INSERT INTO series VALUES(6,'squares',7,1,4,'visitors',1,1,2.0,2.0,2.0,0.25,0.25,0.25,9.0,9.0,9.0,0.0);
CREATE TABLE runs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  series_id BIGINT NOT NULL,
  answer_id BIGINT NOT NULL,
  user_id BIGINT NOT NULL, 
  counted INTEGER NOT NULL, 
  browser VARCHAR(200) NOT NULL,
  driver VARCHAR(200) NOT NULL,
  core_ms DOUBLE NOT NULL,
  copy_ms DOUBLE NOT NULL,
  total_ms DOUBLE NOT NULL,
  javascript_ms DOUBLE NOT NULL, 
  created BIGINT NOT NULL,
  UNIQUE (series_id, counted, id),
  UNIQUE (user_id, counted, series_id, id),
  UNIQUE (answer_id, id)
);
INSERT INTO runs VALUES(1,1,3,4,1,'Test 1','1',5.0,2.5,10.0,90.0,1798284235);
INSERT INTO runs VALUES(2,1,3,4,1,'Test 1','1',6.0,3.0,12.0,90.0,1798284235);
INSERT INTO runs VALUES(3,1,3,4,1,'Test 1','1',7.0,3.5,14.0,90.0,1798284235);
INSERT INTO runs VALUES(4,2,4,4,1,'Test 1','1',10.0,5.0,20.0,90.0,1798284235);
INSERT INTO runs VALUES(5,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0.0,1798284235);
INSERT INTO runs VALUES(6,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0.0,1798284235);
INSERT INTO runs VALUES(7,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0.0,1798284235);
INSERT INTO runs VALUES(8,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0.0,1798284235);
INSERT INTO runs VALUES(9,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0.0,1798284235);
INSERT INTO runs VALUES(10,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0.0,1798284235);
INSERT INTO runs VALUES(11,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0.0,1798284235);
INSERT INTO runs VALUES(12,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0.0,1798284235);
INSERT INTO runs VALUES(13,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0.0,1798284235);
INSERT INTO runs VALUES(14,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0.0,1798284235);
INSERT INTO runs VALUES(15,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0.0,1798284235);
INSERT INTO runs VALUES(16,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0.0,1798284235);
INSERT INTO runs VALUES(17,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0.0,1798284235);
INSERT INTO runs VALUES(18,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0.0,1798284235);
INSERT INTO runs VALUES(19,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0.0,1798284235);
INSERT INTO runs VALUES(20,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0.0,1798284235);
INSERT INTO runs VALUES(21,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0.0,1798284235);
INSERT INTO runs VALUES(22,3,7,3,1,'Test 1','1',15.0,7.5,30.0,0.0,1798284235);
INSERT INTO runs VALUES(23,4,4,3,1,'Test 1','1',2.5,1.25,5.0,0.0,1798284235);
INSERT INTO runs VALUES(24,5,7,0,1,'Test 1','1',8.0,0.25,9.0,0.0,1798284235);
INSERT INTO runs VALUES(25,6,7,0,1,'Test 1','1',2.0,0.25,9.0,0.0,1798284235);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('users',5);
INSERT INTO sqlite_sequence VALUES('answers',7);
INSERT INTO sqlite_sequence VALUES('devices',2);
INSERT INTO sqlite_sequence VALUES('series',6);
INSERT INTO sqlite_sequence VALUES('runs',25);
INSERT INTO sqlite_sequence VALUES('comments',2);
COMMIT;
