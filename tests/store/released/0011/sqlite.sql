PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO alembic_version VALUES('0011');
CREATE TABLE settings (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO settings VALUES('store_id','3bc5c58f4dd0');
INSERT INTO settings VALUES('identity_version','3');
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
INSERT INTO sites VALUES(1,'meridian.example','meridian.example','https://meridian.example/','desktop','{"device": "desktop", "viewport": null, "locale": null, "timezone": null, "proxy": null, "storage_state": null, "hide": [], "click": [], "timeout": 60.0}','archived','daily','UTC',0,1799173500,1799173500,NULL,0);
INSERT INTO sites VALUES(2,'pixels.example','pixels.example','https://pixels.example/','desktop','{"device": "desktop", "viewport": null, "locale": null, "timezone": null, "proxy": null, "storage_state": null, "hide": [], "click": [], "timeout": 60.0}','archived','daily','UTC',0,1799173506,1799173506,NULL,0);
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
	partial TEXT, source TEXT, rules INTEGER DEFAULT '1' NOT NULL, from_pixels BOOLEAN DEFAULT 0 NOT NULL, failed TEXT, stretch INTEGER DEFAULT '0' NOT NULL, 
	UNIQUE (site_id, captured_at), 
	FOREIGN KEY(site_id) REFERENCES sites (id) ON DELETE CASCADE
);
INSERT INTO captures VALUES(1,1,1798963200,NULL,1366,2792,900,0,30,NULL,'page.html',3,0,NULL,0);
INSERT INTO captures VALUES(2,1,1798966800,NULL,1366,2792,900,0,30,NULL,'page.html',3,0,NULL,0);
INSERT INTO captures VALUES(3,1,1798970400,NULL,1366,2792,900,0,30,NULL,'page.html',3,0,NULL,0);
INSERT INTO captures VALUES(4,2,1798963200,NULL,1366,900,900,1,9,NULL,'/pictures/shot.png',3,1,NULL,0);
CREATE TABLE failures (
	id INTEGER NOT NULL, 
	site_id INTEGER NOT NULL, 
	failed_at BIGINT NOT NULL, 
	cause TEXT NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (site_id, failed_at), 
	FOREIGN KEY(site_id) REFERENCES sites (id) ON DELETE CASCADE
);
CREATE TABLE tiles (
	capture_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	PRIMARY KEY (capture_id, number), 
	FOREIGN KEY(capture_id) REFERENCES captures (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO tiles VALUES(1,0,'3686e47ab7f6a5ef03747f70f09b2bc9');
INSERT INTO tiles VALUES(2,0,'38c4f6b161099e0f4fa32c30bcd32e19');
INSERT INTO tiles VALUES(3,0,'6e7dcfe69b074ce851a4ccd4645713e4');
INSERT INTO tiles VALUES(1,1,'79de5aca899bcae0e4a67375e977bb28');
INSERT INTO tiles VALUES(4,0,'b165cd8ce6102830c93a2ba7203a4540');
INSERT INTO tiles VALUES(2,1,'e5290cabadc786dd2da185adf2637340');
INSERT INTO tiles VALUES(3,1,'e5290cabadc786dd2da185adf2637340');
CREATE TABLE aliases (
	name TEXT NOT NULL, 
	article_id INTEGER NOT NULL, 
	PRIMARY KEY (name, article_id), 
	FOREIGN KEY(article_id) REFERENCES articles (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO aliases VALUES('266e701e0ed471a55b7c10b7',1);
INSERT INTO aliases VALUES('3e055d4188d612a225eb58db',1);
INSERT INTO aliases VALUES('7e4279534ff0b60ab227d6ca',1);
INSERT INTO aliases VALUES('0c7b6623e5b57a281e44469a',2);
INSERT INTO aliases VALUES('a0e7c36cf9b23257cad19eff',2);
INSERT INTO aliases VALUES('b44e8ae30d2808561b022f1b',2);
INSERT INTO aliases VALUES('b3330178248f56f22ee570c0',3);
INSERT INTO aliases VALUES('e6a15bb25d1c6a136c94d1d0',3);
INSERT INTO aliases VALUES('edee4f21b84fdc6943468d16',3);
INSERT INTO aliases VALUES('157acf40407b6b9b6d86520d',4);
INSERT INTO aliases VALUES('970d2eb408bb8ae8113d7f9a',4);
INSERT INTO aliases VALUES('c3c052ae0c571b07de2867ca',4);
INSERT INTO aliases VALUES('92b7d3c66622bb9061152db0',5);
INSERT INTO aliases VALUES('c1a1bc70ce1537233d8bb044',5);
INSERT INTO aliases VALUES('cfd23b66cad6f539e3cce2f9',5);
INSERT INTO aliases VALUES('3ae758fc010bb5a29ad4b91e',6);
INSERT INTO aliases VALUES('3ea73713e8322e27cbc9c625',6);
INSERT INTO aliases VALUES('97fa3f85224042d924222029',6);
INSERT INTO aliases VALUES('0cb5b5fefb9bf552e2c5a4be',7);
INSERT INTO aliases VALUES('4cc4373b0be337b545b61096',7);
INSERT INTO aliases VALUES('83d904997fb9daf4064c6a7f',7);
INSERT INTO aliases VALUES('6783453b3a6781ca2b36a0b2',8);
INSERT INTO aliases VALUES('716907d44a06a0103556f295',8);
INSERT INTO aliases VALUES('b70154bf438ddd713f244ae2',8);
INSERT INTO aliases VALUES('7582eeb83b4e7147b6fc692d',9);
INSERT INTO aliases VALUES('92a8db929f659f91bf3c6e78',9);
INSERT INTO aliases VALUES('c1f70e4e395e31bd3d20b5e6',9);
INSERT INTO aliases VALUES('a425a6b987c9bd2b7be79058',10);
INSERT INTO aliases VALUES('aa1edd6125f63c40895a3264',10);
INSERT INTO aliases VALUES('d4538bcb5a9c39ec22b82c8c',10);
INSERT INTO aliases VALUES('6cf2e3abec65a8e77b1f536d',11);
INSERT INTO aliases VALUES('847cbd34b5db1ec07b12523b',11);
INSERT INTO aliases VALUES('887edd2ee8bf594e9f743237',11);
INSERT INTO aliases VALUES('60e00514d43b580f863610e3',12);
INSERT INTO aliases VALUES('8809a0f37587939fdf4e5c66',12);
INSERT INTO aliases VALUES('fb831c1580f710b86f868cbc',12);
INSERT INTO aliases VALUES('05ca7480554fc6812353f347',13);
INSERT INTO aliases VALUES('92667f778283503a2040fa6a',13);
INSERT INTO aliases VALUES('bc0cb06e9547d804c4e94870',13);
INSERT INTO aliases VALUES('cd197b1fcaf9816b65b4d27f',13);
INSERT INTO aliases VALUES('4710e40afd82f0dfb26c737f',14);
INSERT INTO aliases VALUES('71ebb52f300f7f9e5f5631be',14);
INSERT INTO aliases VALUES('9133f8a9a4fd5ecae24bb3cc',14);
INSERT INTO aliases VALUES('8077ee7281f080aa9ba29c11',15);
INSERT INTO aliases VALUES('9c61804c9d62ead6f329060f',15);
INSERT INTO aliases VALUES('c198f82be3d74777cc3fcaf6',15);
INSERT INTO aliases VALUES('0ad0c8e2380d2da5b92b527c',16);
INSERT INTO aliases VALUES('8e2ab3836d155dfc5e2455e5',16);
INSERT INTO aliases VALUES('f798208438cbd1d0fcc74eb8',16);
INSERT INTO aliases VALUES('4df9cd1d138987efc65a22b6',17);
INSERT INTO aliases VALUES('571bdd17071cb3c1a7cf4f6d',17);
INSERT INTO aliases VALUES('9b97bfb7c80d55d224449564',17);
INSERT INTO aliases VALUES('255cdd55258a7e6398038530',18);
INSERT INTO aliases VALUES('36bfc6b968b88cbe4d1e6754',18);
INSERT INTO aliases VALUES('984b710931b0e358bb24b022',18);
INSERT INTO aliases VALUES('0c155b6d77a6ae785e1f9eaf',19);
INSERT INTO aliases VALUES('3cb3baceb437bdf86099d632',19);
INSERT INTO aliases VALUES('6256fa2502858f971c6ec29b',19);
INSERT INTO aliases VALUES('629982d5a3f67eeaecee9fdf',20);
INSERT INTO aliases VALUES('6d2ad61ad101dd441acf80d0',20);
INSERT INTO aliases VALUES('b8b09b1001420c99c8d46fe7',20);
INSERT INTO aliases VALUES('85db725f1e90fdf0b16b29c4',21);
INSERT INTO aliases VALUES('87a29845461fec2eac98fa67',21);
INSERT INTO aliases VALUES('cce318c3554d739eee93c117',21);
INSERT INTO aliases VALUES('d584e07979c41c590b7d9be8',21);
INSERT INTO aliases VALUES('606e5f1b15615a1d09759686',22);
INSERT INTO aliases VALUES('88cdb0cab0ddccf3c485d71a',22);
INSERT INTO aliases VALUES('c54cdc7082f9bd23887067e4',22);
INSERT INTO aliases VALUES('1f896e7ba2642c994259935c',23);
INSERT INTO aliases VALUES('bac55969413fc7a3c9ed60b3',23);
INSERT INTO aliases VALUES('e1a4478259e29d3d95aff7d7',23);
INSERT INTO aliases VALUES('6171c85ff95c01def6ba238a',24);
INSERT INTO aliases VALUES('73efbb017e97fd20930ebf75',24);
INSERT INTO aliases VALUES('bb4b024dbdec286837f31a96',24);
INSERT INTO aliases VALUES('4257a6f902daa1aecb71cdf4',25);
INSERT INTO aliases VALUES('d462b01c6f0990f6f5dadfce',25);
INSERT INTO aliases VALUES('d85f8518c58a54c5057b5ee9',25);
INSERT INTO aliases VALUES('122aaa5324e00383d5b850c8',26);
INSERT INTO aliases VALUES('7c6f2c4e68c0ee230ed14ec5',26);
INSERT INTO aliases VALUES('fefb3a33a196dfaa83d67e89',26);
INSERT INTO aliases VALUES('41ce4f3baac177fc6d34881b',27);
INSERT INTO aliases VALUES('9acdd6e1019c5abb978cc3c8',27);
INSERT INTO aliases VALUES('f091ed024cd0becb5f702ed2',27);
INSERT INTO aliases VALUES('2b87e64ac22729bdf2f087ef',28);
INSERT INTO aliases VALUES('6d4ac278e414b0fdda6bd2dd',28);
INSERT INTO aliases VALUES('9a9e9704ee51d1d445b5a1a4',28);
INSERT INTO aliases VALUES('c602d3a5af1da6946668805d',29);
INSERT INTO aliases VALUES('d6042e85332f8b3d4ff8eabd',29);
INSERT INTO aliases VALUES('f4db63bef195fc897d5dda26',29);
INSERT INTO aliases VALUES('7b0402f1bcef6d6bb02c301e',30);
INSERT INTO aliases VALUES('82b9611c8c4cd821d3372217',30);
INSERT INTO aliases VALUES('d86f85a1046de5b78a044fd6',30);
INSERT INTO aliases VALUES('75505494091cf530a48317f8',31);
INSERT INTO aliases VALUES('9cfc3c6a200c3d6a444676ca',31);
INSERT INTO aliases VALUES('a8adc27292cb0407d84fe38d',31);
INSERT INTO aliases VALUES('aa83f2de0ff9f817c2c333ad',31);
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
	method TEXT NOT NULL, card_x INTEGER, card_y INTEGER, card_width INTEGER, card_height INTEGER, share DOUBLE DEFAULT '0' NOT NULL, 
	PRIMARY KEY (capture_id, standing), 
	FOREIGN KEY(capture_id) REFERENCES captures (id) ON DELETE CASCADE, 
	FOREIGN KEY(teaser_id) REFERENCES teasers (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO placements VALUES(1,1,1,1,83,225,606,501,1,52.969999999999998863,36.0,NULL,1.0,'auto',83,225,606,501,0.16714000000000001078);
INSERT INTO placements VALUES(1,2,3,2,734,230,252,249,1,25.850000000000001421,19.0,NULL,1.0,'auto',734,230,252,312,0.081570000000000003615);
INSERT INTO placements VALUES(1,3,5,3,1031,244,235,73,1,20.519999999999999574,19.0,NULL,1.0,'auto',1031,230,252,131,0.064750000000000001998);
INSERT INTO placements VALUES(1,4,7,4,1031,406,244,49,1,14.810000000000000497,19.0,NULL,1.0,'auto',1031,376,252,123,0.046719999999999997642);
INSERT INTO placements VALUES(1,5,9,6,734,573,252,225,1,14.720000000000000639,19.0,NULL,1.0,'auto',734,557,252,285,0.046449999999999998235);
INSERT INTO placements VALUES(1,6,8,5,1031,544,227,49,1,11.929999999999999716,19.0,NULL,1.0,'auto',1031,514,252,123,0.037659999999999999032);
INSERT INTO placements VALUES(1,7,10,7,1031,682,218,50,1,10.029999999999999361,19.0,NULL,1.0,'auto',1031,652,252,124,0.03164999999999999758);
INSERT INTO placements VALUES(1,8,19,15,83,1240,281,244,0,9.0899999999999998579,19.0,'Around the world',1.0,'auto',83,1240,281,309,0.028690000000000000224);
INSERT INTO placements VALUES(1,9,20,16,390,1240,280,244,0,9.0899999999999998579,19.0,'Around the world',1.0,'auto',390,1240,280,309,0.028670000000000001039);
INSERT INTO placements VALUES(1,10,21,17,696,1240,280,244,0,9.0899999999999998579,19.0,'Around the world',1.0,'auto',696,1240,281,309,0.028670000000000001039);
INSERT INTO placements VALUES(1,11,22,18,1002,1240,281,244,0,9.0899999999999998579,19.0,'Around the world',1.0,'auto',1002,1240,281,309,0.028690000000000000224);
INSERT INTO placements VALUES(1,12,18,14,1018,1023,228,80,0,8.8900000000000005684,21.0,'Ideas and analysis',1.0,'auto',1003,983,280,180,0.028039999999999998953);
INSERT INTO placements VALUES(1,13,12,9,1031,821,246,49,1,8.7699999999999995737,19.0,NULL,1.0,'auto',1031,791,252,123,0.027660000000000000558);
INSERT INTO placements VALUES(1,14,15,11,99,1023,238,54,0,8.5,21.0,'Ideas and analysis',1.0,'auto',83,983,281,180,0.02682000000000000009);
INSERT INTO placements VALUES(1,15,16,12,406,1023,221,54,0,8.4299999999999997158,21.0,'Ideas and analysis',1.0,'auto',390,983,280,180,0.026589999999999999053);
INSERT INTO placements VALUES(1,16,17,13,712,1023,245,28,0,7.9599999999999999645,21.0,'Ideas and analysis',1.0,'auto',696,983,281,180,0.025110000000000000375);
INSERT INTO placements VALUES(1,17,23,19,83,1733,281,244,0,7.3700000000000001066,19.0,'Features',1.0,'auto',83,1733,281,288,0.023240000000000000241);
INSERT INTO placements VALUES(1,18,25,20,390,1733,280,244,0,7.3600000000000003197,19.0,'Features',1.0,'auto',390,1733,280,288,0.023230000000000000648);
INSERT INTO placements VALUES(1,19,26,21,696,1733,280,221,0,7.2000000000000001776,19.0,'Features',1.0,'auto',696,1733,281,288,0.022730000000000000204);
INSERT INTO placements VALUES(1,20,27,22,83,2098,364,300,0,6.9900000000000002132,19.0,'Watch, and in brief',1.0,'auto',83,2098,364,300,0.022040000000000000563);
INSERT INTO placements VALUES(1,21,28,23,473,2098,365,300,0,6.9900000000000002132,19.0,'Watch, and in brief',1.0,'auto',473,2098,365,300,0.022059999999999999748);
INSERT INTO placements VALUES(1,22,11,8,158,814,360,20,1,6.7800000000000002487,15.0,NULL,1.0,'auto',83,806,606,29,0.021409999999999998477);
INSERT INTO placements VALUES(1,23,14,10,167,852,379,20,1,6.5899999999999998579,15.0,NULL,1.0,'auto',83,843,606,29,0.020799999999999999045);
INSERT INTO placements VALUES(1,24,4,31,114,2474,180,61,0,3.3399999999999998579,15.0,'Most read',1.0,'auto',114,2474,190,61,0.010540000000000000757);
INSERT INTO placements VALUES(1,25,6,35,1093,2474,176,61,0,3.3300000000000000711,15.0,'Most read',1.0,'auto',1093,2474,190,61,0.010500000000000000652);
INSERT INTO placements VALUES(1,26,2,32,359,2474,168,61,0,3.3100000000000000533,15.0,'Most read',1.0,'auto',359,2474,190,61,0.010430000000000000035);
INSERT INTO placements VALUES(1,27,29,24,864,2105,220,19,0,3.2400000000000002132,14.0,'Watch, and in brief',1.0,'auto',864,2105,220,19,0.01022999999999999951);
INSERT INTO placements VALUES(1,28,30,25,864,2141,225,19,0,3.1899999999999999467,14.0,'Watch, and in brief',1.0,'auto',864,2141,225,19,0.010059999999999999498);
INSERT INTO placements VALUES(1,29,31,26,864,2177,262,19,0,3.1800000000000001599,14.0,'Watch, and in brief',1.0,'auto',864,2177,262,19,0.010049999999999999906);
INSERT INTO placements VALUES(1,30,13,33,604,2474,182,41,0,3.1699999999999999289,15.0,'Most read',1.0,'auto',604,2474,189,61,0.010000000000000000208);
INSERT INTO placements VALUES(1,31,32,27,864,2213,254,19,0,3.1200000000000001066,14.0,'Watch, and in brief',1.0,'auto',864,2213,254,19,0.0098399999999999997885);
INSERT INTO placements VALUES(1,32,24,34,848,2474,159,41,0,3.1200000000000001066,15.0,'Most read',1.0,'auto',848,2474,190,61,0.0098399999999999997885);
INSERT INTO placements VALUES(1,33,33,28,864,2249,228,19,0,3.0299999999999998046,14.0,'Watch, and in brief',1.0,'auto',864,2249,228,19,0.0095499999999999994615);
INSERT INTO placements VALUES(1,34,34,29,864,2285,234,19,0,2.9799999999999999822,14.0,'Watch, and in brief',1.0,'auto',864,2285,234,19,0.0094099999999999999617);
INSERT INTO placements VALUES(1,35,35,30,864,2320,213,19,0,2.9100000000000001421,14.0,'Watch, and in brief',1.0,'auto',864,2320,213,19,0.0091699999999999993322);
INSERT INTO placements VALUES(2,1,36,1,83,225,606,501,1,52.969999999999998863,36.0,NULL,1.0,'auto',83,225,606,501,0.16747999999999998999);
INSERT INTO placements VALUES(2,2,37,2,734,230,252,249,1,25.850000000000001421,19.0,NULL,1.0,'auto',734,230,252,349,0.081739999999999993219);
INSERT INTO placements VALUES(2,3,5,3,1031,244,235,73,1,20.519999999999999574,19.0,NULL,1.0,'auto',1031,230,252,131,0.064879999999999993232);
INSERT INTO placements VALUES(2,4,7,4,1031,406,244,49,1,14.810000000000000497,19.0,NULL,1.0,'auto',1031,376,252,123,0.046809999999999997444);
INSERT INTO placements VALUES(2,5,9,6,734,610,252,226,1,14.070000000000000284,19.0,NULL,1.0,'auto',734,594,252,286,0.044479999999999998705);
INSERT INTO placements VALUES(2,6,8,5,1031,544,227,49,1,11.929999999999999716,19.0,NULL,1.0,'auto',1031,514,252,123,0.037729999999999999649);
INSERT INTO placements VALUES(2,7,10,7,1031,682,218,50,1,10.029999999999999361,19.0,NULL,1.0,'auto',1031,652,252,124,0.031719999999999998197);
INSERT INTO placements VALUES(2,8,19,15,83,1240,281,244,0,9.0899999999999998579,19.0,'Around the world',1.0,'auto',83,1240,281,309,0.028750000000000001249);
INSERT INTO placements VALUES(2,9,20,16,390,1240,280,244,0,9.0899999999999998579,19.0,'Around the world',1.0,'auto',390,1240,280,309,0.028729999999999998594);
INSERT INTO placements VALUES(2,10,21,17,696,1240,280,244,0,9.0899999999999998579,19.0,'Around the world',1.0,'auto',696,1240,281,309,0.028729999999999998594);
INSERT INTO placements VALUES(2,11,22,18,1002,1240,281,244,0,9.0899999999999998579,19.0,'Around the world',1.0,'auto',1002,1240,281,309,0.028750000000000001249);
INSERT INTO placements VALUES(2,12,18,14,1018,1023,228,80,0,8.8900000000000005684,21.0,'Ideas and analysis',1.0,'auto',1003,983,280,180,0.028099999999999999978);
INSERT INTO placements VALUES(2,13,12,9,1031,821,246,49,1,8.7699999999999995737,19.0,NULL,1.0,'auto',1031,791,252,123,0.027720000000000001583);
INSERT INTO placements VALUES(2,14,15,11,99,1023,238,54,0,8.5,21.0,'Ideas and analysis',1.0,'auto',83,983,281,180,0.026880000000000001115);
INSERT INTO placements VALUES(2,15,16,12,406,1023,221,54,0,8.4299999999999997158,21.0,'Ideas and analysis',1.0,'auto',390,983,280,180,0.026650000000000000078);
INSERT INTO placements VALUES(2,16,17,13,712,1023,245,28,0,7.9599999999999999645,21.0,'Ideas and analysis',1.0,'auto',696,983,281,180,0.025159999999999998338);
INSERT INTO placements VALUES(2,17,23,19,83,1733,281,244,0,7.3700000000000001066,19.0,'Features',1.0,'auto',83,1733,281,288,0.023290000000000001673);
INSERT INTO placements VALUES(2,18,25,20,390,1733,280,244,0,7.3600000000000003197,19.0,'Features',1.0,'auto',390,1733,280,288,0.023269999999999999019);
INSERT INTO placements VALUES(2,19,26,21,696,1733,280,221,0,7.2000000000000001776,19.0,'Features',1.0,'auto',696,1733,281,288,0.022780000000000001636);
INSERT INTO placements VALUES(2,20,27,22,83,2098,364,300,0,6.9900000000000002132,19.0,'Watch, and in brief',1.0,'auto',83,2098,364,300,0.022089999999999998526);
INSERT INTO placements VALUES(2,21,28,23,473,2098,365,300,0,6.9900000000000002132,19.0,'Watch, and in brief',1.0,'auto',473,2098,365,300,0.022100000000000001588);
INSERT INTO placements VALUES(2,22,11,8,158,814,360,20,1,6.7800000000000002487,15.0,NULL,1.0,'auto',83,806,606,29,0.021450000000000000316);
INSERT INTO placements VALUES(2,23,14,10,167,852,379,20,1,6.5899999999999998579,15.0,NULL,1.0,'auto',83,843,606,29,0.020840000000000000885);
INSERT INTO placements VALUES(2,24,4,32,359,2474,180,61,0,3.3399999999999998579,15.0,'Most read',1.0,'auto',359,2474,190,61,0.010559999999999999942);
INSERT INTO placements VALUES(2,25,6,35,1093,2474,176,61,0,3.3300000000000000711,15.0,'Most read',1.0,'auto',1093,2474,190,61,0.010519999999999999837);
INSERT INTO placements VALUES(2,26,2,31,114,2474,168,61,0,3.3100000000000000533,15.0,'Most read',1.0,'auto',114,2474,190,61,0.01044999999999999922);
INSERT INTO placements VALUES(2,27,29,24,864,2105,220,19,0,3.2400000000000002132,14.0,'Watch, and in brief',1.0,'auto',864,2105,220,19,0.01025000000000000043);
INSERT INTO placements VALUES(2,28,30,25,864,2141,225,19,0,3.1899999999999999467,14.0,'Watch, and in brief',1.0,'auto',864,2141,225,19,0.010080000000000000418);
INSERT INTO placements VALUES(2,29,31,26,864,2177,262,19,0,3.1800000000000001599,14.0,'Watch, and in brief',1.0,'auto',864,2177,262,19,0.010070000000000000825);
INSERT INTO placements VALUES(2,30,13,33,604,2474,182,41,0,3.1699999999999999289,15.0,'Most read',1.0,'auto',604,2474,189,61,0.010019999999999999393);
INSERT INTO placements VALUES(2,31,32,27,864,2213,254,19,0,3.1200000000000001066,14.0,'Watch, and in brief',1.0,'auto',864,2213,254,19,0.0098600000000000007083);
INSERT INTO placements VALUES(2,32,24,34,848,2474,159,41,0,3.1200000000000001066,15.0,'Most read',1.0,'auto',848,2474,190,61,0.0098600000000000007083);
INSERT INTO placements VALUES(2,33,33,28,864,2249,228,19,0,3.0299999999999998046,14.0,'Watch, and in brief',1.0,'auto',864,2249,228,19,0.0095700000000000003814);
INSERT INTO placements VALUES(2,34,34,29,864,2285,234,19,0,2.9799999999999999822,14.0,'Watch, and in brief',1.0,'auto',864,2285,234,19,0.0094299999999999991468);
INSERT INTO placements VALUES(2,35,35,30,864,2320,213,19,0,2.9100000000000001421,14.0,'Watch, and in brief',1.0,'auto',864,2320,213,19,0.009190000000000000252);
INSERT INTO placements VALUES(3,1,36,1,83,225,606,501,1,52.969999999999998863,36.0,NULL,1.0,'auto',83,225,606,501,0.16772999999999999021);
INSERT INTO placements VALUES(3,2,37,2,734,230,252,249,1,25.850000000000001421,19.0,NULL,1.0,'auto',734,230,252,349,0.081860000000000002207);
INSERT INTO placements VALUES(3,3,5,3,1031,244,235,73,1,20.519999999999999574,19.0,NULL,1.0,'auto',1031,230,252,131,0.064979999999999996096);
INSERT INTO placements VALUES(3,4,7,4,1031,406,244,49,1,14.810000000000000497,19.0,NULL,1.0,'auto',1031,376,252,123,0.046879999999999998062);
INSERT INTO placements VALUES(3,5,9,6,734,610,252,226,1,14.070000000000000284,19.0,NULL,1.0,'auto',734,594,252,286,0.044549999999999999323);
INSERT INTO placements VALUES(3,6,8,5,1031,544,227,49,1,11.929999999999999716,19.0,NULL,1.0,'auto',1031,514,252,123,0.037789999999999997204);
INSERT INTO placements VALUES(3,7,10,7,1031,682,218,50,1,10.029999999999999361,19.0,NULL,1.0,'auto',1031,652,252,124,0.031769999999999999629);
INSERT INTO placements VALUES(3,8,19,15,83,1240,281,244,0,9.0899999999999998579,19.0,'Around the world',1.0,'auto',83,1240,281,309,0.028789999999999999619);
INSERT INTO placements VALUES(3,9,20,16,390,1240,280,244,0,9.0899999999999998579,19.0,'Around the world',1.0,'auto',390,1240,280,309,0.028770000000000000434);
INSERT INTO placements VALUES(3,10,21,17,696,1240,280,244,0,9.0899999999999998579,19.0,'Around the world',1.0,'auto',696,1240,281,309,0.028770000000000000434);
INSERT INTO placements VALUES(3,11,22,18,1002,1240,281,244,0,9.0899999999999998579,19.0,'Around the world',1.0,'auto',1002,1240,281,309,0.028789999999999999619);
INSERT INTO placements VALUES(3,12,18,14,1018,1023,228,80,0,8.8900000000000005684,21.0,'Ideas and analysis',1.0,'auto',1003,983,280,180,0.028139999999999998348);
INSERT INTO placements VALUES(3,13,12,9,1031,821,246,49,1,8.7699999999999995737,19.0,NULL,1.0,'auto',1031,791,252,123,0.027759999999999999953);
INSERT INTO placements VALUES(3,14,15,11,99,1023,238,54,0,8.5,21.0,'Ideas and analysis',1.0,'auto',83,983,281,180,0.026919999999999999485);
INSERT INTO placements VALUES(3,15,16,12,406,1023,221,54,0,8.4299999999999997158,21.0,'Ideas and analysis',1.0,'auto',390,983,280,180,0.026689999999999998448);
INSERT INTO placements VALUES(3,16,17,13,712,1023,245,28,0,7.9599999999999999645,21.0,'Ideas and analysis',1.0,'auto',696,983,281,180,0.025200000000000000178);
INSERT INTO placements VALUES(3,17,23,19,83,1733,281,244,0,7.3700000000000001066,19.0,'Features',1.0,'auto',83,1733,281,288,0.023330000000000000043);
INSERT INTO placements VALUES(3,18,25,20,390,1733,280,244,0,7.3600000000000003197,19.0,'Features',1.0,'auto',390,1733,280,288,0.023310000000000000858);
INSERT INTO placements VALUES(3,19,26,21,696,1733,280,221,0,7.2000000000000001776,19.0,'Features',1.0,'auto',696,1733,281,288,0.022810000000000000414);
INSERT INTO placements VALUES(3,20,27,22,83,2098,364,300,0,6.9900000000000002132,19.0,'Watch, and in brief',1.0,'auto',83,2098,364,300,0.022120000000000000773);
INSERT INTO placements VALUES(3,21,28,23,473,2098,365,300,0,6.9900000000000002132,19.0,'Watch, and in brief',1.0,'auto',473,2098,365,300,0.022139999999999999958);
INSERT INTO placements VALUES(3,22,38,8,158,814,324,20,1,6.7000000000000001776,15.0,NULL,1.0,'auto',83,806,606,29,0.021209999999999999687);
INSERT INTO placements VALUES(3,23,39,10,167,852,241,20,1,6.2000000000000001776,15.0,NULL,1.0,'auto',83,852,325,20,0.019650000000000000799);
INSERT INTO placements VALUES(3,24,4,32,359,2474,180,61,0,3.3399999999999998579,15.0,'Most read',1.0,'auto',359,2474,190,61,0.010569999999999999535);
INSERT INTO placements VALUES(3,25,6,35,1093,2474,176,61,0,3.3300000000000000711,15.0,'Most read',1.0,'auto',1093,2474,190,61,0.010540000000000000757);
INSERT INTO placements VALUES(3,26,2,31,114,2474,168,61,0,3.3100000000000000533,15.0,'Most read',1.0,'auto',114,2474,190,61,0.01047000000000000014);
INSERT INTO placements VALUES(3,27,29,24,864,2105,220,19,0,3.2400000000000002132,14.0,'Watch, and in brief',1.0,'auto',864,2105,220,19,0.010260000000000000023);
INSERT INTO placements VALUES(3,28,30,25,864,2141,225,19,0,3.1899999999999999467,14.0,'Watch, and in brief',1.0,'auto',864,2141,225,19,0.010099999999999999603);
INSERT INTO placements VALUES(3,29,31,26,864,2177,262,19,0,3.1800000000000001599,14.0,'Watch, and in brief',1.0,'auto',864,2177,262,19,0.010080000000000000418);
INSERT INTO placements VALUES(3,30,13,33,604,2474,182,41,0,3.1699999999999999289,15.0,'Most read',1.0,'auto',604,2474,189,61,0.010040000000000000313);
INSERT INTO placements VALUES(3,31,32,27,864,2213,254,19,0,3.1200000000000001066,14.0,'Watch, and in brief',1.0,'auto',864,2213,254,19,0.0098700000000000003009);
INSERT INTO placements VALUES(3,32,24,34,848,2474,159,41,0,3.1200000000000001066,15.0,'Most read',1.0,'auto',848,2474,190,61,0.0098799999999999998934);
INSERT INTO placements VALUES(3,33,33,28,864,2249,228,19,0,3.0299999999999998046,14.0,'Watch, and in brief',1.0,'auto',864,2249,228,19,0.0095899999999999995665);
INSERT INTO placements VALUES(3,34,34,29,864,2285,234,19,0,2.9799999999999999822,14.0,'Watch, and in brief',1.0,'auto',864,2285,234,19,0.0094500000000000000666);
INSERT INTO placements VALUES(3,35,35,30,864,2320,213,19,0,2.9100000000000001421,14.0,'Watch, and in brief',1.0,'auto',864,2320,213,19,0.0091999999999999998446);
INSERT INTO placements VALUES(4,1,40,1,83,230,582,87,1,39.829999999999998295,38.0,NULL,0.66600000000000003642,'ocr',NULL,NULL,NULL,NULL,0.25213000000000002077);
INSERT INTO placements VALUES(4,2,41,2,1031,246,234,73,1,20.780000000000001137,20.0,NULL,0.98999999999999999112,'ocr',NULL,NULL,NULL,NULL,0.13151999999999999802);
INSERT INTO placements VALUES(4,3,42,3,734,408,227,73,1,17.890000000000000568,20.0,NULL,0.98799999999999998934,'ocr',NULL,NULL,NULL,NULL,0.11323999999999999344);
INSERT INTO placements VALUES(4,4,43,4,1031,408,243,44,1,16.940000000000001279,20.0,NULL,0.98899999999999999023,'ocr',NULL,NULL,NULL,NULL,0.10720999999999999974);
INSERT INTO placements VALUES(4,5,44,5,1031,546,226,49,1,14.980000000000000426,20.0,NULL,0.99599999999999999645,'ocr',NULL,NULL,NULL,NULL,0.094799999999999995381);
INSERT INTO placements VALUES(4,6,45,6,1031,684,218,50,1,13.839999999999999858,20.0,NULL,0.99299999999999999378,'ocr',NULL,NULL,NULL,NULL,0.087609999999999993436);
INSERT INTO placements VALUES(4,7,46,7,734,788,238,45,1,12.839999999999999858,20.0,NULL,0.99099999999999999201,'ocr',NULL,NULL,NULL,NULL,0.081290000000000001146);
INSERT INTO placements VALUES(4,8,47,8,1031,823,245,49,1,12.410000000000000142,20.0,NULL,0.99399999999999999467,'ocr',NULL,NULL,NULL,NULL,0.078520000000000006457);
INSERT INTO placements VALUES(4,9,48,9,170,855,237,18,1,8.4800000000000004263,15.0,NULL,0.33100000000000001643,'ocr',NULL,NULL,NULL,NULL,0.05367999999999999855);
CREATE TABLE alerts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	site_id INTEGER, 
	target TEXT NOT NULL, 
	events JSON NOT NULL, 
	FOREIGN KEY(site_id) REFERENCES sites (id) ON DELETE CASCADE
);
INSERT INTO alerts VALUES(1,NULL,'json://127.0.0.1:9/','["lead", "watched"]');
CREATE TABLE watches (
	"key" TEXT NOT NULL, 
	url TEXT NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO watches VALUES('meridian.example/world/quake-in-chile-7654321','https://meridian.example/world/quake-in-chile-7654321');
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
INSERT INTO click_links VALUES(1,1,'aa83f2de0ff9f817c2c333ad','9cfc3c6a200c3d6a444676ca','a8adc27292cb0407d84fe38d');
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
INSERT INTO clicks VALUES(1,1798970400,1,'table',3600,42,X'000000002a000000');
CREATE TABLE IF NOT EXISTS "articles" (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	site_id INTEGER NOT NULL, 
	url TEXT, 
	FOREIGN KEY(site_id) REFERENCES sites (id) ON DELETE CASCADE
);
INSERT INTO articles VALUES(1,1,'https://meridian.example/politics/2027/01/04/parliament-backs-4bn-sea-wall-after-a');
INSERT INTO articles VALUES(2,1,'https://meridian.example/business/2027/01/04/central-bank-holds-rates-as-wage-growth');
INSERT INTO articles VALUES(3,1,'https://meridian.example/science/2027/01/04/ancient-oaks-are-flowering-a-month-early');
INSERT INTO articles VALUES(4,1,'https://meridian.example/business/2027/01/04/night-trains-return-to-the-northern-line');
INSERT INTO articles VALUES(5,1,'https://meridian.example/health/2027/01/04/waiting-lists-fall-for-the-first-time');
INSERT INTO articles VALUES(6,1,'https://meridian.example/world/2027/01/04/glacier-towns-sign-a-pact-to-share');
INSERT INTO articles VALUES(7,1,'https://meridian.example/world/2027/01/04/grain-prices-ease-after-record-southern-crop');
INSERT INTO articles VALUES(8,1,'https://meridian.example/politics/2027/01/04/who-pays-for-the-wall-and-who');
INSERT INTO articles VALUES(9,1,'https://meridian.example/sport/2027/01/04/second-tier-side-stuns-the-champions-in');
INSERT INTO articles VALUES(10,1,'https://meridian.example/politics/2027/01/04/five-things-the-flood-bill-changes-for');
INSERT INTO articles VALUES(11,1,'https://meridian.example/opinion/2027/01/04/a-wall-buys-time-it-does-not');
INSERT INTO articles VALUES(12,1,'https://meridian.example/opinion/2027/01/04/let-the-high-street-be-a-place');
INSERT INTO articles VALUES(13,1,'https://meridian.example/p/428061');
INSERT INTO articles VALUES(14,1,'https://meridian.example/opinion/2027/01/04/we-ask-too-much-of-the-soil');
INSERT INTO articles VALUES(15,1,'https://meridian.example/world/2027/01/04/container-queues-clear-as-dockers-accept-a');
INSERT INTO articles VALUES(16,1,'https://meridian.example/world/2027/01/04/mountain-pass-reopens-after-the-heaviest-snow');
INSERT INTO articles VALUES(17,1,'https://meridian.example/world/2027/01/04/island-grid-runs-for-a-full-week');
INSERT INTO articles VALUES(18,1,'https://meridian.example/world/2027/01/04/reef-nursery-reports-its-first-wild-spawning');
INSERT INTO articles VALUES(19,1,'https://meridian.example/culture/2027/01/04/the-silent-cinema-that-refused-to-close');
INSERT INTO articles VALUES(20,1,'https://meridian.example/culture/2027/01/04/lost-landscapes-found-behind-a-library-wall');
INSERT INTO articles VALUES(21,1,'https://meridian.example/p/941861');
INSERT INTO articles VALUES(22,1,'https://meridian.example/science/2027/01/04/inside-the-observatory-above-the-clouds');
INSERT INTO articles VALUES(23,1,'https://meridian.example/sport/2027/01/04/how-a-village-club-built-a-stadium');
INSERT INTO articles VALUES(24,1,'https://meridian.example/business/2027/01/04/rents-level-off-outside-the-capital');
INSERT INTO articles VALUES(25,1,'https://meridian.example/health/2027/01/04/school-meals-trial-lifts-attendance');
INSERT INTO articles VALUES(26,1,'https://meridian.example/science/2027/01/04/weather-satellite-sends-its-first-pictures');
INSERT INTO articles VALUES(27,1,'https://meridian.example/politics/2027/01/04/libraries-win-a-reprieve-in-the-budget');
INSERT INTO articles VALUES(28,1,'https://meridian.example/business/2027/01/04/shipyard-takes-on-600-apprentices');
INSERT INTO articles VALUES(29,1,'https://meridian.example/sport/2027/01/04/spring-classic-adds-a-cobbled-climb');
INSERT INTO articles VALUES(30,1,'https://meridian.example/world/2027/01/04/lynx-sighted-in-the-eastern-hills');
INSERT INTO articles VALUES(31,1,'https://meridian.example/world/quake-in-chile-7654321');
INSERT INTO articles VALUES(32,2,NULL);
INSERT INTO articles VALUES(33,2,NULL);
INSERT INTO articles VALUES(34,2,NULL);
INSERT INTO articles VALUES(35,2,NULL);
INSERT INTO articles VALUES(36,2,NULL);
INSERT INTO articles VALUES(37,2,NULL);
INSERT INTO articles VALUES(38,2,NULL);
INSERT INTO articles VALUES(39,2,NULL);
INSERT INTO articles VALUES(40,2,NULL);
CREATE TABLE IF NOT EXISTS "teasers" (
	id INTEGER NOT NULL, 
	article_id INTEGER, 
	url TEXT, 
	headline TEXT NOT NULL, 
	picture TEXT, 
	words TEXT NOT NULL, 
	site_id INTEGER NOT NULL, 
	former_url TEXT, 
	kicker TEXT, 
	summary TEXT, 
	kind TEXT, 
	external BOOLEAN, 
	fingerprint BIGINT, unsure_words BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT teasers_article_id_fkey FOREIGN KEY(article_id) REFERENCES articles (id) ON DELETE SET NULL, 
	CONSTRAINT teasers_site_id_fkey FOREIGN KEY(site_id) REFERENCES sites (id) ON DELETE CASCADE
);
INSERT INTO teasers VALUES(1,1,'https://meridian.example/politics/2027/01/04/parliament-backs-4bn-sea-wall-after-a','Parliament backs £4bn sea wall after a night of bargaining','https://meridian.example/pictures/720795.webp','parliament backs 4bn sea wall after a night of bargaining',1,NULL,NULL,NULL,'article',0,NULL,0);
INSERT INTO teasers VALUES(2,1,'https://meridian.example/politics/2027/01/04/parliament-backs-4bn-sea-wall-after-a','Parliament backs £4bn sea wall after a night of bargaining',NULL,'parliament backs 4bn sea wall after a night of bargaining',1,NULL,NULL,NULL,'article',0,NULL,0);
INSERT INTO teasers VALUES(3,2,'https://meridian.example/business/2027/01/04/central-bank-holds-rates-as-wage-growth','Central bank holds rates as wage growth begins to cool','https://meridian.example/pictures/153467.webp','central bank holds rates as wage growth begins to cool | policymakers split five to four and hinted that a cut may come before the summer',1,NULL,NULL,'Policymakers split five to four, and hinted that a cut may come before the summer.','article',0,9223090562774589375,0);
INSERT INTO teasers VALUES(4,2,'https://meridian.example/business/2027/01/04/central-bank-holds-rates-as-wage-growth','Central bank holds rates as wage growth begins to cool',NULL,'central bank holds rates as wage growth begins to cool',1,NULL,NULL,NULL,'article',0,NULL,0);
INSERT INTO teasers VALUES(5,3,'https://meridian.example/science/2027/01/04/ancient-oaks-are-flowering-a-month-early','Ancient oaks are flowering a month early, survey finds',NULL,'ancient oaks are flowering a month early survey finds | ecology | volunteers logged forty thousand trees over ten springs',1,NULL,'Ecology','Volunteers logged forty thousand trees over ten springs.','article',0,NULL,0);
INSERT INTO teasers VALUES(6,3,'https://meridian.example/science/2027/01/04/ancient-oaks-are-flowering-a-month-early','Ancient oaks are flowering a month early, survey finds',NULL,'ancient oaks are flowering a month early survey finds',1,NULL,NULL,NULL,'article',0,NULL,0);
INSERT INTO teasers VALUES(7,4,'https://meridian.example/business/2027/01/04/night-trains-return-to-the-northern-line','Night trains return to the northern line',NULL,'night trains return to the northern line | transport | sleeper cabins sold out within an hour of going on sale',1,NULL,'Transport','Sleeper cabins sold out within an hour of going on sale.','article',0,NULL,0);
INSERT INTO teasers VALUES(8,5,'https://meridian.example/health/2027/01/04/waiting-lists-fall-for-the-first-time','Waiting lists fall for the first time in six years',NULL,'waiting lists fall for the first time in six years | hospitals | weekend clinics account for most of the drop',1,NULL,'Hospitals','Weekend clinics account for most of the drop.','article',0,NULL,0);
INSERT INTO teasers VALUES(9,6,'https://meridian.example/world/2027/01/04/glacier-towns-sign-a-pact-to-share','Glacier towns sign a pact to share the meltwater','https://meridian.example/pictures/689262.webp','glacier towns sign a pact to share the meltwater | the treaty ends a quarrel that has outlasted four governments',1,NULL,NULL,'The treaty ends a quarrel that has outlasted four governments.','article',0,9223090562774589375,0);
INSERT INTO teasers VALUES(10,7,'https://meridian.example/world/2027/01/04/grain-prices-ease-after-record-southern-crop','Grain prices ease after record southern crop',NULL,'grain prices ease after record southern crop | harvest | exporters warn that the ports cannot keep up',1,NULL,'Harvest','Exporters warn that the ports cannot keep up.','article',0,NULL,0);
INSERT INTO teasers VALUES(11,8,'https://meridian.example/politics/2027/01/04/who-pays-for-the-wall-and-who','Who pays for the wall, and who is left outside it',NULL,'who pays for the wall and who is left outside it | analysis',1,NULL,'Analysis',NULL,'article',0,NULL,0);
INSERT INTO teasers VALUES(12,9,'https://meridian.example/sport/2027/01/04/second-tier-side-stuns-the-champions-in','Second-tier side stuns the champions in extra time',NULL,'second tier side stuns the champions in extra time | football | a header in the last minute settled a tie that had everything',1,NULL,'Football','A header in the last minute settled a tie that had everything.','article',0,NULL,0);
INSERT INTO teasers VALUES(13,9,'https://meridian.example/sport/2027/01/04/second-tier-side-stuns-the-champions-in','Second-tier side stuns the champions in extra time',NULL,'second tier side stuns the champions in extra time',1,NULL,NULL,NULL,'article',0,NULL,0);
INSERT INTO teasers VALUES(14,10,'https://meridian.example/politics/2027/01/04/five-things-the-flood-bill-changes-for','Five things the flood bill changes for homeowners',NULL,'five things the flood bill changes for homeowners | explainer',1,NULL,'Explainer',NULL,'article',0,NULL,0);
INSERT INTO teasers VALUES(15,11,'https://meridian.example/opinion/2027/01/04/a-wall-buys-time-it-does-not','A wall buys time. It does not buy a plan',NULL,'a wall buys time it does not buy a plan | editorial | the harder choices about the coast are still to come',1,NULL,'Editorial','The harder choices about the coast are still to come.','article',0,NULL,0);
INSERT INTO teasers VALUES(16,12,'https://meridian.example/opinion/2027/01/04/let-the-high-street-be-a-place','Let the high street be a place to live again',NULL,'let the high street be a place to live again | cities | empty upper floors could house a town s worth of people',1,NULL,'Cities','Empty upper floors could house a town’s worth of people.','article',0,NULL,0);
INSERT INTO teasers VALUES(17,13,'https://meridian.example/p/428061','Homework, reconsidered',NULL,'homework reconsidered | schools | the evidence is thinner than its defenders think',1,NULL,'Schools','The evidence is thinner than its defenders think.','article',0,NULL,0);
INSERT INTO teasers VALUES(18,14,'https://meridian.example/opinion/2027/01/04/we-ask-too-much-of-the-soil','We ask too much of the soil and too little of the shops',NULL,'we ask too much of the soil and too little of the shops | farming | cheap food has a bill and it is falling due',1,NULL,'Farming','Cheap food has a bill, and it is falling due.','article',0,NULL,0);
INSERT INTO teasers VALUES(19,15,'https://meridian.example/world/2027/01/04/container-queues-clear-as-dockers-accept-a','Container queues clear as dockers accept a pay deal','https://meridian.example/pictures/398415.webp','container queues clear as dockers accept a pay deal | the three week stoppage held up a tenth of the region s trade',1,NULL,NULL,'The three-week stoppage held up a tenth of the region’s trade.','article',0,9223090631225630655,0);
INSERT INTO teasers VALUES(20,16,'https://meridian.example/world/2027/01/04/mountain-pass-reopens-after-the-heaviest-snow','Mountain pass reopens after the heaviest snow in decades','https://meridian.example/pictures/530182.webp','mountain pass reopens after the heaviest snow in decades | ploughs worked for nine days to reach the last village',1,NULL,NULL,'Ploughs worked for nine days to reach the last village.','article',0,9223090631225630655,0);
INSERT INTO teasers VALUES(21,17,'https://meridian.example/world/2027/01/04/island-grid-runs-for-a-full-week','Island grid runs for a full week on wind alone','https://meridian.example/pictures/129629.webp','island grid runs for a full week on wind alone | engineers say that batteries made the difference',1,NULL,NULL,'Engineers say that batteries made the difference.','article',0,9223090596538736575,0);
INSERT INTO teasers VALUES(22,18,'https://meridian.example/world/2027/01/04/reef-nursery-reports-its-first-wild-spawning','Reef nursery reports its first wild spawning','https://meridian.example/pictures/173246.webp','reef nursery reports its first wild spawning | corals grown on ropes have begun to seed the bay',1,NULL,NULL,'Corals grown on ropes have begun to seed the bay.','article',0,9223099427251543999,0);
INSERT INTO teasers VALUES(23,19,'https://meridian.example/culture/2027/01/04/the-silent-cinema-that-refused-to-close','The silent cinema that refused to close','https://meridian.example/pictures/490825.webp','the silent cinema that refused to close | a century on its organ still rises through the floor',1,NULL,NULL,'A century on, its organ still rises through the floor.','article',0,NULL,0);
INSERT INTO teasers VALUES(24,19,'https://meridian.example/culture/2027/01/04/the-silent-cinema-that-refused-to-close','The silent cinema that refused to close',NULL,'the silent cinema that refused to close',1,NULL,NULL,NULL,'article',0,NULL,0);
INSERT INTO teasers VALUES(25,20,'https://meridian.example/culture/2027/01/04/lost-landscapes-found-behind-a-library-wall','Lost landscapes found behind a library wall','https://meridian.example/pictures/564818.webp','lost landscapes found behind a library wall | builders uncovered twelve canvases wrapped in sailcloth',1,NULL,NULL,'Builders uncovered twelve canvases wrapped in sailcloth.','article',0,NULL,0);
INSERT INTO teasers VALUES(26,21,'https://meridian.example/p/941861','Winter reading','https://meridian.example/pictures/941861.webp','winter reading | twenty novels for the long evenings',1,NULL,NULL,'Twenty novels for the long evenings.','article',0,NULL,0);
INSERT INTO teasers VALUES(27,22,'https://meridian.example/science/2027/01/04/inside-the-observatory-above-the-clouds','Inside the observatory above the clouds','https://meridian.example/pictures/195070.webp','inside the observatory above the clouds',1,NULL,NULL,NULL,'article',0,NULL,0);
INSERT INTO teasers VALUES(28,23,'https://meridian.example/sport/2027/01/04/how-a-village-club-built-a-stadium','How a village club built a stadium by hand','https://meridian.example/pictures/924409.webp','how a village club built a stadium by hand',1,NULL,NULL,NULL,'article',0,NULL,0);
INSERT INTO teasers VALUES(29,24,'https://meridian.example/business/2027/01/04/rents-level-off-outside-the-capital','Rents level off outside the capital',NULL,'rents level off outside the capital',1,NULL,NULL,NULL,'article',0,NULL,0);
INSERT INTO teasers VALUES(30,25,'https://meridian.example/health/2027/01/04/school-meals-trial-lifts-attendance','School meals trial lifts attendance',NULL,'school meals trial lifts attendance',1,NULL,NULL,NULL,'article',0,NULL,0);
INSERT INTO teasers VALUES(31,26,'https://meridian.example/science/2027/01/04/weather-satellite-sends-its-first-pictures','Weather satellite sends its first pictures',NULL,'weather satellite sends its first pictures',1,NULL,NULL,NULL,'article',0,NULL,0);
INSERT INTO teasers VALUES(32,27,'https://meridian.example/politics/2027/01/04/libraries-win-a-reprieve-in-the-budget','Libraries win a reprieve in the budget',NULL,'libraries win a reprieve in the budget',1,NULL,NULL,NULL,'article',0,NULL,0);
INSERT INTO teasers VALUES(33,28,'https://meridian.example/business/2027/01/04/shipyard-takes-on-600-apprentices','Shipyard takes on 600 apprentices',NULL,'shipyard takes on 600 apprentices',1,NULL,NULL,NULL,'article',0,NULL,0);
INSERT INTO teasers VALUES(34,29,'https://meridian.example/sport/2027/01/04/spring-classic-adds-a-cobbled-climb','Spring classic adds a cobbled climb',NULL,'spring classic adds a cobbled climb',1,NULL,NULL,NULL,'article',0,NULL,0);
INSERT INTO teasers VALUES(35,30,'https://meridian.example/world/2027/01/04/lynx-sighted-in-the-eastern-hills','Lynx sighted in the eastern hills',NULL,'lynx sighted in the eastern hills',1,NULL,NULL,NULL,'article',0,NULL,0);
INSERT INTO teasers VALUES(36,2,'https://meridian.example/business/2027/01/04/central-bank-holds-rates-as-wage-growth','Central bank holds rates as wage growth begins to cool','https://meridian.example/pictures/153467.webp','central bank holds rates as wage growth begins to cool',1,NULL,NULL,NULL,'article',0,NULL,0);
INSERT INTO teasers VALUES(37,1,'https://meridian.example/politics/2027/01/04/parliament-backs-4bn-sea-wall-after-a','Parliament backs £4bn sea wall after a night of bargaining','https://meridian.example/pictures/720795.webp','parliament backs 4bn sea wall after a night of bargaining | the bill passed by eleven votes once ministers agreed to protect the fishing quays first work on the northern barrier could start in spring',1,NULL,NULL,'The bill passed by eleven votes once ministers agreed to protect the fishing quays first. Work on the northern barrier could start in spring.','article',0,9223090562774589375,0);
INSERT INTO teasers VALUES(38,8,'https://meridian.example/politics/2027/01/04/who-pays-for-the-wall-and-who','A wholly new wording for the second story',NULL,'a wholly new wording for the second story | analysis',1,NULL,'Analysis',NULL,'article',0,NULL,0);
INSERT INTO teasers VALUES(39,31,'https://meridian.example/world/quake-in-chile-7654321','Strong earthquake shakes Chile',NULL,'strong earthquake shakes chile | explainer',1,NULL,'Explainer',NULL,'article',0,NULL,0);
INSERT INTO teasers VALUES(40,32,NULL,'Central bank holds rates as wage growth begins to cool',NULL,'central bank holds rates as wage growth begins to cool',2,NULL,NULL,NULL,'article',0,NULL,0);
INSERT INTO teasers VALUES(41,33,NULL,'Ancient oaks are flowering a month early, survey finds',NULL,'ancient oaks are flowering a month early survey finds',2,NULL,NULL,NULL,'article',0,NULL,0);
INSERT INTO teasers VALUES(42,34,NULL,'Parliament backs £4bn sea wall after a night of bargaining',NULL,'parliament backs 4bn sea wall after a night of bargaining',2,NULL,NULL,NULL,'article',0,NULL,0);
INSERT INTO teasers VALUES(43,35,NULL,'Night trains return to the northern line',NULL,'night trains return to the northern line',2,NULL,NULL,NULL,'article',0,NULL,0);
INSERT INTO teasers VALUES(44,36,NULL,'Waiting lists fall for the first time in six years',NULL,'waiting lists fall for the first time in six years',2,NULL,NULL,NULL,'article',0,NULL,0);
INSERT INTO teasers VALUES(45,37,NULL,'Grain prices ease after record southern crop',NULL,'grain prices ease after record southern crop',2,NULL,NULL,NULL,'article',0,NULL,0);
INSERT INTO teasers VALUES(46,38,NULL,'Glacier towns sign a pact to share the meltwater',NULL,'glacier towns sign a pact to share the meltwater',2,NULL,NULL,NULL,'article',0,NULL,0);
INSERT INTO teasers VALUES(47,39,NULL,'Second-tier side stuns the champions in extra time',NULL,'second tier side stuns the champions in extra time',2,NULL,NULL,NULL,'article',0,NULL,0);
INSERT INTO teasers VALUES(48,40,NULL,'Strong earthquake shakes Chile',NULL,'strong earthquake shakes chile | explainer',2,NULL,'EXPLAINER',NULL,'article',0,NULL,0);
CREATE TABLE unlocated (
	capture_id INTEGER NOT NULL, 
	teaser_id INTEGER NOT NULL, 
	PRIMARY KEY (capture_id, teaser_id), 
	FOREIGN KEY(capture_id) REFERENCES captures (id) ON DELETE CASCADE, 
	FOREIGN KEY(teaser_id) REFERENCES teasers (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
PRAGMA writable_schema=ON;
INSERT INTO sqlite_schema(type,name,tbl_name,rootpage,sql)VALUES('table','teaser_words','teaser_words',0,'CREATE VIRTUAL TABLE teaser_words USING fts5(words, content=teasers, content_rowid=id, tokenize=ascii, detail=none, columnsize=0)');
CREATE TABLE IF NOT EXISTS 'teaser_words_data'(id INTEGER PRIMARY KEY, block BLOB);
INSERT INTO teaser_words_data VALUES(1,X'308454');
INSERT INTO teaser_words_data VALUES(10,X'000000000104040004010101020101030101040101');
INSERT INTO teaser_words_data VALUES(137438953473,X'0000085f043034626e010101033630302101016101010102010303030102010202020304020204626f75740f040276651b020563636570741304046f756e74080203646473220204667465720101080a02046761696e1002046c6f6e651502016e070306616c797369730b03056369656e740501030164030807020a707072656e7469636573210202726505010902017303010f03016b1202097474656e64616e63651e01056261636b73010103026e6b03010308726761696e696e6701010307747465726965731503017916020165100304666f726503030467696e7303010402756e16030468696e64190203696c6c0e0402057564676574200306696c64657273190501741c0301790f0401730f0201791c0106636162696e730703046e6e6f740a04057661736573190305706974616c1d0206656e7472616c0301050375727917020868616d70696f6e730c0104046e6765730e03036561701203056f696365730f0205696e656d6117010304746965731002066c6173736963220303656172130303696d622204046e6963730803036f7365170104037564731b030275621c02046f6173740f030562626c65642203026d65030c03076e7461696e65721303026f6c0301030472616c73160303756c64100203726f700a020275740301046461797314020365616c130305636164657314030766656e646572731102096966666572656e63651502066f636b65727313030265730f0203726f7008020275651201056561726c790501030273650a04047465726e230206636f6c6f67790502086469746f7269616c0f02046d7074791002036e647309030767696e6565727315020776656e696e67731a040772797468696e670c03066964656e636511020878706c61696e65720e04066f72746572730a03037472610c01010466616c6c080503696e67120305726d696e67120204696e647305010303727374080e0903027665030b02046c6f6f640e05017217060173100406776572696e67050102036f6f641204057462616c6c0c03017208030306010504027479050303756e641904017203060203756c6c150107676c61636965720902046f696e670703097665726e6d656e74730902047261696e0a030269641503036f776e1605027468030101036861640c03026e641c0304726465720f0404766573740a03017309090302766516020565616465720c040576696573741403026c641302036967681003036c6c732303046e7465640302046f6c6473030103086d656f776e6572730e0504776f726b11030773706974616c7308030275720704027365100301771c0102696e080401070507030304736964651b0201730b060103046c616e64150201740b04030301731105010801046b6565700a010a6c616e6473636170657319030273740c0802036566740b03017410030376656c1d02086962726172696573200701791903036674731e03026e6507030373747308030474746c6512030276651002056f676765640503026e671a03027374190203796e782301046d6164651503017903020465616c731e03076c747761746572090205696e7574650c02046f6e7468050103027374080306756e7461696e1402037563681201056e6967687401010503026e651402076f72746865726e070301740f030476656c731a02067572736572791601046f616b730501020a627365727661746f72791b020166010105010802010301661d02016e070e01010a02047267616e17020275740704066c6173746564090404736964650b12020376657205010470616374090308726c69616d656e7401010302737314030179130401730b0205656f706c65100207696374757265731f02046c6163651004016e0f03056f7567687314020b6f6c6963796d616b6572730303037274730a020572696365730a01077175617272656c090304657565731301057261746573030102046561636814040464696e671a030a636f6e7369646572656411050272640a0302656616030566757365641701030467696f6e1303036e74731d03056f70656e73140305706f72747316040572696576652003047475726e070204697365731702046f706573160203756e73150101731003020861696c636c6f74681903026c6507030774656c6c6974651f03017915020563686f6f6c1e070173110202656101010304636f6e640c01030265641603036e64731f030574746c65640c0204686172650903066970796172642103036f70731202036964650c01030567687465642304016e0903046c656e7417010301780802066c65657065720702036e6f771402036f696c1203026c6407030675746865726e0a02077061776e696e671603036c697403030472696e672207017305020674616469756d1c0303696c6c0f0803066f707061676513030472656574100303756e730c010205756d6d6572030304727665790501010574616b6573210202656e050402746813020368616e11040174030601020902010301650304010101010101010101010101010101010102010203030304696e67730e05016b1105036e65721103066f7573616e640503037265651304046f75676817020269650c0401720c0103026d650804010202016f0301030206010402010103016f120302776e1005017309020472616465130403696e730704066e73706f727407030465617479090402657305030369616c1e020577656c76651904036e74791a0109756e636f7665726564190201700a09030370657210010776696c6c616765140802096f6c756e746565727305010477616765030103056974696e670803026c6c010109040a0302726e0a02016512030561746865721f0302656b13020503656e64080202686f0b0203696c641603016e200401641504037465721a03047468696e0702056f726b656414040274681002067261707065641901057965617273080407061407050807060a0707040909060d0706040c09060c0a04040708050707080904040404090708080a060c0706080907090606070706050708060a06070606050706080a0c09050605090507090b07060a0a0a090b09070706080808060704040a060809050605060a070c07050606060507070505080805060607080b070a0505040b0706070607070d060604060b040605060705080505060704070a08080509060a050a040709080d0a04080705090806070c050404080a0704080e06080a070907070d050509070608080807070706050b050a0408040608050608070906070804080409060605090a06070409070907070808080505060a1b0704060906070505080d04050407060907050608060c05060b0c0808090504080606050604040607080509');
INSERT INTO teaser_words_data VALUES(274877906945,X'0000012a043034626e25010161250204667465722502056772656564250201732401056261636b732503026e6b240308726761696e696e67250404726965722502056567696e73240203696c6c2502017925010763656e7472616c2402036f6f6c240303756c64250106656c6576656e25010566697273742503057368696e6725010667726f777468240105686f6c6473240102696e2501096d696e6973746572732501056e696768742502076f72746865726e2501026f662502016e250302636525010a7061726c69616d656e7425030473736564250206726f74656374250105717561797325010572617465732401037365612502057072696e67250204746172742501037468652502016f24010105766f746573250104776167652403026c6c2502036f726b2504060407080408050b070806040a06060908080908050c080a0504050d070908080608070605080705');
INSERT INTO teaser_words_data VALUES(412316860417,X'000000750230612602076e616c797369732601056368696c6527010a65617274687175616b6527020878706c61696e6572270103666f722601036e65772601067365636f6e6426020568616b6573270204746f7279260304726f6e6727010374686526010677686f6c6c792602066f7264696e672604040a080d0b0606090807070609');
INSERT INTO teaser_words_data VALUES(549755813889,X'000001e0043034626e2a0101612901040204667465722a0302066e6369656e742902027265290201732801056261636b732a03026e6b280308726761696e696e672a02056567696e7328010763656e7472616c28020868616d70696f6e732f0303696c653002036f6f6c280203726f702d01056561726c7929040774687175616b6530030273652d020878706c61696e65723003037472612f010466616c6c2c0204696e64732903037273742c02086c6f776572696e672902026f722c0107676c61636965722e02047261696e2d03046f777468280105686f6c6473280102696e2c0301046c696e652b03037374732c01096d656c7477617465722e02046f6e74682901056e696768742a0102076f72746865726e2b01046f616b73290201662a0104706163742e0308726c69616d656e742a020572696365732d0105726174657328020565636f72642d03047475726e2b01037365612a0304636f6e642f020568616b657330040272652e02036964652f0302676e2e0301782c02076f75746865726e2d020574726f6e67300303756e732f020575727665792901037468652b01020102036965722f03026d652c0302016f2803030303776e732e02057261696e732b0104776167652803056974696e672c03026c6c2a010579656172732c0406060809050408050b080a0b060606080a050b060707060b050a0707080607060c07090a0704070b08080807060708050605040a080608090606060608070805');
CREATE TABLE IF NOT EXISTS 'teaser_words_idx'(segid, term, pgno, PRIMARY KEY(segid, term)) WITHOUT ROWID;
INSERT INTO teaser_words_idx VALUES(1,X'',2);
INSERT INTO teaser_words_idx VALUES(2,X'',2);
INSERT INTO teaser_words_idx VALUES(3,X'',2);
INSERT INTO teaser_words_idx VALUES(4,X'',2);
CREATE TABLE IF NOT EXISTS 'teaser_words_config'(k PRIMARY KEY, v) WITHOUT ROWID;
INSERT INTO teaser_words_config VALUES('version',4);
CREATE TABLE word_watches (
	"key" TEXT NOT NULL, 
	words TEXT NOT NULL, 
	PRIMARY KEY ("key")
);
CREATE TABLE digests (
	id INTEGER NOT NULL, 
	site_id INTEGER, 
	every TEXT NOT NULL, 
	timezone TEXT NOT NULL, 
	due_at BIGINT NOT NULL, 
	sent_at BIGINT, 
	PRIMARY KEY (id), 
	FOREIGN KEY(site_id) REFERENCES sites (id) ON DELETE CASCADE
);
CREATE TABLE outbox (
	id INTEGER NOT NULL, 
	alert_id INTEGER NOT NULL, 
	written_at BIGINT NOT NULL, 
	title TEXT NOT NULL, 
	body TEXT NOT NULL, 
	failures INTEGER NOT NULL, 
	due_at BIGINT NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(alert_id) REFERENCES alerts (id) ON DELETE CASCADE
);
CREATE TABLE imports (
	fingerprint TEXT NOT NULL, 
	capture_id INTEGER NOT NULL, 
	bodies INTEGER NOT NULL, 
	PRIMARY KEY (fingerprint), 
	FOREIGN KEY(capture_id) REFERENCES captures (id) ON DELETE CASCADE
);
INSERT INTO imports VALUES('193b4437185154b55a253085715309fb',1,0);
INSERT INTO imports VALUES('c58e4f476eee47c419929494287877a0',2,0);
INSERT INTO imports VALUES('f77001ea70794b0254685ba1ad2a505f',3,0);
INSERT INTO imports VALUES('d1fc29988edcd347fae5e9352f5ca6cf',4,0);
CREATE TABLE redirects (
	id INTEGER NOT NULL, 
	host TEXT NOT NULL, 
	url TEXT NOT NULL, 
	headline TEXT NOT NULL, 
	target TEXT NOT NULL, 
	asked_at BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE page_texts (
	capture_id INTEGER NOT NULL, 
	text TEXT NOT NULL, unread_lines JSON, loose_pictures JSON, 
	PRIMARY KEY (capture_id), 
	FOREIGN KEY(capture_id) REFERENCES captures (id) ON DELETE CASCADE
);
INSERT INTO page_texts VALUES(4,'morningeditionsubscribethemeridianworldpoliticsbusinesssciencehealthopinionculturesportinthenewsseawallbillcostoflivingwinterstormsthefutureofrailbecologyancientoaksarefloweringamonthearlysurveyfindsvolunteersloggedfortythousandtreesovertenspringscentralbankholdsratesaswagegrowthbeginstocoolbtransportnighttrainsreturntothenorthernlinesleepercabinssoldoutwithinanhourofgoingonsaleparliamentbacks4bnseawallafteranightofbargainingthebillpassedbyelevenvotesonceministersagreedtoprotectthefishingquaysfirstworkonthenorthernbarriercouldstartinspringhospitalswaitinglistsfallforthefirsttimeinsixyearsweekendclinicsaccountformostofthedropbharvestgrainpriceseaseafterrecordsoutherncropexporterswarnthattheportscannotkeepupillustrationthemeridianpolicymakerssplitfivetofourandhintedthatacutmaycomebeforethesummerglaciertownssignapacttosharethemeltwaterthetreatyendsaquarrelthathasoutlastedfourgovernmentsfootballsecondtiersidestunsthechampionsinextratimeaheaderinthelastminutesettledaanalysisawhollynewwordingforthesecondstoryexplainerstrongearthquakeshakeschile','[]','[]');
CREATE TABLE failed_imports (
	fingerprint TEXT NOT NULL, 
	circumstances TEXT NOT NULL, 
	cause TEXT NOT NULL, 
	PRIMARY KEY (fingerprint)
);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('articles',40);
INSERT INTO sqlite_sequence VALUES('sites',2);
INSERT INTO sqlite_sequence VALUES('captures',4);
INSERT INTO sqlite_sequence VALUES('alerts',1);
CREATE INDEX ix_sites_due_at ON sites (due_at);
CREATE INDEX ix_sites_host ON sites (host);
CREATE INDEX ix_tiles_digest ON tiles (digest);
CREATE INDEX ix_aliases_article_id ON aliases (article_id);
CREATE INDEX ix_click_links_key ON click_links ("key");
CREATE INDEX ix_click_links_story ON click_links (story);
CREATE INDEX ix_clicks_link_id ON clicks (link_id);
CREATE INDEX ix_articles_site_id ON articles (site_id);
CREATE INDEX ix_teasers_article_id ON teasers (article_id);
CREATE INDEX ix_teasers_site_id ON teasers (site_id);
CREATE INDEX ix_unlocated_teaser_id ON unlocated (teaser_id);
CREATE TRIGGER teaser_words_insert AFTER INSERT ON teasers BEGIN INSERT INTO teaser_words (rowid, words) VALUES (new.id, new.words); END;
CREATE TRIGGER teaser_words_delete AFTER DELETE ON teasers BEGIN INSERT INTO teaser_words (teaser_words, rowid, words) VALUES ('delete', old.id, old.words); END;
CREATE TRIGGER teaser_words_update AFTER UPDATE OF words ON teasers BEGIN INSERT INTO teaser_words (teaser_words, rowid, words) VALUES ('delete', old.id, old.words); INSERT INTO teaser_words (rowid, words) VALUES (new.id, new.words); END;
CREATE INDEX ix_placements_teaser_id ON placements (teaser_id, capture_id, standing, share);
CREATE INDEX ix_outbox_alert_id ON outbox (alert_id);
CREATE INDEX ix_imports_capture_id ON imports (capture_id);
CREATE INDEX ix_redirects_host ON redirects (host);
CREATE INDEX ix_redirects_asked_at ON redirects (asked_at);
PRAGMA writable_schema=OFF;
COMMIT;
