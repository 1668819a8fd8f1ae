BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE alerts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	site_id INTEGER, 
	target TEXT NOT NULL, 
	events JSON NOT NULL, 
	FOREIGN KEY(site_id) REFERENCES sites (id) ON DELETE CASCADE
);
INSERT INTO "alerts" VALUES(1,NULL,'json://127.0.0.1:9/','["lead", "watched"]');
CREATE TABLE aliases (
	name TEXT NOT NULL, 
	article_id INTEGER NOT NULL, 
	PRIMARY KEY (name, article_id), 
	FOREIGN KEY(article_id) REFERENCES articles (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "aliases" VALUES('3e055d4188d612a225eb58db',1);
INSERT INTO "aliases" VALUES('7e4279534ff0b60ab227d6ca',1);
INSERT INTO "aliases" VALUES('05773794949117a3ffc8ccb9',2);
INSERT INTO "aliases" VALUES('204e83b9ca3b9fa6bc3d2787',2);
INSERT INTO "aliases" VALUES('53d49f26928aa9584e7cdbfe',2);
INSERT INTO "aliases" VALUES('a8adc27292cb0407d84fe38d',2);
INSERT INTO "aliases" VALUES('c19becbdb887ba62a38abb60',2);
INSERT INTO "aliases" VALUES('1a775c46f2c1b7ccc4871de6',3);
INSERT INTO "aliases" VALUES('27d18c16f52aab1bdd52ebdb',3);
INSERT INTO "aliases" VALUES('cddf94f57e2a3b763dfc241b',3);
INSERT INTO "aliases" VALUES('970d2eb408bb8ae8113d7f9a',4);
INSERT INTO "aliases" VALUES('c3c052ae0c571b07de2867ca',4);
INSERT INTO "aliases" VALUES('c1a1bc70ce1537233d8bb044',5);
INSERT INTO "aliases" VALUES('cfd23b66cad6f539e3cce2f9',5);
INSERT INTO "aliases" VALUES('757abfeac38bae79c2f0085c',6);
INSERT INTO "aliases" VALUES('b25460bde499245cece32d5e',6);
INSERT INTO "aliases" VALUES('d3efb9b65f2743616c370c11',6);
INSERT INTO "aliases" VALUES('d71c0a8ddb0b0f6fc79c7727',6);
INSERT INTO "aliases" VALUES('0cb5b5fefb9bf552e2c5a4be',7);
INSERT INTO "aliases" VALUES('83d904997fb9daf4064c6a7f',7);
INSERT INTO "aliases" VALUES('64aa83dace4aecea84a97e5c',8);
INSERT INTO "aliases" VALUES('924a0a64fab2acc507cb4b04',8);
INSERT INTO "aliases" VALUES('abf0fb94690d3f2b78a67620',8);
INSERT INTO "aliases" VALUES('f8c22226449713e9a5c5ad54',8);
INSERT INTO "aliases" VALUES('fdeb6378bfebb4582f2eba9a',8);
INSERT INTO "aliases" VALUES('92a8db929f659f91bf3c6e78',9);
INSERT INTO "aliases" VALUES('c1f70e4e395e31bd3d20b5e6',9);
INSERT INTO "aliases" VALUES('6cf2e3abec65a8e77b1f536d',10);
INSERT INTO "aliases" VALUES('887edd2ee8bf594e9f743237',10);
INSERT INTO "aliases" VALUES('60e00514d43b580f863610e3',11);
INSERT INTO "aliases" VALUES('8809a0f37587939fdf4e5c66',11);
INSERT INTO "aliases" VALUES('05ca7480554fc6812353f347',12);
INSERT INTO "aliases" VALUES('92667f778283503a2040fa6a',12);
INSERT INTO "aliases" VALUES('cd197b1fcaf9816b65b4d27f',12);
INSERT INTO "aliases" VALUES('4710e40afd82f0dfb26c737f',13);
INSERT INTO "aliases" VALUES('9133f8a9a4fd5ecae24bb3cc',13);
INSERT INTO "aliases" VALUES('9c61804c9d62ead6f329060f',14);
INSERT INTO "aliases" VALUES('c198f82be3d74777cc3fcaf6',14);
INSERT INTO "aliases" VALUES('0ad0c8e2380d2da5b92b527c',15);
INSERT INTO "aliases" VALUES('f798208438cbd1d0fcc74eb8',15);
INSERT INTO "aliases" VALUES('4df9cd1d138987efc65a22b6',16);
INSERT INTO "aliases" VALUES('9b97bfb7c80d55d224449564',16);
INSERT INTO "aliases" VALUES('255cdd55258a7e6398038530',17);
INSERT INTO "aliases" VALUES('984b710931b0e358bb24b022',17);
INSERT INTO "aliases" VALUES('3cb3baceb437bdf86099d632',18);
INSERT INTO "aliases" VALUES('6256fa2502858f971c6ec29b',18);
INSERT INTO "aliases" VALUES('629982d5a3f67eeaecee9fdf',19);
INSERT INTO "aliases" VALUES('6d2ad61ad101dd441acf80d0',19);
INSERT INTO "aliases" VALUES('85db725f1e90fdf0b16b29c4',20);
INSERT INTO "aliases" VALUES('87a29845461fec2eac98fa67',20);
INSERT INTO "aliases" VALUES('cce318c3554d739eee93c117',20);
INSERT INTO "aliases" VALUES('606e5f1b15615a1d09759686',21);
INSERT INTO "aliases" VALUES('c54cdc7082f9bd23887067e4',21);
INSERT INTO "aliases" VALUES('bac55969413fc7a3c9ed60b3',22);
INSERT INTO "aliases" VALUES('e1a4478259e29d3d95aff7d7',22);
INSERT INTO "aliases" VALUES('6171c85ff95c01def6ba238a',23);
INSERT INTO "aliases" VALUES('73efbb017e97fd20930ebf75',23);
INSERT INTO "aliases" VALUES('d462b01c6f0990f6f5dadfce',24);
INSERT INTO "aliases" VALUES('d85f8518c58a54c5057b5ee9',24);
INSERT INTO "aliases" VALUES('122aaa5324e00383d5b850c8',25);
INSERT INTO "aliases" VALUES('7c6f2c4e68c0ee230ed14ec5',25);
INSERT INTO "aliases" VALUES('41ce4f3baac177fc6d34881b',26);
INSERT INTO "aliases" VALUES('9acdd6e1019c5abb978cc3c8',26);
INSERT INTO "aliases" VALUES('6d4ac278e414b0fdda6bd2dd',27);
INSERT INTO "aliases" VALUES('9a9e9704ee51d1d445b5a1a4',27);
INSERT INTO "aliases" VALUES('c602d3a5af1da6946668805d',28);
INSERT INTO "aliases" VALUES('f4db63bef195fc897d5dda26',28);
INSERT INTO "aliases" VALUES('82b9611c8c4cd821d3372217',29);
INSERT INTO "aliases" VALUES('d86f85a1046de5b78a044fd6',29);
INSERT INTO "aliases" VALUES('c0a85e700b16aca739ca76d5',30);
INSERT INTO "aliases" VALUES('ca15474b941d747a22dc09ce',30);
INSERT INTO "aliases" VALUES('577064e2d07ca2c79645b4de',31);
INSERT INTO "aliases" VALUES('e16eb1a44ebf55a5ca44172a',31);
INSERT INTO "aliases" VALUES('f87499e033eb0b11df447ec3',31);
CREATE TABLE articles (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	site_id INTEGER NOT NULL, 
	url TEXT NOT NULL, 
	FOREIGN KEY(site_id) REFERENCES sites (id) ON DELETE CASCADE
);
INSERT INTO "articles" VALUES(1,1,'https://meridian.example/politics/2027/01/04/parliament-backs-4bn-sea-wall-after-a');
INSERT INTO "articles" VALUES(2,1,'https://meridian.example/local/fire-at-the-port-7654321');
INSERT INTO "articles" VALUES(3,1,'https://meridian.example/read.php;jsessionid=5D1A90C4E7B2436F8A01?id=7');
INSERT INTO "articles" VALUES(4,1,'https://meridian.example/business/2027/01/04/night-trains-return-to-the-northern-line');
INSERT INTO "articles" VALUES(5,1,'https://meridian.example/health/2027/01/04/waiting-lists-fall-for-the-first-time');
INSERT INTO "articles" VALUES(6,1,'https://meridian.example/local/mayor-may-step-down');
INSERT INTO "articles" VALUES(7,1,'https://meridian.example/world/2027/01/04/grain-prices-ease-after-record-southern-crop');
INSERT INTO "articles" VALUES(8,1,'https://meridian.example/france/040127/le-budget-est-vote');
INSERT INTO "articles" VALUES(9,1,'https://meridian.example/sport/2027/01/04/second-tier-side-stuns-the-champions-in');
INSERT INTO "articles" VALUES(10,1,'https://meridian.example/opinion/2027/01/04/a-wall-buys-time-it-does-not');
INSERT INTO "articles" VALUES(11,1,'https://meridian.example/opinion/2027/01/04/let-the-high-street-be-a-place');
INSERT INTO "articles" VALUES(12,1,'https://meridian.example/p/428061');
INSERT INTO "articles" VALUES(13,1,'https://meridian.example/opinion/2027/01/04/we-ask-too-much-of-the-soil');
INSERT INTO "articles" VALUES(14,1,'https://meridian.example/world/2027/01/04/container-queues-clear-as-dockers-accept-a');
INSERT INTO "articles" VALUES(15,1,'https://meridian.example/world/2027/01/04/mountain-pass-reopens-after-the-heaviest-snow');
INSERT INTO "articles" VALUES(16,1,'https://meridian.example/world/2027/01/04/island-grid-runs-for-a-full-week');
INSERT INTO "articles" VALUES(17,1,'https://meridian.example/world/2027/01/04/reef-nursery-reports-its-first-wild-spawning');
INSERT INTO "articles" VALUES(18,1,'https://meridian.example/culture/2027/01/04/the-silent-cinema-that-refused-to-close');
INSERT INTO "articles" VALUES(19,1,'https://meridian.example/culture/2027/01/04/lost-landscapes-found-behind-a-library-wall');
INSERT INTO "articles" VALUES(20,1,'https://meridian.example/p/941861');
INSERT INTO "articles" VALUES(21,1,'https://meridian.example/science/2027/01/04/inside-the-observatory-above-the-clouds');
INSERT INTO "articles" VALUES(22,1,'https://meridian.example/sport/2027/01/04/how-a-village-club-built-a-stadium');
INSERT INTO "articles" VALUES(23,1,'https://meridian.example/business/2027/01/04/rents-level-off-outside-the-capital');
INSERT INTO "articles" VALUES(24,1,'https://meridian.example/health/2027/01/04/school-meals-trial-lifts-attendance');
INSERT INTO "articles" VALUES(25,1,'https://meridian.example/science/2027/01/04/weather-satellite-sends-its-first-pictures');
INSERT INTO "articles" VALUES(26,1,'https://meridian.example/politics/2027/01/04/libraries-win-a-reprieve-in-the-budget');
INSERT INTO "articles" VALUES(27,1,'https://meridian.example/business/2027/01/04/shipyard-takes-on-600-apprentices');
INSERT INTO "articles" VALUES(28,1,'https://meridian.example/sport/2027/01/04/spring-classic-adds-a-cobbled-climb');
INSERT INTO "articles" VALUES(29,1,'https://meridian.example/world/2027/01/04/lynx-sighted-in-the-eastern-hills');
INSERT INTO "articles" VALUES(30,1,'https://meridian.example/news/never-had-a-box');
INSERT INTO "articles" VALUES(31,1,'https://meridian.example/read.php;jsessionid=C3F07B19A64D48E2B755?id=7');
CREATE TABLE captures (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	site_id INTEGER NOT NULL, 
	captured_at BIGINT NOT NULL, 
	slot BIGINT, 
	width INTEGER NOT NULL, 
	height INTEGER NOT NULL, 
	fold INTEGER NOT NULL, 
	cut BOOLEAN NOT NULL, 
	article_count INTEGER NOT NULL, 
	unlocated JSON, 
	UNIQUE (site_id, captured_at), 
	FOREIGN KEY(site_id) REFERENCES sites (id) ON DELETE CASCADE
);
INSERT INTO "captures" VALUES(1,1,1798963200,NULL,1366,2769,900,0,29,NULL);
INSERT INTO "captures" VALUES(2,1,1798966800,NULL,1366,2769,900,0,28,'[29, 30]');
INSERT INTO "captures" VALUES(3,1,1798970400,NULL,1366,2769,900,0,29,NULL);
INSERT INTO "captures" VALUES(4,1,1798974000,NULL,1366,2769,900,0,29,NULL);
CREATE TABLE click_links (
	id INTEGER NOT NULL, 
	site_id INTEGER NOT NULL, 
	address TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	story TEXT, 
	PRIMARY KEY (id), 
	UNIQUE (site_id, address), 
	FOREIGN KEY(site_id) REFERENCES sites (id) ON DELETE CASCADE
);
INSERT INTO "click_links" VALUES(1,1,'abf0fb94690d3f2b78a67620','64aa83dace4aecea84a97e5c','f8c22226449713e9a5c5ad54');
INSERT INTO "click_links" VALUES(2,1,'924a0a64fab2acc507cb4b04','fdeb6378bfebb4582f2eba9a','f8c22226449713e9a5c5ad54');
INSERT INTO "click_links" VALUES(3,1,'bd5d26a4b2be1da0a3d0730b','28fd8340bd4f11eef7dfdead',NULL);
INSERT INTO "click_links" VALUES(4,1,'53d49f26928aa9584e7cdbfe','05773794949117a3ffc8ccb9','a8adc27292cb0407d84fe38d');
INSERT INTO "click_links" VALUES(5,1,'c19becbdb887ba62a38abb60','204e83b9ca3b9fa6bc3d2787','a8adc27292cb0407d84fe38d');
INSERT INTO "click_links" VALUES(6,1,'d3efb9b65f2743616c370c11','b25460bde499245cece32d5e',NULL);
INSERT INTO "click_links" VALUES(7,1,'757abfeac38bae79c2f0085c','d71c0a8ddb0b0f6fc79c7727',NULL);
INSERT INTO "click_links" VALUES(8,1,'cddf94f57e2a3b763dfc241b','1a775c46f2c1b7ccc4871de6','27d18c16f52aab1bdd52ebdb');
INSERT INTO "click_links" VALUES(9,1,'e16eb1a44ebf55a5ca44172a','577064e2d07ca2c79645b4de','f87499e033eb0b11df447ec3');
CREATE TABLE clicks (
	site_id INTEGER NOT NULL, 
	hour BIGINT NOT NULL, 
	link_id INTEGER NOT NULL, 
	source TEXT NOT NULL, 
	span INTEGER NOT NULL, 
	total BIGINT NOT NULL, 
	counts BLOB NOT NULL, 
	PRIMARY KEY (site_id, hour, link_id, source, span), 
	FOREIGN KEY(site_id) REFERENCES sites (id) ON DELETE CASCADE, 
	FOREIGN KEY(link_id) REFERENCES click_links (id) ON DELETE CASCADE
);
INSERT INTO "clicks" VALUES(1,1798963200,1,'table',3600,10,X'000000000A000000');
INSERT INTO "clicks" VALUES(1,1798963200,3,'table',3600,20,X'0000000014000000');
INSERT INTO "clicks" VALUES(1,1798963200,4,'table',3600,30,X'000000001E000000');
INSERT INTO "clicks" VALUES(1,1798963200,6,'table',3600,40,X'0000000028000000');
INSERT INTO "clicks" VALUES(1,1798963200,8,'table',3600,50,X'0000000032000000');
INSERT INTO "clicks" VALUES(1,1798970400,2,'table',3600,11,X'000000000B000000');
INSERT INTO "clicks" VALUES(1,1798970400,3,'table',3600,21,X'0000000015000000');
INSERT INTO "clicks" VALUES(1,1798970400,5,'table',3600,31,X'000000001F000000');
INSERT INTO "clicks" VALUES(1,1798970400,7,'table',3600,41,X'0000000029000000');
INSERT INTO "clicks" VALUES(1,1798970400,9,'table',3600,51,X'0000000033000000');
CREATE TABLE failures (
	id INTEGER NOT NULL, 
	site_id INTEGER NOT NULL, 
	failed_at BIGINT NOT NULL, 
	cause TEXT NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (site_id, failed_at), 
	FOREIGN KEY(site_id) REFERENCES sites (id) ON DELETE CASCADE
);
INSERT INTO "failures" VALUES(1,1,1798965000,'HTTP 503');
CREATE TABLE placements (
	capture_id INTEGER NOT NULL, 
	standing INTEGER NOT NULL, 
	teaser_id INTEGER NOT NULL, 
	rank INTEGER NOT NULL, 
	x INTEGER NOT NULL, 
	y INTEGER NOT NULL, 
	width INTEGER NOT NULL, 
	height INTEGER NOT NULL, 
	above_fold BOOLEAN NOT NULL, 
	prominence DOUBLE NOT NULL, 
	font_size DOUBLE, 
	region TEXT, 
	score DOUBLE NOT NULL, 
	method TEXT NOT NULL, 
	PRIMARY KEY (capture_id, standing), 
	FOREIGN KEY(capture_id) REFERENCES captures (id) ON DELETE CASCADE, 
	FOREIGN KEY(teaser_id) REFERENCES teasers (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "placements" VALUES(1,1,1,1,83,225,606,501,1,52.97,36.0,NULL,1.0,'auto');
INSERT INTO "placements" VALUES(1,2,3,2,734,230,252,226,1,25.32,19.0,NULL,1.0,'auto');
INSERT INTO "placements" VALUES(1,3,5,3,1031,244,250,50,1,19.08,19.0,NULL,1.0,'auto');
INSERT INTO "placements" VALUES(1,4,8,6,734,549,252,226,1,14.89,19.0,NULL,1.0,'auto');
INSERT INTO "placements" VALUES(1,5,6,4,1031,383,244,49,1,14.64,19.0,NULL,1.0,'auto');
INSERT INTO "placements" VALUES(1,6,7,5,1031,521,227,49,1,11.82,19.0,NULL,1.0,'auto');
INSERT INTO "placements" VALUES(1,7,16,14,83,1217,281,244,0,10.63,19.0,'Around the world',1.0,'auto');
INSERT INTO "placements" VALUES(1,8,19,17,1002,1217,281,244,0,10.63,19.0,'Around the world',1.0,'auto');
INSERT INTO "placements" VALUES(1,9,17,15,390,1217,280,244,0,10.62,19.0,'Around the world',1.0,'auto');
INSERT INTO "placements" VALUES(1,10,18,16,696,1217,280,244,0,10.62,19.0,'Around the world',1.0,'auto');
INSERT INTO "placements" VALUES(1,11,9,7,1031,659,218,49,1,9.93,19.0,NULL,1.0,'auto');
INSERT INTO "placements" VALUES(1,12,15,13,1018,1000,228,79,0,9.63,21.0,'Ideas and analysis',1.0,'auto');
INSERT INTO "placements" VALUES(1,13,12,10,99,1000,238,54,0,9.23,21.0,'Ideas and analysis',1.0,'auto');
INSERT INTO "placements" VALUES(1,14,13,11,406,1000,221,54,0,9.15,21.0,'Ideas and analysis',1.0,'auto');
INSERT INTO "placements" VALUES(1,15,11,9,1031,798,246,49,1,8.91,19.0,NULL,1.0,'auto');
INSERT INTO "placements" VALUES(1,16,20,18,83,1710,281,244,0,8.74,19.0,'Features',1.0,'auto');
INSERT INTO "placements" VALUES(1,17,22,19,390,1710,280,244,0,8.73,19.0,'Features',1.0,'auto');
INSERT INTO "placements" VALUES(1,18,14,12,712,1000,245,28,0,8.64,21.0,'Ideas and analysis',1.0,'auto');
INSERT INTO "placements" VALUES(1,19,23,20,696,1710,280,221,0,8.55,19.0,'Features',1.0,'auto');
INSERT INTO "placements" VALUES(1,20,25,22,473,2075,365,300,0,8.29,19.0,'Watch, and in brief',1.0,'auto');
INSERT INTO "placements" VALUES(1,21,24,21,83,2075,364,300,0,8.28,19.0,'Watch, and in brief',1.0,'auto');
INSERT INTO "placements" VALUES(1,22,10,8,158,814,240,20,1,6.57,15.0,NULL,1.0,'auto');
INSERT INTO "placements" VALUES(1,23,26,23,864,2082,220,19,0,3.84,14.0,'Watch, and in brief',1.0,'auto');
INSERT INTO "placements" VALUES(1,24,2,31,359,2451,168,61,0,3.82,15.0,'Most read',1.0,'auto');
INSERT INTO "placements" VALUES(1,25,27,24,864,2118,225,19,0,3.77,14.0,'Watch, and in brief',1.0,'auto');
INSERT INTO "placements" VALUES(1,26,28,25,864,2154,262,19,0,3.75,14.0,'Watch, and in brief',1.0,'auto');
INSERT INTO "placements" VALUES(1,27,29,26,864,2190,254,19,0,3.66,14.0,'Watch, and in brief',1.0,'auto');
INSERT INTO "placements" VALUES(1,28,11,32,604,2451,182,40,0,3.66,15.0,'Most read',1.0,'auto');
INSERT INTO "placements" VALUES(1,29,5,34,1093,2451,185,40,0,3.66,15.0,'Most read',1.0,'auto');
INSERT INTO "placements" VALUES(1,30,21,33,848,2451,159,40,0,3.6,15.0,'Most read',1.0,'auto');
INSERT INTO "placements" VALUES(1,31,30,27,864,2226,228,19,0,3.54,14.0,'Watch, and in brief',1.0,'auto');
INSERT INTO "placements" VALUES(1,32,31,28,864,2261,234,19,0,3.48,14.0,'Watch, and in brief',1.0,'auto');
INSERT INTO "placements" VALUES(1,33,4,30,114,2451,187,20,0,3.4,15.0,'Most read',1.0,'auto');
INSERT INTO "placements" VALUES(1,34,32,29,864,2297,213,19,0,3.38,14.0,'Watch, and in brief',1.0,'auto');
INSERT INTO "placements" VALUES(2,1,1,1,83,225,606,501,1,52.97,36.0,NULL,1.0,'auto');
INSERT INTO "placements" VALUES(2,2,3,2,734,230,252,226,1,25.32,19.0,NULL,1.0,'auto');
INSERT INTO "placements" VALUES(2,3,5,3,1031,244,250,50,1,19.08,19.0,NULL,1.0,'auto');
INSERT INTO "placements" VALUES(2,4,8,6,734,549,252,226,1,14.89,19.0,NULL,1.0,'auto');
INSERT INTO "placements" VALUES(2,5,6,4,1031,383,244,49,1,14.64,19.0,NULL,1.0,'auto');
INSERT INTO "placements" VALUES(2,6,7,5,1031,521,227,49,1,11.82,19.0,NULL,1.0,'auto');
INSERT INTO "placements" VALUES(2,7,16,14,83,1217,281,244,0,10.63,19.0,'Around the world',1.0,'auto');
INSERT INTO "placements" VALUES(2,8,19,17,1002,1217,281,244,0,10.63,19.0,'Around the world',1.0,'auto');
INSERT INTO "placements" VALUES(2,9,17,15,390,1217,280,244,0,10.62,19.0,'Around the world',1.0,'auto');
INSERT INTO "placements" VALUES(2,10,18,16,696,1217,280,244,0,10.62,19.0,'Around the world',1.0,'auto');
INSERT INTO "placements" VALUES(2,11,9,7,1031,659,218,49,1,9.93,19.0,NULL,1.0,'auto');
INSERT INTO "placements" VALUES(2,12,15,13,1018,1000,228,79,0,9.63,21.0,'Ideas and analysis',1.0,'auto');
INSERT INTO "placements" VALUES(2,13,12,10,99,1000,238,54,0,9.23,21.0,'Ideas and analysis',1.0,'auto');
INSERT INTO "placements" VALUES(2,14,13,11,406,1000,221,54,0,9.15,21.0,'Ideas and analysis',1.0,'auto');
INSERT INTO "placements" VALUES(2,15,11,9,1031,798,246,49,1,8.91,19.0,NULL,1.0,'auto');
INSERT INTO "placements" VALUES(2,16,20,18,83,1710,281,244,0,8.74,19.0,'Features',1.0,'auto');
INSERT INTO "placements" VALUES(2,17,22,19,390,1710,280,244,0,8.73,19.0,'Features',1.0,'auto');
INSERT INTO "placements" VALUES(2,18,14,12,712,1000,245,28,0,8.64,21.0,'Ideas and analysis',1.0,'auto');
INSERT INTO "placements" VALUES(2,19,23,20,696,1710,280,221,0,8.55,19.0,'Features',1.0,'auto');
INSERT INTO "placements" VALUES(2,20,25,22,473,2075,365,300,0,8.29,19.0,'Watch, and in brief',1.0,'auto');
INSERT INTO "placements" VALUES(2,21,24,21,83,2075,364,300,0,8.28,19.0,'Watch, and in brief',1.0,'auto');
INSERT INTO "placements" VALUES(2,22,10,8,158,814,240,20,1,6.57,15.0,NULL,1.0,'auto');
INSERT INTO "placements" VALUES(2,23,26,23,864,2082,220,19,0,3.84,14.0,'Watch, and in brief',1.0,'auto');
INSERT INTO "placements" VALUES(2,24,2,31,359,2451,168,61,0,3.82,15.0,'Most read',1.0,'auto');
INSERT INTO "placements" VALUES(2,25,27,24,864,2118,225,19,0,3.77,14.0,'Watch, and in brief',1.0,'auto');
INSERT INTO "placements" VALUES(2,26,28,25,864,2154,262,19,0,3.75,14.0,'Watch, and in brief',1.0,'auto');
INSERT INTO "placements" VALUES(2,27,29,26,864,2190,254,19,0,3.66,14.0,'Watch, and in brief',1.0,'auto');
INSERT INTO "placements" VALUES(2,28,11,32,604,2451,182,40,0,3.66,15.0,'Most read',1.0,'auto');
INSERT INTO "placements" VALUES(2,29,5,34,1093,2451,185,40,0,3.66,15.0,'Most read',1.0,'auto');
INSERT INTO "placements" VALUES(2,30,21,33,848,2451,159,40,0,3.6,15.0,'Most read',1.0,'auto');
INSERT INTO "placements" VALUES(2,31,30,27,864,2226,228,19,0,3.54,14.0,'Watch, and in brief',1.0,'auto');
INSERT INTO "placements" VALUES(2,32,31,28,864,2261,234,19,0,3.48,14.0,'Watch, and in brief',1.0,'auto');
INSERT INTO "placements" VALUES(2,33,4,30,114,2451,187,20,0,3.4,15.0,'Most read',1.0,'auto');
INSERT INTO "placements" VALUES(3,1,1,1,83,225,606,501,1,52.97,36.0,NULL,1.0,'auto');
INSERT INTO "placements" VALUES(3,2,33,2,734,230,252,226,1,25.32,19.0,NULL,1.0,'auto');
INSERT INTO "placements" VALUES(3,3,35,3,1031,244,250,50,1,19.08,19.0,NULL,1.0,'auto');
INSERT INTO "placements" VALUES(3,4,36,6,734,549,252,226,1,14.89,19.0,NULL,1.0,'auto');
INSERT INTO "placements" VALUES(3,5,6,4,1031,383,244,49,1,14.64,19.0,NULL,1.0,'auto');
INSERT INTO "placements" VALUES(3,6,7,5,1031,521,227,49,1,11.82,19.0,NULL,1.0,'auto');
INSERT INTO "placements" VALUES(3,7,16,14,83,1217,281,244,0,10.63,19.0,'Around the world',1.0,'auto');
INSERT INTO "placements" VALUES(3,8,19,17,1002,1217,281,244,0,10.63,19.0,'Around the world',1.0,'auto');
INSERT INTO "placements" VALUES(3,9,17,15,390,1217,280,244,0,10.62,19.0,'Around the world',1.0,'auto');
INSERT INTO "placements" VALUES(3,10,18,16,696,1217,280,244,0,10.62,19.0,'Around the world',1.0,'auto');
INSERT INTO "placements" VALUES(3,11,9,7,1031,659,218,49,1,9.93,19.0,NULL,1.0,'auto');
INSERT INTO "placements" VALUES(3,12,15,13,1018,1000,228,79,0,9.63,21.0,'Ideas and analysis',1.0,'auto');
INSERT INTO "placements" VALUES(3,13,12,10,99,1000,238,54,0,9.23,21.0,'Ideas and analysis',1.0,'auto');
INSERT INTO "placements" VALUES(3,14,13,11,406,1000,221,54,0,9.15,21.0,'Ideas and analysis',1.0,'auto');
INSERT INTO "placements" VALUES(3,15,11,9,1031,798,246,49,1,8.91,19.0,NULL,1.0,'auto');
INSERT INTO "placements" VALUES(3,16,20,18,83,1710,281,244,0,8.74,19.0,'Features',1.0,'auto');
INSERT INTO "placements" VALUES(3,17,22,19,390,1710,280,244,0,8.73,19.0,'Features',1.0,'auto');
INSERT INTO "placements" VALUES(3,18,14,12,712,1000,245,28,0,8.64,21.0,'Ideas and analysis',1.0,'auto');
INSERT INTO "placements" VALUES(3,19,23,20,696,1710,280,221,0,8.55,19.0,'Features',1.0,'auto');
INSERT INTO "placements" VALUES(3,20,25,22,473,2075,365,300,0,8.29,19.0,'Watch, and in brief',1.0,'auto');
INSERT INTO "placements" VALUES(3,21,24,21,83,2075,364,300,0,8.28,19.0,'Watch, and in brief',1.0,'auto');
INSERT INTO "placements" VALUES(3,22,37,8,158,814,314,20,1,6.77,15.0,NULL,1.0,'auto');
INSERT INTO "placements" VALUES(3,23,26,23,864,2082,220,19,0,3.84,14.0,'Watch, and in brief',1.0,'auto');
INSERT INTO "placements" VALUES(3,24,2,31,359,2451,168,61,0,3.82,15.0,'Most read',1.0,'auto');
INSERT INTO "placements" VALUES(3,25,27,24,864,2118,225,19,0,3.77,14.0,'Watch, and in brief',1.0,'auto');
INSERT INTO "placements" VALUES(3,26,28,25,864,2154,262,19,0,3.75,14.0,'Watch, and in brief',1.0,'auto');
INSERT INTO "placements" VALUES(3,27,29,26,864,2190,254,19,0,3.66,14.0,'Watch, and in brief',1.0,'auto');
INSERT INTO "placements" VALUES(3,28,11,32,604,2451,182,40,0,3.66,15.0,'Most read',1.0,'auto');
INSERT INTO "placements" VALUES(3,29,35,34,1093,2451,185,40,0,3.66,15.0,'Most read',1.0,'auto');
INSERT INTO "placements" VALUES(3,30,34,30,114,2451,178,40,0,3.65,15.0,'Most read',1.0,'auto');
INSERT INTO "placements" VALUES(3,31,21,33,848,2451,159,40,0,3.6,15.0,'Most read',1.0,'auto');
INSERT INTO "placements" VALUES(3,32,30,27,864,2226,228,19,0,3.54,14.0,'Watch, and in brief',1.0,'auto');
INSERT INTO "placements" VALUES(3,33,31,28,864,2261,234,19,0,3.48,14.0,'Watch, and in brief',1.0,'auto');
INSERT INTO "placements" VALUES(3,34,32,29,864,2297,213,19,0,3.38,14.0,'Watch, and in brief',1.0,'auto');
INSERT INTO "placements" VALUES(4,1,1,1,83,225,606,501,1,52.97,36.0,NULL,1.0,'auto');
INSERT INTO "placements" VALUES(4,2,33,2,734,230,252,226,1,25.32,19.0,NULL,1.0,'auto');
INSERT INTO "placements" VALUES(4,3,35,3,1031,244,250,50,1,19.08,19.0,NULL,1.0,'auto');
INSERT INTO "placements" VALUES(4,4,36,6,734,549,252,226,1,14.89,19.0,NULL,1.0,'auto');
INSERT INTO "placements" VALUES(4,5,6,4,1031,383,244,49,1,14.64,19.0,NULL,1.0,'auto');
INSERT INTO "placements" VALUES(4,6,7,5,1031,521,227,49,1,11.82,19.0,NULL,1.0,'auto');
INSERT INTO "placements" VALUES(4,7,16,14,83,1217,281,244,0,10.63,19.0,'Around the world',1.0,'auto');
INSERT INTO "placements" VALUES(4,8,19,17,1002,1217,281,244,0,10.63,19.0,'Around the world',1.0,'auto');
INSERT INTO "placements" VALUES(4,9,17,15,390,1217,280,244,0,10.62,19.0,'Around the world',1.0,'auto');
INSERT INTO "placements" VALUES(4,10,18,16,696,1217,280,244,0,10.62,19.0,'Around the world',1.0,'auto');
INSERT INTO "placements" VALUES(4,11,9,7,1031,659,218,49,1,9.93,19.0,NULL,1.0,'auto');
INSERT INTO "placements" VALUES(4,12,15,13,1018,1000,228,79,0,9.63,21.0,'Ideas and analysis',1.0,'auto');
INSERT INTO "placements" VALUES(4,13,12,10,99,1000,238,54,0,9.23,21.0,'Ideas and analysis',1.0,'auto');
INSERT INTO "placements" VALUES(4,14,13,11,406,1000,221,54,0,9.15,21.0,'Ideas and analysis',1.0,'auto');
INSERT INTO "placements" VALUES(4,15,11,9,1031,798,246,49,1,8.91,19.0,NULL,1.0,'auto');
INSERT INTO "placements" VALUES(4,16,20,18,83,1710,281,244,0,8.74,19.0,'Features',1.0,'auto');
INSERT INTO "placements" VALUES(4,17,22,19,390,1710,280,244,0,8.73,19.0,'Features',1.0,'auto');
INSERT INTO "placements" VALUES(4,18,14,12,712,1000,245,28,0,8.64,21.0,'Ideas and analysis',1.0,'auto');
INSERT INTO "placements" VALUES(4,19,23,20,696,1710,280,221,0,8.55,19.0,'Features',1.0,'auto');
INSERT INTO "placements" VALUES(4,20,25,22,473,2075,365,300,0,8.29,19.0,'Watch, and in brief',1.0,'auto');
INSERT INTO "placements" VALUES(4,21,24,21,83,2075,364,300,0,8.28,19.0,'Watch, and in brief',1.0,'auto');
INSERT INTO "placements" VALUES(4,22,37,8,158,814,314,20,1,6.77,15.0,NULL,1.0,'auto');
INSERT INTO "placements" VALUES(4,23,26,23,864,2082,220,19,0,3.84,14.0,'Watch, and in brief',1.0,'auto');
INSERT INTO "placements" VALUES(4,24,2,31,359,2451,168,61,0,3.82,15.0,'Most read',1.0,'auto');
INSERT INTO "placements" VALUES(4,25,27,24,864,2118,225,19,0,3.77,14.0,'Watch, and in brief',1.0,'auto');
INSERT INTO "placements" VALUES(4,26,28,25,864,2154,262,19,0,3.75,14.0,'Watch, and in brief',1.0,'auto');
INSERT INTO "placements" VALUES(4,27,29,26,864,2190,254,19,0,3.66,14.0,'Watch, and in brief',1.0,'auto');
INSERT INTO "placements" VALUES(4,28,11,32,604,2451,182,40,0,3.66,15.0,'Most read',1.0,'auto');
INSERT INTO "placements" VALUES(4,29,35,34,1093,2451,185,40,0,3.66,15.0,'Most read',1.0,'auto');
INSERT INTO "placements" VALUES(4,30,34,30,114,2451,178,40,0,3.65,15.0,'Most read',1.0,'auto');
INSERT INTO "placements" VALUES(4,31,21,33,848,2451,159,40,0,3.6,15.0,'Most read',1.0,'auto');
INSERT INTO "placements" VALUES(4,32,30,27,864,2226,228,19,0,3.54,14.0,'Watch, and in brief',1.0,'auto');
INSERT INTO "placements" VALUES(4,33,31,28,864,2261,234,19,0,3.48,14.0,'Watch, and in brief',1.0,'auto');
INSERT INTO "placements" VALUES(4,34,32,29,864,2297,213,19,0,3.38,14.0,'Watch, and in brief',1.0,'auto');
CREATE TABLE settings (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "settings" VALUES('store_id','ab2602fa99f0');
CREATE TABLE sites (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	"key" TEXT NOT NULL, 
	host TEXT NOT NULL, 
	url TEXT NOT NULL, 
	device TEXT NOT NULL, 
	options JSON NOT NULL, 
	state TEXT NOT NULL, 
	every TEXT NOT NULL, 
	timezone TEXT NOT NULL, 
	ignore_robots BOOLEAN NOT NULL, 
	added_at BIGINT NOT NULL, 
	due_at BIGINT NOT NULL, 
	wait_until BIGINT, 
	failures_in_a_row INTEGER NOT NULL, 
	UNIQUE ("key", device)
);
INSERT INTO "sites" VALUES(1,'meridian.example','meridian.example','https://meridian.example/','desktop','{}','archived','daily','UTC',0,1799082899,1799082899,NULL,0);
CREATE TABLE teasers (
	id INTEGER NOT NULL, 
	article_id INTEGER NOT NULL, 
	url TEXT NOT NULL, 
	headline TEXT NOT NULL, 
	picture TEXT, 
	folded_headline TEXT NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(article_id) REFERENCES articles (id) ON DELETE CASCADE
);
INSERT INTO "teasers" VALUES(1,1,'https://meridian.example/politics/2027/01/04/parliament-backs-4bn-sea-wall-after-a','Parliament backs £4bn sea wall after a night of bargaining','https://meridian.example/pictures/720795.webp','parliament backs £4bn sea wall after a night of bargaining');
INSERT INTO "teasers" VALUES(2,1,'https://meridian.example/politics/2027/01/04/parliament-backs-4bn-sea-wall-after-a','Parliament backs £4bn sea wall after a night of bargaining',NULL,'parliament backs £4bn sea wall after a night of bargaining');
INSERT INTO "teasers" VALUES(3,2,'https://meridian.example/local/fire-at-the-port-7654321','Fire breaks out at the port','https://meridian.example/pictures/930.webp','fire breaks out at the port');
INSERT INTO "teasers" VALUES(4,2,'https://meridian.example/local/fire-at-the-port-7654321','Fire breaks out at the port',NULL,'fire breaks out at the port');
INSERT INTO "teasers" VALUES(5,3,'https://meridian.example/read.php;jsessionid=5D1A90C4E7B2436F8A01?id=7','Ferry fares will rise in the spring',NULL,'ferry fares will rise in the spring');
INSERT INTO "teasers" VALUES(6,4,'https://meridian.example/business/2027/01/04/night-trains-return-to-the-northern-line','Night trains return to the northern line',NULL,'night trains return to the northern line');
INSERT INTO "teasers" VALUES(7,5,'https://meridian.example/health/2027/01/04/waiting-lists-fall-for-the-first-time','Waiting lists fall for the first time in six years',NULL,'waiting lists fall for the first time in six years');
INSERT INTO "teasers" VALUES(8,6,'https://meridian.example/local/mayor-may-step-down','Mayor may step down, aides say','https://meridian.example/pictures/940.webp','mayor may step down, aides say');
INSERT INTO "teasers" VALUES(9,7,'https://meridian.example/world/2027/01/04/grain-prices-ease-after-record-southern-crop','Grain prices ease after record southern crop',NULL,'grain prices ease after record southern crop');
INSERT INTO "teasers" VALUES(10,8,'https://meridian.example/france/040127/le-budget-est-vote','Budget passes after a long night',NULL,'budget passes after a long night');
INSERT INTO "teasers" VALUES(11,9,'https://meridian.example/sport/2027/01/04/second-tier-side-stuns-the-champions-in','Second-tier side stuns the champions in extra time',NULL,'second-tier side stuns the champions in extra time');
INSERT INTO "teasers" VALUES(12,10,'https://meridian.example/opinion/2027/01/04/a-wall-buys-time-it-does-not','A wall buys time. It does not buy a plan',NULL,'a wall buys time. it does not buy a plan');
INSERT INTO "teasers" VALUES(13,11,'https://meridian.example/opinion/2027/01/04/let-the-high-street-be-a-place','Let the high street be a place to live again',NULL,'let the high street be a place to live again');
INSERT INTO "teasers" VALUES(14,12,'https://meridian.example/p/428061','Homework, reconsidered',NULL,'homework, reconsidered');
INSERT INTO "teasers" VALUES(15,13,'https://meridian.example/opinion/2027/01/04/we-ask-too-much-of-the-soil','We ask too much of the soil and too little of the shops',NULL,'we ask too much of the soil and too little of the shops');
INSERT INTO "teasers" VALUES(16,14,'https://meridian.example/world/2027/01/04/container-queues-clear-as-dockers-accept-a','Container queues clear as dockers accept a pay deal','https://meridian.example/pictures/398415.webp','container queues clear as dockers accept a pay deal');
INSERT INTO "teasers" VALUES(17,15,'https://meridian.example/world/2027/01/04/mountain-pass-reopens-after-the-heaviest-snow','Mountain pass reopens after the heaviest snow in decades','https://meridian.example/pictures/530182.webp','mountain pass reopens after the heaviest snow in decades');
INSERT INTO "teasers" VALUES(18,16,'https://meridian.example/world/2027/01/04/island-grid-runs-for-a-full-week','Island grid runs for a full week on wind alone','https://meridian.example/pictures/129629.webp','island grid runs for a full week on wind alone');
INSERT INTO "teasers" VALUES(19,17,'https://meridian.example/world/2027/01/04/reef-nursery-reports-its-first-wild-spawning','Reef nursery reports its first wild spawning','https://meridian.example/pictures/173246.webp','reef nursery reports its first wild spawning');
INSERT INTO "teasers" VALUES(20,18,'https://meridian.example/culture/2027/01/04/the-silent-cinema-that-refused-to-close','The silent cinema that refused to close','https://meridian.example/pictures/490825.webp','the silent cinema that refused to close');
INSERT INTO "teasers" VALUES(21,18,'https://meridian.example/culture/2027/01/04/the-silent-cinema-that-refused-to-close','The silent cinema that refused to close',NULL,'the silent cinema that refused to close');
INSERT INTO "teasers" VALUES(22,19,'https://meridian.example/culture/2027/01/04/lost-landscapes-found-behind-a-library-wall','Lost landscapes found behind a library wall','https://meridian.example/pictures/564818.webp','lost landscapes found behind a library wall');
INSERT INTO "teasers" VALUES(23,20,'https://meridian.example/p/941861','Winter reading','https://meridian.example/pictures/941861.webp','winter reading');
INSERT INTO "teasers" VALUES(24,21,'https://meridian.example/science/2027/01/04/inside-the-observatory-above-the-clouds','Inside the observatory above the clouds','https://meridian.example/pictures/195070.webp','inside the observatory above the clouds');
INSERT INTO "teasers" VALUES(25,22,'https://meridian.example/sport/2027/01/04/how-a-village-club-built-a-stadium','How a village club built a stadium by hand','https://meridian.example/pictures/924409.webp','how a village club built a stadium by hand');
INSERT INTO "teasers" VALUES(26,23,'https://meridian.example/business/2027/01/04/rents-level-off-outside-the-capital','Rents level off outside the capital',NULL,'rents level off outside the capital');
INSERT INTO "teasers" VALUES(27,24,'https://meridian.example/health/2027/01/04/school-meals-trial-lifts-attendance','School meals trial lifts attendance',NULL,'school meals trial lifts attendance');
INSERT INTO "teasers" VALUES(28,25,'https://meridian.example/science/2027/01/04/weather-satellite-sends-its-first-pictures','Weather satellite sends its first pictures',NULL,'weather satellite sends its first pictures');
INSERT INTO "teasers" VALUES(29,26,'https://meridian.example/politics/2027/01/04/libraries-win-a-reprieve-in-the-budget','Libraries win a reprieve in the budget',NULL,'libraries win a reprieve in the budget');
INSERT INTO "teasers" VALUES(30,27,'https://meridian.example/business/2027/01/04/shipyard-takes-on-600-apprentices','Shipyard takes on 600 apprentices',NULL,'shipyard takes on 600 apprentices');
INSERT INTO "teasers" VALUES(31,28,'https://meridian.example/sport/2027/01/04/spring-classic-adds-a-cobbled-climb','Spring classic adds a cobbled climb',NULL,'spring classic adds a cobbled climb');
INSERT INTO "teasers" VALUES(32,29,'https://meridian.example/world/2027/01/04/lynx-sighted-in-the-eastern-hills','Lynx sighted in the eastern hills',NULL,'lynx sighted in the eastern hills');
INSERT INTO "teasers" VALUES(33,2,'https://meridian.example/local/three-hurt-in-blaze-7654321','Three hurt in warehouse blaze','https://meridian.example/pictures/931.webp','three hurt in warehouse blaze');
INSERT INTO "teasers" VALUES(34,2,'https://meridian.example/local/three-hurt-in-blaze-7654321','Three hurt in warehouse blaze',NULL,'three hurt in warehouse blaze');
INSERT INTO "teasers" VALUES(35,31,'https://meridian.example/read.php;jsessionid=C3F07B19A64D48E2B755?id=7','Ferry fares will rise in the spring',NULL,'ferry fares will rise in the spring');
INSERT INTO "teasers" VALUES(36,6,'https://meridian.example/local/city-hall-shock-resignation','Shock at city hall as leader quits','https://meridian.example/pictures/941.webp','shock at city hall as leader quits');
INSERT INTO "teasers" VALUES(37,8,'https://meridian.example/monde/040127/seisme-au-chili','Strong earthquake shakes northern Chile',NULL,'strong earthquake shakes northern chile');
CREATE TABLE tiles (
	capture_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	PRIMARY KEY (capture_id, number), 
	FOREIGN KEY(capture_id) REFERENCES captures (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "tiles" VALUES(1,1,'7267b80761c6bdd904d2c71e7ec9f421');
INSERT INTO "tiles" VALUES(2,1,'7267b80761c6bdd904d2c71e7ec9f421');
INSERT INTO "tiles" VALUES(1,0,'88934a684289ef2b254f5c4b21482cb8');
INSERT INTO "tiles" VALUES(2,0,'88934a684289ef2b254f5c4b21482cb8');
INSERT INTO "tiles" VALUES(3,1,'8ffd0dfc38d6cd3785d204f71205c89f');
INSERT INTO "tiles" VALUES(4,1,'8ffd0dfc38d6cd3785d204f71205c89f');
INSERT INTO "tiles" VALUES(3,0,'f26b3d3a5bb0c2896af5b1563263c826');
INSERT INTO "tiles" VALUES(4,0,'f26b3d3a5bb0c2896af5b1563263c826');
CREATE TABLE watches (
	"key" TEXT NOT NULL, 
	url TEXT NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "watches" VALUES('meridian.example/monde/040127/seisme-au-chili','https://meridian.example/monde/040127/seisme-au-chili');
INSERT INTO "watches" VALUES('meridian.example/read.php;jsessionid=C3F07B19A64D48E2B755?id=7','https://meridian.example/read.php;jsessionid=C3F07B19A64D48E2B755?id=7');
CREATE INDEX ix_sites_host ON sites (host);
CREATE INDEX ix_sites_due_at ON sites (due_at);
CREATE INDEX ix_tiles_digest ON tiles (digest);
CREATE INDEX ix_articles_site_id ON articles (site_id);
CREATE INDEX ix_aliases_article_id ON aliases (article_id);
CREATE INDEX ix_teasers_article_id ON teasers (article_id);
CREATE INDEX ix_placements_teaser_id ON placements (teaser_id, capture_id);
CREATE INDEX ix_click_links_story ON click_links (story);
CREATE INDEX ix_click_links_key ON click_links ("key");
CREATE INDEX ix_clicks_link_id ON clicks (link_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('sites',1);
INSERT INTO "sqlite_sequence" VALUES('articles',31);
INSERT INTO "sqlite_sequence" VALUES('captures',4);
INSERT INTO "sqlite_sequence" VALUES('alerts',1);
COMMIT;
