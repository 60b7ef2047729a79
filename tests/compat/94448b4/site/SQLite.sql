PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE migrations (version INTEGER PRIMARY KEY);
INSERT INTO migrations VALUES(1);
INSERT INTO migrations VALUES(2);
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
INSERT INTO users VALUES(2,'teacher','teacher','$argon2id$v=19$m=65536,t=2,p=1$UmLkyQwLQ5fVkmiA1zBGoQ$UsDC47zMRelvBcs0hXlX1WyCEEIVgT6Ja7DTpqPqLbc','moderator',1798893992);
INSERT INTO users VALUES(3,'Ada','ada','$argon2id$v=19$m=65536,t=2,p=1$uIrsNfaxXNT0ydiB87oKaQ$qNpoi8Lmgl/FTlcCAqIQaHfGPElKVN0J4lGFZRfl/sM','member',1798893992);
INSERT INTO users VALUES(4,'bo.b','bo.b','$argon2id$v=19$m=65536,t=2,p=1$0slARg2CLZKmhanW+20ptw$Nl9L4q+pEWPyt/ddOHOwr9BP2AGCd8ytyJjG3ixXeOE','member',1798893993);
INSERT INTO users VALUES(5,'rogue','rogue','$argon2id$v=19$m=65536,t=2,p=1$mLOKTPiDXPJYUJZtBaKBEA$fVFDlgDDXICLHsccDCe3Id9fzoaMg2l0qust+SfSJMI','suspended',1798893993);
CREATE TABLE sessions (
  token_digest VARCHAR(64) PRIMARY KEY,
  user_id BIGINT NOT NULL,
  expires BIGINT NOT NULL
);
INSERT INTO sessions VALUES('3c7f798821cc3158403975d9399f5d8817321f1934dc79db140e8ba90b817fa7',2,1801485992);
INSERT INTO sessions VALUES('ea9c61f2f7d7c5144726e35c7fd180b2d50f4b85b213a9873a2edcdceab192a6',3,1801485992);
INSERT INTO sessions VALUES('a2d7f8b0f5adff2bd5a1602eccfb8e57e2f53ed7e561526488e07d8471edffb8',4,1801485993);
CREATE TABLE rate_counters (
  counter VARCHAR(64) PRIMARY KEY,
  used INTEGER NOT NULL,
  expires BIGINT NOT NULL,
  UNIQUE (expires, counter)
);
INSERT INTO rate_counters VALUES('7e4efe65eaff562abc5b03d27d626eafd6c6f50c24dfd425588e4560f959dd89',1,1798894592);
INSERT INTO rate_counters VALUES('44a1fdca16966084f8818031b36fc4f0b9b6ccf7d70b24a8ae96de02619a08d3',3,1798894592);
INSERT INTO rate_counters VALUES('a217b7853c0b43f2b8b5913a1e54d7fb3fae424bbd78172fc36e6969d08dcf0d',4,1798894593);
INSERT INTO rate_counters VALUES('601f759092c4ca6ed6b488f19429cc4a7802aa5253b2a5290e8d966a0cc3cafb',2,1798894593);
INSERT INTO rate_counters VALUES('2438aeabfcd0c7b8d114e3e04b3d8a8a162a486a06715d5b30cff3b664d20d98',4,1798894593);
INSERT INTO rate_counters VALUES('09bcc2d7ca52e343369b63fec7c97c9115ab6bb4f84bfeea986fa579d28a1dc8',17,1798894593);
INSERT INTO rate_counters VALUES('6aa4fc62a15c0bea8ecec3800969648a401bb6744ccebaf4a0c41589d5162646',2,1798894593);
INSERT INTO rate_counters VALUES('80728baa2a261cbeff1d2cb9d1b923a76f289fec86275c290f24488673305e09',2,1798894593);
INSERT INTO rate_counters VALUES('f94e95c7c12bbdebf340839ad33f9627352531ccdecafbe038ccd92f232b89d9',1,1798894593);
INSERT INTO rate_counters VALUES('f42b6dc54a8e55e5e9cc635148f29999cec7ae28dc7a230e9027cdf9ecc08d7d',1,1798894593);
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
INSERT INTO answers VALUES(1,'squares',1,0,1,'plain','Plain','One work-item for each number.',replace('const gpu = await cl.open();\nconst { kernels } = await gpu.build(source);\n\nexport function solve({ a }) {\n  const values = gpu.buffer(a);\n  kernels.square({ global: a.length }, values);\n  return values.read();\n}\n','\n',char(10)),replace('kernel void square(global float* a) { a[get_global_id(0)] *= a[get_global_id(0)]; }\n// An earlier text.\n','\n',char(10)),'published','',1798893991);
INSERT INTO answers VALUES(2,'squares',1,1,2,'plain','Plain','One work-item for each number.',replace('const gpu = await cl.open();\nconst { kernels } = await gpu.build(source);\n\nexport function solve({ a }) {\n  const values = gpu.buffer(a);\n  kernels.square({ global: a.length }, values);\n  return values.read();\n}\n','\n',char(10)),replace('kernel void square(global float* a) { a[get_global_id(0)] *= a[get_global_id(0)]; }\n','\n',char(10)),'published','',1798893991);
INSERT INTO answers VALUES(3,'squares',3,0,1,'','First',replace(replace('About First\r\n2','\r',char(13)),'\n',char(10)),'export function solve() {}','''); -- :title \ 日本語 🧮 <b>','published','It is published.',1798893993);
INSERT INTO answers VALUES(4,'squares',3,3,2,'','Second',replace(replace('About Second\r\n2','\r',char(13)),'\n',char(10)),'export function solve() {}','''); -- :title \ 日本語 🧮 <b>','published','It is published.',1798893993);
INSERT INTO answers VALUES(5,'squares',3,4,3,'','Third, rejected',replace(replace('About Third, rejected\r\n2','\r',char(13)),'\n',char(10)),'export function solve() {}','''); -- :title \ 日本語 🧮 <b>','rejected','It is rejected.',1798893993);
INSERT INTO answers VALUES(6,'squares',3,4,4,'','Third again, pending',replace(replace('About Third again, pending\r\n2','\r',char(13)),'\n',char(10)),'export function solve() {}','''); -- :title \ 日本語 🧮 <b>','pending','',1798893993);
INSERT INTO answers VALUES(7,'squares',4,3,1,'','''); -- :title \ 日本語 🧮 <b>',replace(replace('About ''); -- :title \ 日本語 🧮 <b>\r\n2','\r',char(13)),'\n',char(10)),'export function solve() {}','''); -- :title \ 日本語 🧮 <b>','published','It is published.',1798893993);
INSERT INTO answers VALUES(8,'squares',4,0,1,'','Withdrawn',replace(replace('About Withdrawn\r\n2','\r',char(13)),'\n',char(10)),'export function solve() {}','''); -- :title \ 日本語 🧮 <b>','withdrawn','',1798893993);
CREATE TABLE comments (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  answer_id BIGINT NOT NULL,
  author_id BIGINT NOT NULL,
  body MEDIUMTEXT NOT NULL,
  created BIGINT NOT NULL,
  UNIQUE (answer_id, id)
);
INSERT INTO comments VALUES(1,4,4,'''); -- :title \ 日本語 🧮 <b>',1798893993);
INSERT INTO comments VALUES(2,4,5,'Spam',1798893993);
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
INSERT INTO series VALUES(2,'squares',4,1,0,'members',1,1,10.0,10.0,10.0,5.0,5.0,5.0,20.0,20.0,20.0,90.0);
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
INSERT INTO runs VALUES(1,1,3,4,1,'Test 1','1',5.0,2.5,10.0,90.0,1798893993);
INSERT INTO runs VALUES(2,1,3,4,1,'Test 1','1',6.0,3.0,12.0,90.0,1798893993);
INSERT INTO runs VALUES(3,1,3,4,1,'Test 1','1',7.0,3.5,14.0,90.0,1798893993);
INSERT INTO runs VALUES(4,2,4,4,1,'Test 1','1',10.0,5.0,20.0,90.0,1798893993);
INSERT INTO runs VALUES(5,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0.0,1798893993);
INSERT INTO runs VALUES(6,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0.0,1798893993);
INSERT INTO runs VALUES(7,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0.0,1798893993);
INSERT INTO runs VALUES(8,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0.0,1798893993);
INSERT INTO runs VALUES(9,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0.0,1798893993);
INSERT INTO runs VALUES(10,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0.0,1798893993);
INSERT INTO runs VALUES(11,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0.0,1798893993);
INSERT INTO runs VALUES(12,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0.0,1798893993);
INSERT INTO runs VALUES(13,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0.0,1798893993);
INSERT INTO runs VALUES(14,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0.0,1798893993);
INSERT INTO runs VALUES(15,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0.0,1798893993);
INSERT INTO runs VALUES(16,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0.0,1798893993);
INSERT INTO runs VALUES(17,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0.0,1798893993);
INSERT INTO runs VALUES(18,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0.0,1798893993);
INSERT INTO runs VALUES(19,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0.0,1798893993);
INSERT INTO runs VALUES(20,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0.0,1798893993);
INSERT INTO runs VALUES(21,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0.0,1798893993);
INSERT INTO runs VALUES(22,3,7,3,1,'Test 1','1',15.0,7.5,30.0,0.0,1798893993);
INSERT INTO runs VALUES(23,4,4,3,1,'Test 1','1',2.5,1.25,5.0,0.0,1798893993);
INSERT INTO runs VALUES(24,5,7,0,1,'Test 1','1',8.0,0.25,9.0,0.0,1798893993);
INSERT INTO runs VALUES(25,6,7,0,1,'Test 1','1',2.0,0.25,9.0,0.0,1798893993);
CREATE TABLE revisions (
  answer_id BIGINT PRIMARY KEY,
  first_id BIGINT NOT NULL,
  is_latest INTEGER NOT NULL, 
  is_listed INTEGER NOT NULL, 
  verdict VARCHAR(16) NOT NULL, 
  device VARCHAR(300) NOT NULL,
  UNIQUE (first_id, answer_id)
);
INSERT INTO revisions VALUES(1,1,0,0,'unrun','');
INSERT INTO revisions VALUES(2,1,1,1,'unrun','');
INSERT INTO revisions VALUES(3,3,0,0,'unrun','');
INSERT INTO revisions VALUES(4,3,0,1,'right','Test device');
INSERT INTO revisions VALUES(5,3,0,0,'unrun','');
INSERT INTO revisions VALUES(6,3,1,0,'unrun','');
INSERT INTO revisions VALUES(7,7,1,1,'wrong','''); -- :title \ 日本語 🧮 <b>');
INSERT INTO revisions VALUES(8,8,1,0,'unrun','');
CREATE TABLE schedules (
  problem VARCHAR(64) PRIMARY KEY,
  opens BIGINT NOT NULL, 
  closes BIGINT NOT NULL,
  hide_answers INTEGER NOT NULL
);
INSERT INTO schedules VALUES('squares',1000000000,9000000000,0);
CREATE TABLE news (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  user_id BIGINT NOT NULL, 
  kind VARCHAR(16) NOT NULL,
  answer_id BIGINT NOT NULL,
  comment_id BIGINT NOT NULL, 
  actor_id BIGINT NOT NULL,
  seen INTEGER NOT NULL,
  created BIGINT NOT NULL,
  UNIQUE (user_id, id)
);
INSERT INTO news VALUES(1,2,'waiting',3,0,3,0,1798893993);
INSERT INTO news VALUES(2,3,'published',3,0,2,1,1798893993);
INSERT INTO news VALUES(3,2,'waiting',4,0,3,0,1798893993);
INSERT INTO news VALUES(4,3,'published',4,0,2,1,1798893993);
INSERT INTO news VALUES(5,2,'waiting',5,0,3,0,1798893993);
INSERT INTO news VALUES(6,3,'rejected',5,0,2,1,1798893993);
INSERT INTO news VALUES(7,2,'waiting',6,0,3,0,1798893993);
INSERT INTO news VALUES(8,2,'waiting',7,0,4,0,1798893993);
INSERT INTO news VALUES(9,4,'published',7,0,2,0,1798893993);
INSERT INTO news VALUES(10,3,'fork',7,0,4,1,1798893993);
INSERT INTO news VALUES(11,2,'waiting',8,0,4,0,1798893993);
INSERT INTO news VALUES(12,3,'comment',4,1,4,0,1798893993);
INSERT INTO news VALUES(13,3,'comment',4,2,5,0,1798893993);
INSERT INTO news VALUES(14,4,'comment',4,2,5,0,1798893993);
CREATE TABLE receipts (
  digest VARCHAR(64) PRIMARY KEY,
  made_id BIGINT NOT NULL
);
INSERT INTO receipts VALUES('00dd3f67fea219919c1352dbdbead8fffd79ee72a3b51bc881e58b2a188a51f8',3);
INSERT INTO receipts VALUES('f830bda048df5804550db9a4e0233e4b9aa97f56100b47eb17bb19d08270737f',4);
INSERT INTO receipts VALUES('08c253c5fc75f69796ba506124792f9844aac32f7175f13b845645c986482d9d',5);
INSERT INTO receipts VALUES('55166583edfe494dcfeb751dab5c2a9fd865748a763d436e48a2fd64edd46233',6);
INSERT INTO receipts VALUES('56090bd5d04accb12ae331e0ed74359e215e3dee8e39f86b0d6fb87028cedd52',7);
INSERT INTO receipts VALUES('759c32f275684a2d1f71292f60e654f1222cf5844ec3111a7054044d923389a4',8);
CREATE TABLE reset_links (
  user_id BIGINT PRIMARY KEY,
  token_digest VARCHAR(64) NOT NULL UNIQUE,
  expires BIGINT NOT NULL
);
INSERT INTO reset_links VALUES(4,'d49b7ec0d4af597eeb1d552526a4ac5e1a89e4ad09884f4950b7c7fdeeebe53d',1799153193);
CREATE TABLE known_browsers (
  user_id BIGINT NOT NULL,
  token_digest VARCHAR(64) NOT NULL,
  expires BIGINT NOT NULL,
  PRIMARY KEY (user_id, token_digest)
);
INSERT INTO known_browsers VALUES(2,'a55da44600d365663b5e92c491c757ca315270d6826eba3e809a5ad2244302e3',1830429992);
INSERT INTO known_browsers VALUES(3,'2601c813eeb59d1a4299a7438279956b7006aea9fc171b9651cfced123930a90',1830429992);
INSERT INTO known_browsers VALUES(4,'79fe95c0e207272d80b26747c9985c795cd121c3ab0eea118d7787bf9ed711ad',1830429993);
INSERT INTO known_browsers VALUES(5,'0f00a186fb98503e63c3d7b6ef0c83e931ac3f37690b9c711ca2c1a1804b5c49',1830429993);
CREATE TABLE suspensions (
  user_id BIGINT PRIMARY KEY,
  former_role VARCHAR(16) NOT NULL
);
INSERT INTO suspensions VALUES(5,'member');
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('users',5);
INSERT INTO sqlite_sequence VALUES('answers',8);
INSERT INTO sqlite_sequence VALUES('news',14);
INSERT INTO sqlite_sequence VALUES('devices',2);
INSERT INTO sqlite_sequence VALUES('series',6);
INSERT INTO sqlite_sequence VALUES('runs',25);
INSERT INTO sqlite_sequence VALUES('comments',2);
COMMIT;
