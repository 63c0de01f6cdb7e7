BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE bot_logs (
	position BIGINT NOT NULL, 
	seat INTEGER NOT NULL, 
	answer TEXT NOT NULL, 
	log TEXT NOT NULL, 
	PRIMARY KEY (position, seat)
);
INSERT INTO "bot_logs" VALUES(8,0,'fly','Zoë''s log
');
CREATE TABLE components (
	digest TEXT NOT NULL, 
	content TEXT NOT NULL, 
	PRIMARY KEY (digest)
);
INSERT INTO "components" VALUES('2dccc2528c129fae691eb457aa13e3b53754fca4018b2cb2704db7bd7230e0be','{"name":"own","tiles":["nesw","nesw","nesw","nesw","nesw","nesw","nesw","nesw","nesw","nesw","nesw","nesw","nesw","nesw","nesw","nesw"]}');
CREATE TABLE finishes (
	bot INTEGER NOT NULL, 
	finish SMALLINT NOT NULL, 
	position BIGINT NOT NULL, 
	PRIMARY KEY (bot, finish, position)
)
 WITHOUT ROWID

;
INSERT INTO "finishes" VALUES(1,1,1);
INSERT INTO "finishes" VALUES(1,1,2);
INSERT INTO "finishes" VALUES(2,0,4);
INSERT INTO "finishes" VALUES(2,1,1);
INSERT INTO "finishes" VALUES(2,1,2);
INSERT INTO "finishes" VALUES(2,2,3);
INSERT INTO "finishes" VALUES(2,2,5);
INSERT INTO "finishes" VALUES(3,0,5);
INSERT INTO "finishes" VALUES(3,2,3);
INSERT INTO "finishes" VALUES(3,2,4);
INSERT INTO "finishes" VALUES(4,0,3);
INSERT INTO "finishes" VALUES(4,2,4);
INSERT INTO "finishes" VALUES(4,2,5);
INSERT INTO "finishes" VALUES(5,1,6);
INSERT INTO "finishes" VALUES(5,1,7);
INSERT INTO "finishes" VALUES(6,1,6);
INSERT INTO "finishes" VALUES(6,1,7);
INSERT INTO "finishes" VALUES(7,3,8);
INSERT INTO "finishes" VALUES(8,0,8);
CREATE TABLE matches (
	position INTEGER NOT NULL, 
	id BLOB NOT NULL, 
	pool INTEGER NOT NULL, 
	tournament INTEGER, 
	round INTEGER NOT NULL, 
	deal INTEGER NOT NULL, 
	rated BOOLEAN NOT NULL, 
	played_at BIGINT NOT NULL, 
	steps INTEGER NOT NULL, 
	ending TEXT NOT NULL, 
	seats TEXT NOT NULL, 
	forfeits TEXT, 
	seed TEXT NOT NULL, 
	checksum BLOB NOT NULL, 
	actions BLOB NOT NULL, 
	PRIMARY KEY (position), 
	UNIQUE (id)
);
INSERT INTO "matches" VALUES(1,X'2F2538F9AA63CA732ABF966989847714',1,1,0,0,1,1798197688,14,'round-limit','[[1,1,0,8,0,0],[2,1,0,6,0,0]]',NULL,'a860f31a5eae9eec85df546ade8732e0',X'F50C392980441BAE64DA4802E13C3666',X'03222B2B03082D02162A2903222D');
INSERT INTO "matches" VALUES(2,X'8F892F1867A7622DBE482253CC95C11C',1,1,0,0,1,1798197688,14,'round-limit','[[2,1,0,8,0,0],[1,1,0,6,0,0]]',NULL,'a860f31a5eae9eec85df546ade8732e0',X'7A5AE970D9264F02B011BCBE9B0DAD6C',X'03222B2B03082D02162A2903222D');
INSERT INTO "matches" VALUES(3,X'F7259408DF1369DF20E7C9AD80385B2C',2,2,0,0,1,1798197688,24,'round-limit','[[2,2,1,8,0,0],[3,3,0,8,0,0],[4,1,3,8,0,0]]',NULL,'fcbf2ef165ccf14b15972e574b4b9c71',X'0CF29ADDFAA7EF446D3927DDAB9223D0',X'CD08960992098D0B8F0AC40AEA0C8205840680049007D505A50CC605870C8A06CC04CF06D704D604A60C9806D405F90C');
INSERT INTO "matches" VALUES(4,X'3A3DBE0940EA203347F0C22A9CAF8789',2,2,0,0,1,1798197688,24,'round-limit','[[3,2,1,8,0,0],[4,3,0,8,0,0],[2,1,3,8,0,0]]',NULL,'fcbf2ef165ccf14b15972e574b4b9c71',X'3FD0EEA8B71A2CDBD624D55DD5CB4FF7',X'CD08960992098D0B8F0AC40AEA0C8205840680049007D505A50CC605870C8A06CC04CF06D704D604A60C9806D405F90C');
INSERT INTO "matches" VALUES(5,X'8855088366F21EE0994519DFDE7E46DF',2,2,0,0,1,1798197688,24,'round-limit','[[4,2,1,8,0,0],[2,3,0,8,0,0],[3,1,3,8,0,0]]',NULL,'fcbf2ef165ccf14b15972e574b4b9c71',X'C0534F1351BFE16264CC02305D007D02',X'CD08960992098D0B8F0AC40AEA0C8205840680049007D505A50CC605870C8A06CC04CF06D704D604A60C9806D405F90C');
INSERT INTO "matches" VALUES(6,X'159869D22672861A816012578E010ECB',3,3,0,0,1,1798197688,22,'round-limit','[[5,1,0,11,0,0],[6,1,0,11,0,0]]',NULL,'9f7b25e8b08ba400f5d60572cc1e37df',X'195705977764FAA52F87819E7B216836',X'00172B2903192D001B2D0214292D071C2B2C07152B2D');
INSERT INTO "matches" VALUES(7,X'56D70D20A6B714B461E2CE3F16117620',3,3,0,0,1,1798197688,22,'round-limit','[[6,1,0,11,0,0],[5,1,0,11,0,0]]',NULL,'9f7b25e8b08ba400f5d60572cc1e37df',X'C1DDF35A13C7694422804F2D355F8263',X'00172B2903192D001B2D0214292D071C2B2C07152B2D');
INSERT INTO "matches" VALUES(8,X'FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF',3,NULL,0,0,1,1700000000,1,'forfeit','[[7,2,0,2,30,20],[8,1,0,0,0,0]]','[[0,1,"illegal"]]','seed',X'9C7A84B0F011BD8237D5B30A9F3BD22E',X'00');
CREATE TABLE players (
	"key" INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	version TEXT NOT NULL, 
	remote BOOLEAN NOT NULL, 
	PRIMARY KEY ("key"), 
	UNIQUE (name, version, remote)
);
INSERT INTO "players" VALUES(1,'Zoë','random-1',0);
INSERT INTO "players" VALUES(2,'random','random-1',0);
INSERT INTO "players" VALUES(3,'random-2','random-1',0);
INSERT INTO "players" VALUES(4,'random-3','random-1',0);
INSERT INTO "players" VALUES(5,'a','random-1',0);
INSERT INTO "players" VALUES(6,'b','random-1',0);
INSERT INTO "players" VALUES(7,'ada','v1',0);
INSERT INTO "players" VALUES(8,'bob','v1',0);
CREATE TABLE pools (
	"key" INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	game TEXT NOT NULL, 
	rules_version INTEGER NOT NULL, 
	players INTEGER NOT NULL, 
	options TEXT NOT NULL, 
	components TEXT, 
	PRIMARY KEY ("key"), 
	UNIQUE (digest)
);
INSERT INTO "pools" VALUES(1,'a78950a0992409c1d6af4c3dc498f46f','fetch',1,2,'{"max_rounds":2,"open_sides":false}','2dccc2528c129fae691eb457aa13e3b53754fca4018b2cb2704db7bd7230e0be');
INSERT INTO "pools" VALUES(2,'129382bae12130dcb503afaa5d07cec9','forever-home',1,3,'{"across_counts":"homes","graduation":"up-to","max_rounds":3,"mirror":false}',NULL);
INSERT INTO "pools" VALUES(3,'8f9e9afc91052fdcc78c7f1b33990616','fetch',1,2,'{"max_rounds":3,"open_sides":false}',NULL);
CREATE TABLE running_matches (
	id TEXT NOT NULL, 
	request TEXT NOT NULL, 
	pool INTEGER NOT NULL, 
	terms TEXT NOT NULL, 
	revision BIGINT NOT NULL, 
	due BIGINT NOT NULL, 
	tally TEXT NOT NULL, 
	actions BLOB NOT NULL, 
	logged_at BIGINT, 
	PRIMARY KEY (id), 
	UNIQUE (request)
);
INSERT INTO "running_matches" VALUES('f96822c8722f7d837b3888fac1cc7e17','bbcb1077b6811517513fd3f026dbbb66',3,'{"id":"f96822c8722f7d837b3888fac1cc7e17","request":"bbcb1077b6811517513fd3f026dbbb66","wish":"cd32ef6de7b1dd9a6743db22323a117b","seed":"live","salt":"65e2f79a74f1fa3a27070641abf3d89a","holders":[["ada","live","","97f1697c88ed5658946c8c3bf989ac32"],["greedy","greedy-1","greedy",""]],"seats":[0,1],"idle_seconds":600,"rated":false,"started":1700000000000000,"format":1}',1,1700000601000000,'[1,0,[],[[1,1000000,1000000],[0,0,0]],1700000001000000]',X'00',NULL);
CREATE TABLE tournaments (
	"key" INTEGER NOT NULL, 
	id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	folded_name TEXT, 
	pool INTEGER NOT NULL, 
	spec TEXT NOT NULL, 
	state TEXT NOT NULL, 
	planned BIGINT NOT NULL, 
	played BIGINT NOT NULL, 
	note TEXT NOT NULL, 
	hosted BOOLEAN NOT NULL, 
	revision INTEGER NOT NULL, 
	created_at BIGINT NOT NULL, 
	touched_at BIGINT NOT NULL, 
	PRIMARY KEY ("key"), 
	UNIQUE (id), 
	UNIQUE (folded_name)
);
INSERT INTO "tournaments" VALUES(1,'7a4ea6d1fce24d19a54d87379a3f4102','Zoë’s box','zoë’s-box',1,'{"entrants": [{"name": "Zo\u00eb", "spec": "random", "version": "random-1", "remote": false}, {"name": "random", "spec": "random", "version": "random-1", "remote": false}], "plan": {"format": "round-robin", "deals": 1, "tables": 0, "rounds": 0, "tiebreak_deals": 10, "elo0": 0.0, "elo1": 20.0}, "limits": {"move_time": 1.0, "time_bank": 0.0, "startup_time": 10.0, "memory_mb": 1024, "sandbox": false}, "seed": "046fe6df1d6cc09c0853fd87c0a72743"}','complete',2,2,'',0,2,1798197688,1798197688);
INSERT INTO "tournaments" VALUES(2,'d6bdd3af83d2375d0fcb22536bdd83ce','',NULL,2,'{"entrants": [{"name": "random", "spec": "random", "version": "random-1", "remote": false}, {"name": "random-2", "spec": "random", "version": "random-1", "remote": false}, {"name": "random-3", "spec": "random", "version": "random-1", "remote": false}], "plan": {"format": "round-robin", "deals": 1, "tables": 0, "rounds": 0, "tiebreak_deals": 10, "elo0": 0.0, "elo1": 20.0}, "limits": {"move_time": 1.0, "time_bank": 0.0, "startup_time": 10.0, "memory_mb": 1024, "sandbox": false}, "seed": "067337f537cfeb596859fb49d9d2c904"}','complete',3,3,'',0,2,1798197688,1798197688);
INSERT INTO "tournaments" VALUES(3,'f8dc9af87a51fdddee366051e18e6d36','unfinished','unfinished',3,'{"entrants": [{"name": "a", "spec": "random", "version": "random-1", "remote": false}, {"name": "b", "spec": "random", "version": "random-1", "remote": false}], "plan": {"format": "round-robin", "deals": 2, "tables": 0, "rounds": 0, "tiebreak_deals": 10, "elo0": 0.0, "elo1": 20.0}, "limits": {"move_time": 1.0, "time_bank": 0.0, "startup_time": 10.0, "memory_mb": 1024, "sandbox": false}, "seed": "f4f2b2b7223614d6dcf15bdc6a2f510f"}','interrupted',4,2,'',0,2,1798197688,1798197688);
CREATE INDEX matches_by_tournament ON matches (tournament, position);
CREATE INDEX matches_by_pool ON matches (pool, position);
CREATE INDEX running_matches_by_logged_at ON running_matches (logged_at);
COMMIT;
