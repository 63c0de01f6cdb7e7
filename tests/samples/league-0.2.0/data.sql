BEGIN TRANSACTION;
CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE bot_logs (
	position BIGINT NOT NULL, 
	seat INTEGER NOT NULL, 
	answer TEXT NOT NULL, 
	log TEXT NOT NULL, 
	PRIMARY KEY (position, seat)
);
CREATE TABLE bot_packages (
	digest TEXT NOT NULL, 
	stored_at BIGINT NOT NULL, 
	description TEXT NOT NULL, 
	PRIMARY KEY (digest)
);
INSERT INTO "bot_packages" VALUES('8adb83189158cc6c64d04cc8fea95afefddbd377aa36180a7642253bf7f77d0e',1798603817,'{"format": 1, "files": [["a.py", false, ["739192a79765c11c043a42978e1d08547734fabab7986d7b9e1bb975282c2b3c"], true, false], ["bot.toml", false, ["786b1f2801bc85b8995eecba761a007788ac9e9b08b3607ee64a0783f59b8013"], true, false]], "folder": ".", "script": "a.py", "command": [], "own_words": [], "interpreter": "", "address": "", "build": [], "params": {}, "environment": {}, "origin": "", "needs_folder": true, "uploaded": true}');
CREATE TABLE bot_pieces (
	digest TEXT NOT NULL, 
	stored_at BIGINT NOT NULL, 
	content BLOB NOT NULL, 
	PRIMARY KEY (digest)
);
INSERT INTO "bot_pieces" VALUES('739192a79765c11c043a42978e1d08547734fabab7986d7b9e1bb975282c2b3c',1798603817,X'64656620616374287475726E293A0A2020202072657475726E207475726E2E6C6567616C5B305D0A');
INSERT INTO "bot_pieces" VALUES('786b1f2801bc85b8995eecba761a007788ac9e9b08b3607ee64a0783f59b8013',1798603817,X'736372697074203D2022612E7079220A66696C6573203D205B22612E7079225D0A');
CREATE TABLE bot_versions (
	name TEXT NOT NULL, 
	version TEXT NOT NULL, 
	package TEXT NOT NULL, 
	entrant TEXT NOT NULL, 
	stored_at BIGINT NOT NULL, 
	entry BIGINT NOT NULL, 
	PRIMARY KEY (name, version)
);
CREATE TABLE components (
	digest TEXT NOT NULL, 
	content TEXT NOT NULL, 
	PRIMARY KEY (digest)
);
CREATE TABLE connected_names (
	spec TEXT NOT NULL, 
	name TEXT NOT NULL, 
	version TEXT NOT NULL, 
	key_digest TEXT NOT NULL, 
	seen_at BIGINT NOT NULL, 
	PRIMARY KEY (spec)
);
CREATE TABLE deletions (
	ruling INTEGER NOT NULL, 
	tournament TEXT NOT NULL, 
	head BIGINT NOT NULL, 
	closed_at BIGINT NOT NULL, 
	PRIMARY KEY (ruling)
);
CREATE TABLE finishes (
	bot INTEGER NOT NULL, 
	finish SMALLINT NOT NULL, 
	position BIGINT NOT NULL, 
	PRIMARY KEY (bot, finish, position)
)
 WITHOUT ROWID

;
INSERT INTO "finishes" VALUES(1,1,2);
INSERT INTO "finishes" VALUES(1,2,1);
INSERT INTO "finishes" VALUES(2,0,1);
INSERT INTO "finishes" VALUES(2,1,2);
CREATE TABLE league_history (
	"key" BIGINT NOT NULL, 
	league TEXT NOT NULL, 
	name TEXT NOT NULL, 
	at BIGINT NOT NULL, 
	version TEXT NOT NULL, 
	place INTEGER NOT NULL, 
	elo FLOAT NOT NULL, 
	elo_low FLOAT NOT NULL, 
	elo_high FLOAT NOT NULL, 
	PRIMARY KEY ("key")
);
CREATE TABLE league_members (
	league TEXT NOT NULL, 
	folded_name TEXT NOT NULL, 
	name TEXT NOT NULL, 
	removed TEXT NOT NULL, 
	current INTEGER NOT NULL, 
	bot TEXT NOT NULL, 
	PRIMARY KEY (league, folded_name)
);
INSERT INTO "league_members" VALUES('6a261979732c9a41dfcb20ccfe8aeda7','fox','fox','',0,'');
INSERT INTO "league_members" VALUES('6a261979732c9a41dfcb20ccfe8aeda7','bo-chen','Bo Chen','',0,'');
INSERT INTO "league_members" VALUES('6a261979732c9a41dfcb20ccfe8aeda7','bo-chen-2','Bo Chen-2','',1,'{"name": "Bo Chen-2", "spec": "stored:Bo Chen-2", "version": "07f2d1306be6", "remote": false, "package": "8adb83189158cc6c64d04cc8fea95afefddbd377aa36180a7642253bf7f77d0e", "params": "", "old_version": ""}');
INSERT INTO "league_members" VALUES('6a261979732c9a41dfcb20ccfe8aeda7','cy-díaz','Cy Díaz','',0,'');
CREATE TABLE league_submissions (
	league TEXT NOT NULL, 
	name TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	request_id TEXT NOT NULL, 
	file_name TEXT NOT NULL, 
	submitted_at BIGINT NOT NULL, 
	status TEXT NOT NULL, 
	version TEXT NOT NULL, 
	package TEXT NOT NULL, 
	stored_bytes BIGINT NOT NULL, 
	reason TEXT NOT NULL, 
	log TEXT NOT NULL, 
	PRIMARY KEY (league, name, number)
);
INSERT INTO "league_submissions" VALUES('6a261979732c9a41dfcb20ccfe8aeda7','Bo Chen-2',1,'d48e7fddf70d14973eb6eca0cbc006b4','a.py',1798603817,'accepted','07f2d1306be6','8adb83189158cc6c64d04cc8fea95afefddbd377aa36180a7642253bf7f77d0e',500,'','');
CREATE TABLE league_tokens (
	digest TEXT NOT NULL, 
	league TEXT NOT NULL, 
	name TEXT NOT NULL, 
	withdrawn BOOLEAN NOT NULL, 
	PRIMARY KEY (digest)
);
INSERT INTO "league_tokens" VALUES('6adac69a9649ed08e993696047bce0f01b0c0347dad9bd71f32d4f2635424aa8','6a261979732c9a41dfcb20ccfe8aeda7','fox',0);
INSERT INTO "league_tokens" VALUES('64b2a9f70ef62e74e58e5377b2e408d9e54522c3cd0518c734227bd84dc62efd','6a261979732c9a41dfcb20ccfe8aeda7','Bo Chen',0);
INSERT INTO "league_tokens" VALUES('2667ccc4625bf433d90376c04f7f542db9f5dbd75eb1fe2de244e8382dc2928a','6a261979732c9a41dfcb20ccfe8aeda7','Bo Chen-2',0);
INSERT INTO "league_tokens" VALUES('863221a02bc91fc137ec0139e1f1d952b5b0bc621a159e1b4ce619df1181ef55','6a261979732c9a41dfcb20ccfe8aeda7','Cy Díaz',0);
CREATE TABLE league_upload_parts (
	league TEXT NOT NULL, 
	name TEXT NOT NULL, 
	start BIGINT NOT NULL, 
	request_id TEXT NOT NULL, 
	content BLOB NOT NULL, 
	PRIMARY KEY (league, name, start)
);
CREATE TABLE leagues (
	id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	folded_name TEXT NOT NULL, 
	pool INTEGER NOT NULL, 
	terms TEXT NOT NULL, 
	closes_at BIGINT NOT NULL, 
	created_at BIGINT NOT NULL, 
	revision BIGINT NOT NULL, 
	rounds INTEGER NOT NULL, 
	summary TEXT NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (folded_name)
);
INSERT INTO "leagues" VALUES('6a261979732c9a41dfcb20ccfe8aeda7','Autumn','autumn',1,'{"limits": {"move_time": 30.0, "time_bank": 0.0, "startup_time": 60.0, "memory_mb": 1024, "sandbox": true}, "anchors": [{"name": "greedy", "spec": "greedy", "version": "greedy-1", "remote": false, "package": "", "params": "", "old_version": ""}], "allow_connect": false, "target": 500.0}',0,1798603815,1,1,'{"rows": [{"bot": "greedy", "version": "greedy-1", "elo": 1500.0, "elo_low": 1500.0, "elo_high": 1500.0, "matches": 0, "provisional": false, "place": 0, "anchor": true, "away": false}, {"bot": "Bo Chen-2", "version": "07f2d1306be6", "elo": 1500.0, "elo_low": 500.0, "elo_high": 2500.0, "matches": 0, "provisional": true, "place": 0, "anchor": false, "away": false}], "matches": 0, "revision": 1, "ruling": 0, "counted": 0, "idle": false, "note": ""}');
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
	worker TEXT, 
	luck TEXT, 
	ruling INTEGER, 
	PRIMARY KEY (position), 
	UNIQUE (id)
);
INSERT INTO "matches" VALUES(1,X'D1EDF3F8D11C111D9FB55228F2DC427B',1,1,0,0,0,1798603818,24,'round-limit','[[1,2,0,12,581,128],[2,1,1,12,172,159]]',NULL,'276d967efb7068092ddd6cbf8f4c3e35',X'A990FDC4A3DE33497B4C228F880AD0A8',X'00082B29040A292C00082B2903282C2A00082B29060B2A2A','sample-host-1e392b6e',NULL,NULL);
INSERT INTO "matches" VALUES(2,X'76A7F0C5618FE470D066F6B1ADDB31C2',1,1,0,0,0,1798603818,24,'round-limit','[[2,1,0,12,189,171],[1,1,0,12,620,138]]',NULL,'276d967efb7068092ddd6cbf8f4c3e35',X'FDFD951B929EE8B036864285BAF3F834',X'02082B2B00082929021F2C2C0008292C010E2B2B0008292C','sample-host-1e392b6e',NULL,NULL);
CREATE TABLE players (
	"key" INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	version TEXT NOT NULL, 
	remote BOOLEAN NOT NULL, 
	PRIMARY KEY ("key"), 
	UNIQUE (name, version, remote)
);
INSERT INTO "players" VALUES(1,'Bo Chen-2','07f2d1306be6',0);
INSERT INTO "players" VALUES(2,'greedy','greedy-1',0);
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
INSERT INTO "pools" VALUES(1,'8f9e9afc91052fdcc78c7f1b33990616','fetch',1,2,'{"max_rounds":3,"open_sides":false}',NULL);
CREATE TABLE rulings (
	number INTEGER NOT NULL, 
	request TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	made_by TEXT NOT NULL, 
	made_at BIGINT NOT NULL, 
	matches BIGINT NOT NULL, 
	replay BOOLEAN NOT NULL, 
	undone_by INTEGER NOT NULL, 
	PRIMARY KEY (number), 
	UNIQUE (request)
);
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
	ruling INTEGER DEFAULT '0' NOT NULL, 
	replays INTEGER DEFAULT '0' NOT NULL, 
	owner TEXT, 
	league TEXT, 
	league_round INTEGER, 
	PRIMARY KEY ("key"), 
	UNIQUE (id), 
	UNIQUE (folded_name)
);
INSERT INTO "tournaments" VALUES(1,'8486a94f8bbbc0c729803fa2dee0c31a','Autumn, round 1',NULL,1,'{"entrants": [{"name": "greedy", "spec": "greedy", "version": "greedy-1", "remote": false, "package": "", "params": "", "old_version": ""}, {"name": "Bo Chen-2", "spec": "stored:Bo Chen-2", "version": "07f2d1306be6", "remote": false, "package": "8adb83189158cc6c64d04cc8fea95afefddbd377aa36180a7642253bf7f77d0e", "params": "", "old_version": ""}], "plan": {"format": "league", "deals": 8, "tables": 0, "rounds": 0, "tiebreak_deals": 10, "elo0": 0.0, "elo1": 20.0, "baselines": 0, "unrated": true, "luck_adjusted": false}, "limits": {"move_time": 30.0, "time_bank": 0.0, "startup_time": 60.0, "memory_mb": 1024, "sandbox": true}, "seed": "878b5bb451f5e7313ea6e1f8a0c67a0a", "tables": [[1, 0], [1, 0], [1, 0]]}','running',48,2,'',1,1,1798603818,1798603818,0,0,'da3f08bdd3565bf7','6a261979732c9a41dfcb20ccfe8aeda7',1);
CREATE TABLE voids (
	ruling INTEGER NOT NULL, 
	position BIGINT NOT NULL, 
	PRIMARY KEY (ruling, position)
)
 WITHOUT ROWID

;
CREATE INDEX tournaments_by_league ON tournaments (league, league_round);
CREATE INDEX matches_by_pool ON matches (pool, position);
CREATE INDEX matches_by_tournament ON matches (tournament, position);
CREATE INDEX voids_by_position ON voids (position);
CREATE INDEX running_matches_by_logged_at ON running_matches (logged_at);
CREATE INDEX league_tokens_by_entrant ON league_tokens (league, name);
CREATE INDEX league_submissions_by_status ON league_submissions (status);
CREATE INDEX league_history_by_entrant ON league_history (league, name, "key");
COMMIT;
