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
INSERT INTO "finishes" VALUES(2,0,5);
INSERT INTO "finishes" VALUES(2,1,1);
INSERT INTO "finishes" VALUES(2,1,2);
INSERT INTO "finishes" VALUES(2,2,3);
INSERT INTO "finishes" VALUES(2,2,4);
INSERT INTO "finishes" VALUES(3,0,3);
INSERT INTO "finishes" VALUES(3,2,4);
INSERT INTO "finishes" VALUES(3,2,5);
INSERT INTO "finishes" VALUES(4,0,4);
INSERT INTO "finishes" VALUES(4,2,3);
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
INSERT INTO "matches" VALUES(1,X'E0773B3FC831F8A87F78525B7A5A140B',1,1,0,0,1,1798194638,15,'round-limit','[[1,1,0,8,0,0],[2,1,0,7,0,0]]',NULL,'298ecedcaafc76db7b036907dcf291f1',X'0FD8F771B74D1CE9AE34857E9CDE46FF',X'040E2B2B050B2D0628292A070E292D');
INSERT INTO "matches" VALUES(2,X'54F24A5F14DD5B7F97CE1015C9F7C7CE',1,1,0,0,1,1798194638,15,'round-limit','[[2,1,0,8,0,0],[1,1,0,7,0,0]]',NULL,'298ecedcaafc76db7b036907dcf291f1',X'BD2AA66C312C0E183010CD233F2E710E',X'040E2B2B050B2D0628292A070E292D');
INSERT INTO "matches" VALUES(3,X'BCBA07F85966E38953969435FAB35868',2,2,0,0,1,1798194638,24,'round-limit','[[2,2,1,8,0,0],[3,1,3,8,0,0],[4,3,0,8,0,0]]',NULL,'b076a53919355da4a2f551f0bebea3ad',X'38EFB604A659AC0B7C4FAD8169D55A84',X'9308D60AC50A970B8708800882078404B10DD6048905960488069E0DD504C206B80D8C059206D7068805850707C804');
INSERT INTO "matches" VALUES(4,X'4FB3BA9FC4A463C3819412F8AE5781D4',2,2,0,0,1,1798194638,24,'round-limit','[[3,2,1,8,0,0],[4,1,3,8,0,0],[2,3,0,8,0,0]]',NULL,'b076a53919355da4a2f551f0bebea3ad',X'D6D439F5CD6851FA862A09DDDCC32799',X'9308D60AC50A970B8708800882078404B10DD6048905960488069E0DD504C206B80D8C059206D7068805850707C804');
INSERT INTO "matches" VALUES(5,X'B38FB5E5D3E608322254FF238FFFD364',2,2,0,0,1,1798194638,24,'round-limit','[[4,2,1,8,0,0],[2,1,3,8,0,0],[3,3,0,8,0,0]]',NULL,'b076a53919355da4a2f551f0bebea3ad',X'69E7595A749A56CF2A2A33DE7B93C877',X'9308D60AC50A970B8708800882078404B10DD6048905960488069E0DD504C206B80D8C059206D7068805850707C804');
INSERT INTO "matches" VALUES(6,X'251C82C5D7CB2058B70C6E8A7F4D5C94',3,3,0,0,1,1798194638,23,'round-limit','[[5,1,0,11,0,0],[6,1,0,12,0,0]]',NULL,'c1d74ddf739b2fa645d89fe36f338c6f',X'CC44A4E5B14DF9E258C178C3DEB088EF',X'00082D0218292A06132B2904282A2A06282B2D041C2C2A');
INSERT INTO "matches" VALUES(7,X'C74C0E03702008B7789E151D15311085',3,3,0,0,1,1798194638,23,'round-limit','[[6,1,0,11,0,0],[5,1,0,12,0,0]]',NULL,'c1d74ddf739b2fa645d89fe36f338c6f',X'98BCBCEA8F413C0A5B92854C6BEB2105',X'00082D0218292A06132B2904282A2A06282B2D041C2C2A');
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
INSERT INTO "tournaments" VALUES(1,'a4c129a45d8e6f2cb48cecaea0655d82','Zoë’s box','zoë’s-box',1,'{"entrants": [{"name": "Zo\u00eb", "spec": "random", "version": "random-1", "remote": false}, {"name": "random", "spec": "random", "version": "random-1", "remote": false}], "plan": {"format": "round-robin", "deals": 1, "tables": 0, "rounds": 0, "tiebreak_deals": 10, "elo0": 0.0, "elo1": 20.0}, "limits": {"move_time": 1.0, "time_bank": 0.0, "startup_time": 10.0, "memory_mb": 1024, "sandbox": false}, "seed": "c0c1ba51f16b86f335100ab5db815a23"}','complete',2,2,'',0,2,1798194638,1798194638);
INSERT INTO "tournaments" VALUES(2,'493bf62e9591e826097f683f727a7d88','',NULL,2,'{"entrants": [{"name": "random", "spec": "random", "version": "random-1", "remote": false}, {"name": "random-2", "spec": "random", "version": "random-1", "remote": false}, {"name": "random-3", "spec": "random", "version": "random-1", "remote": false}], "plan": {"format": "round-robin", "deals": 1, "tables": 0, "rounds": 0, "tiebreak_deals": 10, "elo0": 0.0, "elo1": 20.0}, "limits": {"move_time": 1.0, "time_bank": 0.0, "startup_time": 10.0, "memory_mb": 1024, "sandbox": false}, "seed": "134939df298d6a7f8638f3b484668eb3"}','complete',3,3,'',0,2,1798194638,1798194638);
INSERT INTO "tournaments" VALUES(3,'7424d463bcd0e9143f81b866208b2318','unfinished','unfinished',3,'{"entrants": [{"name": "a", "spec": "random", "version": "random-1", "remote": false}, {"name": "b", "spec": "random", "version": "random-1", "remote": false}], "plan": {"format": "round-robin", "deals": 2, "tables": 0, "rounds": 0, "tiebreak_deals": 10, "elo0": 0.0, "elo1": 20.0}, "limits": {"move_time": 1.0, "time_bank": 0.0, "startup_time": 10.0, "memory_mb": 1024, "sandbox": false}, "seed": "57f51e87dcf548fe47d6e3ae55ad954d"}','interrupted',4,2,'',0,2,1798194638,1798194638);
CREATE INDEX matches_by_tournament ON matches (tournament, position);
CREATE INDEX matches_by_pool ON matches (pool, position);
CREATE INDEX running_matches_by_logged_at ON running_matches (logged_at);
COMMIT;
