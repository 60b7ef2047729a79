/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `answers` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `problem` varchar(64) NOT NULL,
  `author_id` bigint(20) NOT NULL,
  `parent_id` bigint(20) NOT NULL,
  `revision` int(11) NOT NULL,
  `shipped_as` varchar(64) NOT NULL,
  `title` varchar(120) NOT NULL,
  `comment` mediumtext NOT NULL,
  `script` mediumtext NOT NULL,
  `kernel` mediumtext NOT NULL,
  `status` varchar(16) NOT NULL,
  `reason` mediumtext NOT NULL,
  `created` bigint(20) NOT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `problem` (`problem`,`status`,`id`),
  UNIQUE KEY `status` (`status`,`id`),
  UNIQUE KEY `author_id` (`author_id`,`id`),
  UNIQUE KEY `parent_id` (`parent_id`,`id`)
) ENGINE=InnoDB AUTO_INCREMENT=9 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `answers` VALUES (1,'squares',1,0,1,'plain','Plain','One work-item for each number.','const gpu = await cl.open();\nconst { kernels } = await gpu.build(source);\n\nexport function solve({ a }) {\n  const values = gpu.buffer(a);\n  kernels.square({ global: a.length }, values);\n  return values.read();\n}\n','kernel void square(global float* a) { a[get_global_id(0)] *= a[get_global_id(0)]; }\n// An earlier text.\n','published','',1798893997),(2,'squares',1,1,2,'plain','Plain','One work-item for each number.','const gpu = await cl.open();\nconst { kernels } = await gpu.build(source);\n\nexport function solve({ a }) {\n  const values = gpu.buffer(a);\n  kernels.square({ global: a.length }, values);\n  return values.read();\n}\n','kernel void square(global float* a) { a[get_global_id(0)] *= a[get_global_id(0)]; }\n','published','',1798893998),(3,'squares',3,0,1,'','First','About First\r\n2','export function solve() {}','\'); -- :title \\ 日本語 🧮 <b>','published','It is published.',1798893999),(4,'squares',3,3,2,'','Second','About Second\r\n2','export function solve() {}','\'); -- :title \\ 日本語 🧮 <b>','published','It is published.',1798893999),(5,'squares',3,4,3,'','Third, rejected','About Third, rejected\r\n2','export function solve() {}','\'); -- :title \\ 日本語 🧮 <b>','rejected','It is rejected.',1798893999),(6,'squares',3,4,4,'','Third again, pending','About Third again, pending\r\n2','export function solve() {}','\'); -- :title \\ 日本語 🧮 <b>','pending','',1798893999),(7,'squares',4,3,1,'','\'); -- :title \\ 日本語 🧮 <b>','About \'); -- :title \\ 日本語 🧮 <b>\r\n2','export function solve() {}','\'); -- :title \\ 日本語 🧮 <b>','published','It is published.',1798893999),(8,'squares',4,0,1,'','Withdrawn','About Withdrawn\r\n2','export function solve() {}','\'); -- :title \\ 日本語 🧮 <b>','withdrawn','',1798893999);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `comments` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `answer_id` bigint(20) NOT NULL,
  `author_id` bigint(20) NOT NULL,
  `body` mediumtext NOT NULL,
  `created` bigint(20) NOT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `answer_id` (`answer_id`,`id`)
) ENGINE=InnoDB AUTO_INCREMENT=3 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `comments` VALUES (1,4,4,'\'); -- :title \\ 日本語 🧮 <b>',1798893999),(2,4,5,'Spam',1798893999);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `devices` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `digest` varchar(64) NOT NULL,
  `type` varchar(16) NOT NULL,
  `vendor` varchar(200) NOT NULL,
  `name` varchar(200) NOT NULL,
  `platform` varchar(200) NOT NULL,
  `compute_units` int(11) NOT NULL,
  `clock_mhz` int(11) NOT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `digest` (`digest`)
) ENGINE=InnoDB AUTO_INCREMENT=3 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `devices` VALUES (1,'3021c771c890dde85a11f95d761d0b97c784ad35a426e9d0b1c265d2b54050aa','gpu','Test vendor','Test device','Test',8,1500),(2,'6377801e083dd864618c2a7b58b1357969f6d4ee51632e9208cb1c77c9aa127a','cpu','Test vendor','\'); -- :title \\ 日本語 🧮 <b>','Test',8,1500);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `known_browsers` (
  `user_id` bigint(20) NOT NULL,
  `token_digest` varchar(64) NOT NULL,
  `expires` bigint(20) NOT NULL,
  PRIMARY KEY (`user_id`,`token_digest`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `known_browsers` VALUES (2,'88b03e69c394f90fe1f79063d442948e9055bdc4d4a828fc2bbca7e9ede59244',1830429998),(3,'6510a84f8496d432f5415bd03caa1976ee73b6549933df26c8439a4a75320648',1830429998),(4,'fbd9bc62d6b34368da00f77dbc4e63a1cce17a0e7f2fb5dace0da37a9bbaf68e',1830429999),(5,'c542aa4256f82a65923f537d28a336e9c4b81d1f00ab93b329444c02af6b1c84',1830429999);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `migrations` (
  `version` int(11) NOT NULL,
  PRIMARY KEY (`version`)
) ENGINE=InnoDB DEFAULT CHARSET=latin1 COLLATE=latin1_swedish_ci;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `migrations` VALUES (1),(2);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `news` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `user_id` bigint(20) NOT NULL,
  `kind` varchar(16) NOT NULL,
  `answer_id` bigint(20) NOT NULL,
  `comment_id` bigint(20) NOT NULL,
  `actor_id` bigint(20) NOT NULL,
  `seen` int(11) NOT NULL,
  `created` bigint(20) NOT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `user_id` (`user_id`,`id`)
) ENGINE=InnoDB AUTO_INCREMENT=15 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `news` VALUES (1,2,'waiting',3,0,3,0,1798893999),(2,3,'published',3,0,2,1,1798893999),(3,2,'waiting',4,0,3,0,1798893999),(4,3,'published',4,0,2,1,1798893999),(5,2,'waiting',5,0,3,0,1798893999),(6,3,'rejected',5,0,2,1,1798893999),(7,2,'waiting',6,0,3,0,1798893999),(8,2,'waiting',7,0,4,0,1798893999),(9,4,'published',7,0,2,0,1798893999),(10,3,'fork',7,0,4,1,1798893999),(11,2,'waiting',8,0,4,0,1798893999),(12,3,'comment',4,1,4,0,1798893999),(13,3,'comment',4,2,5,0,1798893999),(14,4,'comment',4,2,5,0,1798893999);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `rate_counters` (
  `counter` varchar(64) NOT NULL,
  `used` int(11) NOT NULL,
  `expires` bigint(20) NOT NULL,
  PRIMARY KEY (`counter`),
  UNIQUE KEY `expires` (`expires`,`counter`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `rate_counters` VALUES ('09bcc2d7ca52e343369b63fec7c97c9115ab6bb4f84bfeea986fa579d28a1dc8',17,1798894599),('2438aeabfcd0c7b8d114e3e04b3d8a8a162a486a06715d5b30cff3b664d20d98',4,1798894599),('44a1fdca16966084f8818031b36fc4f0b9b6ccf7d70b24a8ae96de02619a08d3',3,1798894598),('601f759092c4ca6ed6b488f19429cc4a7802aa5253b2a5290e8d966a0cc3cafb',2,1798894599),('6aa4fc62a15c0bea8ecec3800969648a401bb6744ccebaf4a0c41589d5162646',2,1798894599),('7e4efe65eaff562abc5b03d27d626eafd6c6f50c24dfd425588e4560f959dd89',1,1798894598),('80728baa2a261cbeff1d2cb9d1b923a76f289fec86275c290f24488673305e09',2,1798894599),('a217b7853c0b43f2b8b5913a1e54d7fb3fae424bbd78172fc36e6969d08dcf0d',4,1798894599),('f42b6dc54a8e55e5e9cc635148f29999cec7ae28dc7a230e9027cdf9ecc08d7d',1,1798894599),('f94e95c7c12bbdebf340839ad33f9627352531ccdecafbe038ccd92f232b89d9',1,1798894599);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `receipts` (
  `digest` varchar(64) NOT NULL,
  `made_id` bigint(20) NOT NULL,
  PRIMARY KEY (`digest`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `receipts` VALUES ('00dd3f67fea219919c1352dbdbead8fffd79ee72a3b51bc881e58b2a188a51f8',3),('08c253c5fc75f69796ba506124792f9844aac32f7175f13b845645c986482d9d',5),('55166583edfe494dcfeb751dab5c2a9fd865748a763d436e48a2fd64edd46233',6),('56090bd5d04accb12ae331e0ed74359e215e3dee8e39f86b0d6fb87028cedd52',7),('759c32f275684a2d1f71292f60e654f1222cf5844ec3111a7054044d923389a4',8),('f830bda048df5804550db9a4e0233e4b9aa97f56100b47eb17bb19d08270737f',4);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `reset_links` (
  `user_id` bigint(20) NOT NULL,
  `token_digest` varchar(64) NOT NULL,
  `expires` bigint(20) NOT NULL,
  PRIMARY KEY (`user_id`),
  UNIQUE KEY `token_digest` (`token_digest`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `reset_links` VALUES (4,'c3cd15caf9e7e62b9da3ee2b85a6d2e2fda1dcc10eb7f6621603be1309d7469b',1799153199);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `revisions` (
  `answer_id` bigint(20) NOT NULL,
  `first_id` bigint(20) NOT NULL,
  `is_latest` int(11) NOT NULL,
  `is_listed` int(11) NOT NULL,
  `verdict` varchar(16) NOT NULL,
  `device` varchar(300) NOT NULL,
  PRIMARY KEY (`answer_id`),
  UNIQUE KEY `first_id` (`first_id`,`answer_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `revisions` VALUES (1,1,0,0,'unrun',''),(2,1,1,1,'unrun',''),(3,3,0,0,'unrun',''),(4,3,0,1,'right','Test device'),(5,3,0,0,'unrun',''),(6,3,1,0,'unrun',''),(7,7,1,1,'wrong','\'); -- :title \\ 日本語 🧮 <b>'),(8,8,1,0,'unrun','');
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `runs` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `series_id` bigint(20) NOT NULL,
  `answer_id` bigint(20) NOT NULL,
  `user_id` bigint(20) NOT NULL,
  `counted` int(11) NOT NULL,
  `browser` varchar(200) NOT NULL,
  `driver` varchar(200) NOT NULL,
  `core_ms` double NOT NULL,
  `copy_ms` double NOT NULL,
  `total_ms` double NOT NULL,
  `javascript_ms` double NOT NULL,
  `created` bigint(20) NOT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `series_id` (`series_id`,`counted`,`id`),
  UNIQUE KEY `user_id` (`user_id`,`counted`,`series_id`,`id`),
  UNIQUE KEY `answer_id` (`answer_id`,`id`)
) ENGINE=InnoDB AUTO_INCREMENT=26 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `runs` VALUES (1,1,3,4,1,'Test 1','1',5,2.5,10,90,1798893999),(2,1,3,4,1,'Test 1','1',6,3,12,90,1798893999),(3,1,3,4,1,'Test 1','1',7,3.5,14,90,1798893999),(4,2,4,4,1,'Test 1','1',10,5,20,90,1798893999),(5,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0,1798893999),(6,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0,1798893999),(7,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0,1798893999),(8,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0,1798893999),(9,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0,1798893999),(10,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0,1798893999),(11,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0,1798893999),(12,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0,1798893999),(13,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0,1798893999),(14,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0,1798893999),(15,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0,1798893999),(16,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0,1798893999),(17,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0,1798893999),(18,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0,1798893999),(19,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0,1798893999),(20,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0,1798893999),(21,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0,1798893999),(22,3,7,3,1,'Test 1','1',15,7.5,30,0,1798893999),(23,4,4,3,1,'Test 1','1',2.5,1.25,5,0,1798893999),(24,5,7,0,1,'Test 1','1',8,0.25,9,0,1798893999),(25,6,7,0,1,'Test 1','1',2,0.25,9,0,1798893999);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `schedules` (
  `problem` varchar(64) NOT NULL,
  `opens` bigint(20) NOT NULL,
  `closes` bigint(20) NOT NULL,
  `hide_answers` int(11) NOT NULL,
  PRIMARY KEY (`problem`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `schedules` VALUES ('squares',1000000000,9000000000,0);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `series` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `problem` varchar(64) NOT NULL,
  `answer_id` bigint(20) NOT NULL,
  `device_id` bigint(20) NOT NULL,
  `pieces` int(11) NOT NULL,
  `run_by` varchar(16) NOT NULL,
  `runs` bigint(20) NOT NULL DEFAULT 0,
  `runners` int(11) NOT NULL DEFAULT 0,
  `core_low` double NOT NULL DEFAULT 0,
  `core_median` double NOT NULL DEFAULT 0,
  `core_high` double NOT NULL DEFAULT 0,
  `copy_low` double NOT NULL DEFAULT 0,
  `copy_median` double NOT NULL DEFAULT 0,
  `copy_high` double NOT NULL DEFAULT 0,
  `total_low` double NOT NULL DEFAULT 0,
  `total_median` double NOT NULL DEFAULT 0,
  `total_high` double NOT NULL DEFAULT 0,
  `javascript_median` double NOT NULL DEFAULT 0,
  PRIMARY KEY (`id`),
  UNIQUE KEY `answer_id` (`answer_id`,`device_id`,`pieces`,`run_by`),
  UNIQUE KEY `problem` (`problem`,`pieces`,`device_id`,`id`)
) ENGINE=InnoDB AUTO_INCREMENT=7 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `series` VALUES (1,'squares',3,1,0,'members',3,1,5,6,7,2.5,3,3.5,10,12,14,90),(2,'squares',4,1,0,'members',1,1,10,10,10,5,5,5,20,20,20,90),(3,'squares',7,2,0,'members',1,1,15,15,15,7.5,7.5,7.5,30,30,30,0),(4,'squares',4,1,0,'author',1,1,2.5,2.5,2.5,1.25,1.25,1.25,5,5,5,0),(5,'squares',7,1,1,'visitors',1,1,8,8,8,0.25,0.25,0.25,9,9,9,0),(6,'squares',7,1,4,'visitors',1,1,2,2,2,0.25,0.25,0.25,9,9,9,0);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `sessions` (
  `token_digest` varchar(64) NOT NULL,
  `user_id` bigint(20) NOT NULL,
  `expires` bigint(20) NOT NULL,
  PRIMARY KEY (`token_digest`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `sessions` VALUES ('2e59dcd2dca0972d18e354e72efc73f04c74f6653ce3eb6eec62a1f6ed0eeb94',2,1801485998),('59ae506338a01bb5741588e29a5b9ae7d42417c43eb7497578495123b7ae2c87',4,1801485999),('6c8e6dfb22b4272125f8d1d9a2c579f84473ab3bdd5ad3875e6863471a3b9ff9',3,1801485998);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `settings` (
  `id` int(11) NOT NULL,
  `publish_at_once` int(11) NOT NULL,
  `registration_open` int(11) NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `settings` VALUES (1,0,0);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `suspensions` (
  `user_id` bigint(20) NOT NULL,
  `former_role` varchar(16) NOT NULL,
  PRIMARY KEY (`user_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `suspensions` VALUES (5,'member');
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `users` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `name` varchar(40) NOT NULL,
  `folded_name` varchar(40) NOT NULL,
  `password_hash` varchar(128) NOT NULL,
  `role` varchar(16) NOT NULL,
  `created` bigint(20) NOT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `folded_name` (`folded_name`)
) ENGINE=InnoDB AUTO_INCREMENT=6 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `users` VALUES (1,'built-in','built-in','','built-in',0),(2,'teacher','teacher','$argon2id$v=19$m=65536,t=2,p=1$5xpX1bsUU98zJzwITvf2sw$MKgXF6ywC4jnu6CkjdjcU+H3hbxyBxFHz8oIfseyBJk','moderator',1798893998),(3,'Ada','ada','$argon2id$v=19$m=65536,t=2,p=1$wfAJPKj5oURbA4JZVbcMYA$4RnzXKoITIwOUa2ssN3sZ3Urv9sTDlKN9tuQOS+gC/c','member',1798893998),(4,'bo.b','bo.b','$argon2id$v=19$m=65536,t=2,p=1$BxZhh6YDbh5d32nfnTQ7Pg$Yd1qAF73NqD1o2BpU2PUoMq6LajIEDtbrRFiqGJyvkw','member',1798893999),(5,'rogue','rogue','$argon2id$v=19$m=65536,t=2,p=1$rVTCA3dcdQSJ6H7apCRzsw$3S4A8b5ssza4z/cRMCbUdYMyJJp0P9gdlfPMpszBGSA','suspended',1798893999);
