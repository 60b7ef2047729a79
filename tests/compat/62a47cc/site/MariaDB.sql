
/*!40101 SET @OLD_CHARACTER_SET_CLIENT=@@CHARACTER_SET_CLIENT */;
/*!40101 SET @OLD_CHARACTER_SET_RESULTS=@@CHARACTER_SET_RESULTS */;
/*!40101 SET @OLD_COLLATION_CONNECTION=@@COLLATION_CONNECTION */;
/*!50503 SET NAMES utf8mb4 */;
/*!40103 SET @OLD_TIME_ZONE=@@TIME_ZONE */;
/*!40103 SET TIME_ZONE='+00:00' */;
/*!40014 SET @OLD_UNIQUE_CHECKS=@@UNIQUE_CHECKS, UNIQUE_CHECKS=0 */;
/*!40014 SET @OLD_FOREIGN_KEY_CHECKS=@@FOREIGN_KEY_CHECKS, FOREIGN_KEY_CHECKS=0 */;
/*!40101 SET @OLD_SQL_MODE=@@SQL_MODE, SQL_MODE='NO_AUTO_VALUE_ON_ZERO' */;
/*!40111 SET @OLD_SQL_NOTES=@@SQL_NOTES, SQL_NOTES=0 */;
DROP TABLE IF EXISTS `answers`;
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
) ENGINE=InnoDB AUTO_INCREMENT=8 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `answers` WRITE;
/*!40000 ALTER TABLE `answers` DISABLE KEYS */;
INSERT INTO `answers` VALUES (1,'squares',1,0,1,'plain','Plain','One work-item for each number.','const gpu = await cl.open();\nconst { kernels } = await gpu.build(source);\n\nexport function solve({ a }) {\n  const values = gpu.buffer(a);\n  kernels.square({ global: a.length }, values);\n  return values.read();\n}\n','kernel void square(global float* a) { a[get_global_id(0)] *= a[get_global_id(0)]; }\n// An earlier text.\n','published','',1798284236);
INSERT INTO `answers` VALUES (2,'squares',1,1,2,'plain','Plain','One work-item for each number.','const gpu = await cl.open();\nconst { kernels } = await gpu.build(source);\n\nexport function solve({ a }) {\n  const values = gpu.buffer(a);\n  kernels.square({ global: a.length }, values);\n  return values.read();\n}\n','kernel void square(global float* a) { a[get_global_id(0)] *= a[get_global_id(0)]; }\n','published','',1798284236);
INSERT INTO `answers` VALUES (3,'squares',3,0,1,'','First','About First\r\n2','export function solve() {}','\'); -- :title \\ 日本語 🧮 <b>','published','It is published.',1798284237);
INSERT INTO `answers` VALUES (4,'squares',3,3,2,'','Second','About Second\r\n2','export function solve() {}','\'); -- :title \\ 日本語 🧮 <b>','published','It is published.',1798284237);
INSERT INTO `answers` VALUES (5,'squares',3,4,3,'','Third, rejected','About Third, rejected\r\n2','export function solve() {}','\'); -- :title \\ 日本語 🧮 <b>','rejected','It is rejected.',1798284237);
INSERT INTO `answers` VALUES (6,'squares',3,4,3,'','Third again, pending','About Third again, pending\r\n2','export function solve() {}','\'); -- :title \\ 日本語 🧮 <b>','pending','',1798284237);
INSERT INTO `answers` VALUES (7,'squares',4,3,1,'','\'); -- :title \\ 日本語 🧮 <b>','About \'); -- :title \\ 日本語 🧮 <b>\r\n2','export function solve() {}','\'); -- :title \\ 日本語 🧮 <b>','published','It is published.',1798284237);
/*!40000 ALTER TABLE `answers` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `comments`;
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

LOCK TABLES `comments` WRITE;
/*!40000 ALTER TABLE `comments` DISABLE KEYS */;
INSERT INTO `comments` VALUES (1,4,4,'\'); -- :title \\ 日本語 🧮 <b>',1798284237);
INSERT INTO `comments` VALUES (2,4,5,'Spam',1798284237);
/*!40000 ALTER TABLE `comments` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `devices`;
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

LOCK TABLES `devices` WRITE;
/*!40000 ALTER TABLE `devices` DISABLE KEYS */;
INSERT INTO `devices` VALUES (1,'3021c771c890dde85a11f95d761d0b97c784ad35a426e9d0b1c265d2b54050aa','gpu','Test vendor','Test device','Test',8,1500);
INSERT INTO `devices` VALUES (2,'6377801e083dd864618c2a7b58b1357969f6d4ee51632e9208cb1c77c9aa127a','cpu','Test vendor','\'); -- :title \\ 日本語 🧮 <b>','Test',8,1500);
/*!40000 ALTER TABLE `devices` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `migrations`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `migrations` (
  `version` int(11) NOT NULL,
  PRIMARY KEY (`version`)
) ENGINE=InnoDB DEFAULT CHARSET=latin1 COLLATE=latin1_swedish_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `migrations` WRITE;
/*!40000 ALTER TABLE `migrations` DISABLE KEYS */;
INSERT INTO `migrations` VALUES (1);
/*!40000 ALTER TABLE `migrations` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `rate_counters`;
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

LOCK TABLES `rate_counters` WRITE;
/*!40000 ALTER TABLE `rate_counters` DISABLE KEYS */;
INSERT INTO `rate_counters` VALUES ('09bcc2d7ca52e343369b63fec7c97c9115ab6bb4f84bfeea986fa579d28a1dc8',17,1798284837);
INSERT INTO `rate_counters` VALUES ('1cb1989d51739827cade5ad6ec2af6ca8ed14d78fc870e79349bb55f5b762474',2,1798284837);
INSERT INTO `rate_counters` VALUES ('2438aeabfcd0c7b8d114e3e04b3d8a8a162a486a06715d5b30cff3b664d20d98',4,1798284837);
INSERT INTO `rate_counters` VALUES ('44a1fdca16966084f8818031b36fc4f0b9b6ccf7d70b24a8ae96de02619a08d3',3,1798284836);
INSERT INTO `rate_counters` VALUES ('601f759092c4ca6ed6b488f19429cc4a7802aa5253b2a5290e8d966a0cc3cafb',1,1798284837);
INSERT INTO `rate_counters` VALUES ('6aa4fc62a15c0bea8ecec3800969648a401bb6744ccebaf4a0c41589d5162646',2,1798284837);
INSERT INTO `rate_counters` VALUES ('7e4efe65eaff562abc5b03d27d626eafd6c6f50c24dfd425588e4560f959dd89',1,1798284836);
INSERT INTO `rate_counters` VALUES ('a217b7853c0b43f2b8b5913a1e54d7fb3fae424bbd78172fc36e6969d08dcf0d',4,1798284837);
INSERT INTO `rate_counters` VALUES ('f42b6dc54a8e55e5e9cc635148f29999cec7ae28dc7a230e9027cdf9ecc08d7d',1,1798284837);
INSERT INTO `rate_counters` VALUES ('f94e95c7c12bbdebf340839ad33f9627352531ccdecafbe038ccd92f232b89d9',1,1798284837);
/*!40000 ALTER TABLE `rate_counters` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `runs`;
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

LOCK TABLES `runs` WRITE;
/*!40000 ALTER TABLE `runs` DISABLE KEYS */;
INSERT INTO `runs` VALUES (1,1,3,4,1,'Test 1','1',5,2.5,10,90,1798284237);
INSERT INTO `runs` VALUES (2,1,3,4,1,'Test 1','1',6,3,12,90,1798284237);
INSERT INTO `runs` VALUES (3,1,3,4,1,'Test 1','1',7,3.5,14,90,1798284237);
INSERT INTO `runs` VALUES (4,2,4,4,1,'Test 1','1',10,5,20,90,1798284237);
INSERT INTO `runs` VALUES (5,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0,1798284237);
INSERT INTO `runs` VALUES (6,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0,1798284237);
INSERT INTO `runs` VALUES (7,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0,1798284237);
INSERT INTO `runs` VALUES (8,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0,1798284237);
INSERT INTO `runs` VALUES (9,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0,1798284237);
INSERT INTO `runs` VALUES (10,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0,1798284237);
INSERT INTO `runs` VALUES (11,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0,1798284237);
INSERT INTO `runs` VALUES (12,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0,1798284237);
INSERT INTO `runs` VALUES (13,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0,1798284237);
INSERT INTO `runs` VALUES (14,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0,1798284237);
INSERT INTO `runs` VALUES (15,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0,1798284237);
INSERT INTO `runs` VALUES (16,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0,1798284237);
INSERT INTO `runs` VALUES (17,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0,1798284237);
INSERT INTO `runs` VALUES (18,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0,1798284237);
INSERT INTO `runs` VALUES (19,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0,1798284237);
INSERT INTO `runs` VALUES (20,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0,1798284237);
INSERT INTO `runs` VALUES (21,2,4,5,0,'Test 1','1',0.25,0.125,0.5,0,1798284237);
INSERT INTO `runs` VALUES (22,3,7,3,1,'Test 1','1',15,7.5,30,0,1798284237);
INSERT INTO `runs` VALUES (23,4,4,3,1,'Test 1','1',2.5,1.25,5,0,1798284237);
INSERT INTO `runs` VALUES (24,5,7,0,1,'Test 1','1',8,0.25,9,0,1798284237);
INSERT INTO `runs` VALUES (25,6,7,0,1,'Test 1','1',2,0.25,9,0,1798284237);
/*!40000 ALTER TABLE `runs` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `series`;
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

LOCK TABLES `series` WRITE;
/*!40000 ALTER TABLE `series` DISABLE KEYS */;
INSERT INTO `series` VALUES (1,'squares',3,1,0,'members',3,1,5,6,7,2.5,3,3.5,10,12,14,90);
INSERT INTO `series` VALUES (2,'squares',4,1,0,'members',3,1,10,10,10,5,5,5,20,20,20,90);
INSERT INTO `series` VALUES (3,'squares',7,2,0,'members',1,1,15,15,15,7.5,7.5,7.5,30,30,30,0);
INSERT INTO `series` VALUES (4,'squares',4,1,0,'author',1,1,2.5,2.5,2.5,1.25,1.25,1.25,5,5,5,0);
INSERT INTO `series` VALUES (5,'squares',7,1,1,'visitors',1,1,8,8,8,0.25,0.25,0.25,9,9,9,0);
INSERT INTO `series` VALUES (6,'squares',7,1,4,'visitors',1,1,2,2,2,0.25,0.25,0.25,9,9,9,0);
/*!40000 ALTER TABLE `series` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `sessions`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `sessions` (
  `token_digest` varchar(64) NOT NULL,
  `user_id` bigint(20) NOT NULL,
  `expires` bigint(20) NOT NULL,
  PRIMARY KEY (`token_digest`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `sessions` WRITE;
/*!40000 ALTER TABLE `sessions` DISABLE KEYS */;
INSERT INTO `sessions` VALUES ('2333b7b2affe68c20af58178ab6bf6c0a9420f3f30d428d2391474fd271b1d41',2,1800876236);
INSERT INTO `sessions` VALUES ('5cad75c8a5cedda2d29b1c336629349745e5d6e6b00a23c862476e2da0c0445e',3,1800876236);
INSERT INTO `sessions` VALUES ('ecc7a6f0404b4b3890b56da9fc88fae839fa97442f85997d7a690f13a6ae46a2',4,1800876236);
/*!40000 ALTER TABLE `sessions` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `settings`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `settings` (
  `id` int(11) NOT NULL,
  `publish_at_once` int(11) NOT NULL,
  `registration_open` int(11) NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `settings` WRITE;
/*!40000 ALTER TABLE `settings` DISABLE KEYS */;
INSERT INTO `settings` VALUES (1,0,0);
/*!40000 ALTER TABLE `settings` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `users`;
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

LOCK TABLES `users` WRITE;
/*!40000 ALTER TABLE `users` DISABLE KEYS */;
INSERT INTO `users` VALUES (1,'built-in','built-in','','built-in',0);
INSERT INTO `users` VALUES (2,'teacher','teacher','$argon2id$v=19$m=65536,t=2,p=1$U2lJ/j/9FFjMbCaAPEbArg$M217mpRzdAJMEaYV+jX+s+Hl3K+tWCGUYq+VCq81iwg','moderator',1798284236);
INSERT INTO `users` VALUES (3,'Ada','ada','$argon2id$v=19$m=65536,t=2,p=1$8eftlMsPUm2/SFaSMp5VEg$/RAyc4rXQ+0VQNhcCEZZx53CxaVcyAV2XzuSCZefBfc','member',1798284236);
INSERT INTO `users` VALUES (4,'bo.b','bo.b','$argon2id$v=19$m=65536,t=2,p=1$xrKRTn+k7YrRxZkuMHCf0Q$qrr7sl67qIz0KKLGB0oE+lSuIANtcMDKG6UMn8z1x5c','member',1798284236);
INSERT INTO `users` VALUES (5,'rogue','rogue','$argon2id$v=19$m=65536,t=2,p=1$d7jZ/WvMFyYJzuURVwDmZw$78Tn3Ty3BslW7mgsHoo93q7ltHlnuwY+nZ8dls0sQXw','suspended',1798284237);
/*!40000 ALTER TABLE `users` ENABLE KEYS */;
UNLOCK TABLES;
/*!40103 SET TIME_ZONE=@OLD_TIME_ZONE */;

/*!40101 SET SQL_MODE=@OLD_SQL_MODE */;
/*!40014 SET FOREIGN_KEY_CHECKS=@OLD_FOREIGN_KEY_CHECKS */;
/*!40014 SET UNIQUE_CHECKS=@OLD_UNIQUE_CHECKS */;
/*!40101 SET CHARACTER_SET_CLIENT=@OLD_CHARACTER_SET_CLIENT */;
/*!40101 SET CHARACTER_SET_RESULTS=@OLD_CHARACTER_SET_RESULTS */;
/*!40101 SET COLLATION_CONNECTION=@OLD_COLLATION_CONNECTION */;
/*!40111 SET SQL_NOTES=@OLD_SQL_NOTES */;

