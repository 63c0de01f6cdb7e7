BEGIN TRANSACTION;
CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY);
INSERT INTO "alembic_version" VALUES('0003');
CREATE TABLE bot_logs (
	position BIGINT NOT NULL, 
	seat INTEGER NOT NULL, 
	answer TEXT NOT NULL, 
	log TEXT NOT NULL, 
	PRIMARY KEY (position, seat)
);
INSERT INTO "bot_logs" VALUES(17,0,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(18,1,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(19,0,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(20,1,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(21,0,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(22,1,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(23,0,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(24,1,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(25,0,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(26,1,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(27,0,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(28,1,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(29,0,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(30,1,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(31,0,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(32,1,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(33,0,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(34,1,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(35,0,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(36,1,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(37,0,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(38,1,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(39,0,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(40,1,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(41,0,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(42,1,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(43,0,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(44,1,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(45,0,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(46,1,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(47,0,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(48,1,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(49,0,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(50,1,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(51,0,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(52,1,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(53,0,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(54,1,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(55,0,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(56,1,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(57,0,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(58,1,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(59,0,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(60,1,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(61,0,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(62,1,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(63,0,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(64,1,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(65,0,'','reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
');
INSERT INTO "bot_logs" VALUES(66,1,'','reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
');
INSERT INTO "bot_logs" VALUES(67,0,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(68,1,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(69,0,'','reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
');
INSERT INTO "bot_logs" VALUES(70,1,'','reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
');
INSERT INTO "bot_logs" VALUES(71,0,'','reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
');
INSERT INTO "bot_logs" VALUES(72,1,'','reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
');
INSERT INTO "bot_logs" VALUES(73,0,'','reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
');
INSERT INTO "bot_logs" VALUES(74,1,'','reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
');
INSERT INTO "bot_logs" VALUES(75,0,'','reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
');
INSERT INTO "bot_logs" VALUES(76,1,'','reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
');
INSERT INTO "bot_logs" VALUES(77,0,'','reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
');
INSERT INTO "bot_logs" VALUES(78,1,'','reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
');
INSERT INTO "bot_logs" VALUES(79,0,'','reference
reference
reference
reference
reference
reference
reference
reference
reference
');
INSERT INTO "bot_logs" VALUES(80,1,'','reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
');
INSERT INTO "bot_logs" VALUES(81,0,'','reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
');
INSERT INTO "bot_logs" VALUES(82,1,'','reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
');
INSERT INTO "bot_logs" VALUES(83,0,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(84,1,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(85,0,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(86,1,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(87,0,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(88,1,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(89,0,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(90,1,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(91,0,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(92,1,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(93,0,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(94,1,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(95,0,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(96,1,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(97,0,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(97,1,'','reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
');
INSERT INTO "bot_logs" VALUES(98,0,'','reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
');
INSERT INTO "bot_logs" VALUES(98,1,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(99,0,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(99,1,'','reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
');
INSERT INTO "bot_logs" VALUES(100,0,'','reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
');
INSERT INTO "bot_logs" VALUES(100,1,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(101,0,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(101,1,'','reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
');
INSERT INTO "bot_logs" VALUES(102,0,'','reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
');
INSERT INTO "bot_logs" VALUES(102,1,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(103,0,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(103,1,'','reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
');
INSERT INTO "bot_logs" VALUES(104,0,'','reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
');
INSERT INTO "bot_logs" VALUES(104,1,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(105,0,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(105,1,'','reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
');
INSERT INTO "bot_logs" VALUES(106,0,'','reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
');
INSERT INTO "bot_logs" VALUES(106,1,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(107,0,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(107,1,'','reference
reference
reference
reference
reference
reference
reference
reference
reference
');
INSERT INTO "bot_logs" VALUES(108,0,'','reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
');
INSERT INTO "bot_logs" VALUES(108,1,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(109,0,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(109,1,'','reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
');
INSERT INTO "bot_logs" VALUES(110,0,'','reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
');
INSERT INTO "bot_logs" VALUES(110,1,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(111,0,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(111,1,'','reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
');
INSERT INTO "bot_logs" VALUES(112,0,'','reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
reference
');
INSERT INTO "bot_logs" VALUES(112,1,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(113,0,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(113,1,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(114,0,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(114,1,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(115,0,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(115,1,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(116,0,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(116,1,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(117,0,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(117,1,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(118,0,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(118,1,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(119,0,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(119,1,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(120,0,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(120,1,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(121,0,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(121,1,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(122,0,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(122,1,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(123,0,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(123,1,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(124,0,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(124,1,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(125,0,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(125,1,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(126,0,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(126,1,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(127,0,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(127,1,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(128,0,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(128,1,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(131,0,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(132,1,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(133,0,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(134,1,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(149,0,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(150,1,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(151,0,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(152,1,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(153,0,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(154,1,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(155,0,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(156,1,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(157,0,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(158,1,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(159,0,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(160,1,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(161,0,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(162,1,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(163,0,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(164,1,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(165,0,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(166,1,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(167,0,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(168,1,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(169,0,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(170,1,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
');
INSERT INTO "bot_logs" VALUES(171,0,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(172,1,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(173,0,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(174,1,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(175,0,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(176,1,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(177,0,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(178,1,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(179,0,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(180,1,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(181,0,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(182,1,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(183,0,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(184,1,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(185,0,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(186,1,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(187,0,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(188,1,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(189,0,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(190,1,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(191,0,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(192,1,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
');
INSERT INTO "bot_logs" VALUES(193,0,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
');
INSERT INTO "bot_logs" VALUES(194,0,'','Bo
Bo
Bo
Bo
Bo
Bo
Bo
Bo
Bo
Bo
Bo
');
INSERT INTO "bot_logs" VALUES(195,1,'','Bo
Bo
Bo
Bo
Bo
Bo
Bo
Bo
Bo
Bo
');
INSERT INTO "bot_logs" VALUES(196,0,'','Bo
Bo
Bo
Bo
Bo
Bo
Bo
Bo
Bo
Bo
Bo
Bo
');
INSERT INTO "bot_logs" VALUES(197,1,'','Bo
Bo
Bo
Bo
Bo
Bo
Bo
Bo
Bo
Bo
Bo
');
INSERT INTO "bot_logs" VALUES(198,0,'','Zo
Zo
Zo
Zo
Zo
Zo
Zo
Zo
Zo
Zo
Zo
');
INSERT INTO "bot_logs" VALUES(199,1,'','Zo
Zo
Zo
Zo
Zo
Zo
Zo
Zo
Zo
Zo
');
INSERT INTO "bot_logs" VALUES(200,0,'','Zo
Zo
Zo
Zo
Zo
Zo
Zo
Zo
Zo
Zo
Zo
Zo
');
INSERT INTO "bot_logs" VALUES(201,1,'','Zo
Zo
Zo
Zo
Zo
Zo
Zo
Zo
Zo
Zo
Zo
');
INSERT INTO "bot_logs" VALUES(202,0,'','Bo
Bo
Bo
Bo
Bo
Bo
Bo
Bo
Bo
Bo
');
INSERT INTO "bot_logs" VALUES(203,1,'','Bo
Bo
Bo
Bo
Bo
Bo
Bo
Bo
Bo
Bo
Bo
');
INSERT INTO "bot_logs" VALUES(204,0,'','Bo
Bo
Bo
Bo
Bo
Bo
Bo
Bo
Bo
Bo
');
INSERT INTO "bot_logs" VALUES(205,1,'','Bo
Bo
Bo
Bo
Bo
Bo
Bo
Bo
Bo
Bo
Bo
');
INSERT INTO "bot_logs" VALUES(206,0,'','Zo
Zo
Zo
Zo
Zo
Zo
Zo
Zo
Zo
Zo
');
INSERT INTO "bot_logs" VALUES(207,1,'','Zo
Zo
Zo
Zo
Zo
Zo
Zo
Zo
Zo
Zo
Zo
');
INSERT INTO "bot_logs" VALUES(208,0,'','Zo
Zo
Zo
Zo
Zo
Zo
Zo
Zo
Zo
Zo
');
INSERT INTO "bot_logs" VALUES(209,1,'','Zo
Zo
Zo
Zo
Zo
Zo
Zo
Zo
Zo
Zo
Zo
');
CREATE TABLE bot_packages (
	digest TEXT NOT NULL, 
	stored_at BIGINT NOT NULL, 
	description TEXT NOT NULL, 
	PRIMARY KEY (digest)
);
INSERT INTO "bot_packages" VALUES('52e060daa54b752c06110f77ee08406d694797f0678137bceeed5976ec1ff5f6',1798703882,'{"format": 2, "files": [["bot.py", false, ["2b5a74151271f68dae40fce0ca55d3a456ca19c5437383fc4e089d4b9cee70f2"], false], ["bot.toml", false, ["ceddfdc54fd8b14039d51661a46a503e59689659f5e9bebd21e24c28937f6fed"], false]], "folder": ".", "script": "bot.py", "command": [], "own_words": [], "interpreter": "", "address": "", "build": [], "params": {}, "environment": {}, "uploaded": true}');
INSERT INTO "bot_packages" VALUES('b3a42d7129242c62417b29848ed556d11a45396a05d23cc1bebaea12f371c783',1798703886,'{"format": 2, "files": [["bot.py", false, ["3cc39e11a974cb77de878d8b7beb6a8d2d4d916d4d94e312ad9194abff2c97c5"], false], ["bot.toml", false, ["ceddfdc54fd8b14039d51661a46a503e59689659f5e9bebd21e24c28937f6fed"], false]], "folder": ".", "script": "bot.py", "command": [], "own_words": [], "interpreter": "", "address": "", "build": [], "params": {}, "environment": {}, "uploaded": true}');
INSERT INTO "bot_packages" VALUES('920b26a13d96f2b526469fea45d46db3c471c073fdb01198aa70b004e0808256',1798703887,'{"format": 2, "files": [["bot.py", false, ["b15296cca5520383ed785383b8221acadf39b443f0460b4c4b4f8ba117caa378"], false], ["bot.toml", false, ["ceddfdc54fd8b14039d51661a46a503e59689659f5e9bebd21e24c28937f6fed"], false]], "folder": ".", "script": "bot.py", "command": [], "own_words": [], "interpreter": "", "address": "", "build": [], "params": {}, "environment": {}, "uploaded": true}');
INSERT INTO "bot_packages" VALUES('7223b2144d5fa17d58db987cf874008176b363e1bca25817887d5b2b21c561f5',1798703888,'{"format": 2, "files": [["bot.py", false, ["5a9b8dcdffce2885ed28340df679db1dc9549217e808e6668055c6798856f3b3"], false], ["bot.toml", false, ["ceddfdc54fd8b14039d51661a46a503e59689659f5e9bebd21e24c28937f6fed"], false]], "folder": ".", "script": "bot.py", "command": [], "own_words": [], "interpreter": "", "address": "", "build": [], "params": {}, "environment": {}, "uploaded": true}');
INSERT INTO "bot_packages" VALUES('3fe4eacd4a30c8c07df8f048ef5d042b7dd698f362eaed6b63723b08ec52a101',1798703890,'{"format": 2, "files": [["bot.toml", false, ["b3f1def776bf1e404c139a6dd03225eb0cd5f98876e06bc4ed479d1c199a27dc"], false], ["reference.py", false, ["17780d417f14ad09a5b7cf12239c64906b2e400c2b47015d6b5d126d734d71de"], false]], "folder": ".", "script": "reference.py", "command": [], "own_words": [], "interpreter": "", "address": "", "build": [], "params": {}, "environment": {}, "uploaded": true}');
INSERT INTO "bot_packages" VALUES('ee49f4a9d7688a0062da890de518a2f955b3a42cd97e08ffac5b604a023dad7c',1798703899,'{"format": 2, "files": [["bot.py", false, ["1e180ac9df5be9d2011f4de6489c0bae670c058ccd52b705a022f20d1b45e851"], false], ["bot.toml", false, ["ceddfdc54fd8b14039d51661a46a503e59689659f5e9bebd21e24c28937f6fed"], false]], "folder": ".", "script": "bot.py", "command": [], "own_words": [], "interpreter": "", "address": "", "build": [], "params": {}, "environment": {}, "uploaded": true}');
INSERT INTO "bot_packages" VALUES('0489a3a0c883272f4f595d9fe626474aec436302c2c84928063e1409983e021f',1798703899,'{"format": 2, "files": [["bot.py", false, ["ee9aecb33624a7831735817176510fd9bc5ddd31ab6beba2b88d7d6ca8b7b9da"], false], ["bot.toml", false, ["ceddfdc54fd8b14039d51661a46a503e59689659f5e9bebd21e24c28937f6fed"], false]], "folder": ".", "script": "bot.py", "command": [], "own_words": [], "interpreter": "", "address": "", "build": [], "params": {}, "environment": {}, "uploaded": true}');
CREATE TABLE bot_pieces (
	digest TEXT NOT NULL, 
	stored_at BIGINT NOT NULL, 
	content BLOB NOT NULL, 
	PRIMARY KEY (digest)
);
INSERT INTO "bot_pieces" VALUES('2b5a74151271f68dae40fce0ca55d3a456ca19c5437383fc4e089d4b9cee70f2',1798703882,X'64656620616374287475726E293A0A202020207072696E7428277A6F6527290A2020202072657475726E207475726E2E726E672E63686F696365287475726E2E6C6567616C290A');
INSERT INTO "bot_pieces" VALUES('ceddfdc54fd8b14039d51661a46a503e59689659f5e9bebd21e24c28937f6fed',1798703882,X'736372697074203D2022626F742E7079220A66696C6573203D205B22626F742E7079225D0A');
INSERT INTO "bot_pieces" VALUES('3cc39e11a974cb77de878d8b7beb6a8d2d4d916d4d94e312ad9194abff2c97c5',1798703886,X'64656620616374287475726E293A0A2020202072657475726E207475726E2E6C6567616C5B305D202B2031202F20300A');
INSERT INTO "bot_pieces" VALUES('b15296cca5520383ed785383b8221acadf39b443f0460b4c4b4f8ba117caa378',1798703887,X'64656620616374287475726E293A0A202020207072696E742827686F756E647327290A2020202072657475726E207475726E2E726E672E63686F696365287475726E2E6C6567616C290A');
INSERT INTO "bot_pieces" VALUES('5a9b8dcdffce2885ed28340df679db1dc9549217e808e6668055c6798856f3b3',1798703888,X'64656620616374287475726E293A0A202020207072696E74282764656527290A2020202072657475726E207475726E2E726E672E63686F696365287475726E2E6C6567616C290A');
INSERT INTO "bot_pieces" VALUES('17780d417f14ad09a5b7cf12239c64906b2e400c2b47015d6b5d126d734d71de',1798703890,X'64656620616374287475726E293A0A202020207072696E7428277265666572656E636527290A2020202072657475726E207475726E2E726E672E63686F696365287475726E2E6C6567616C290A');
INSERT INTO "bot_pieces" VALUES('b3f1def776bf1e404c139a6dd03225eb0cd5f98876e06bc4ed479d1c199a27dc',1798703890,X'736372697074203D20227265666572656E63652E7079220A66696C6573203D205B227265666572656E63652E7079225D0A');
INSERT INTO "bot_pieces" VALUES('1e180ac9df5be9d2011f4de6489c0bae670c058ccd52b705a022f20d1b45e851',1798703898,X'64656620616374287475726E293A0A202020207072696E742827426F27290A2020202072657475726E207475726E2E726E672E63686F696365287475726E2E6C6567616C290A');
INSERT INTO "bot_pieces" VALUES('ee9aecb33624a7831735817176510fd9bc5ddd31ab6beba2b88d7d6ca8b7b9da',1798703899,X'64656620616374287475726E293A0A202020207072696E7428275A6F27290A2020202072657475726E207475726E2E726E672E63686F696365287475726E2E6C6567616C290A');
CREATE TABLE bot_versions (
	name TEXT NOT NULL, 
	version TEXT NOT NULL, 
	package TEXT NOT NULL, 
	entrant TEXT NOT NULL, 
	stored_at BIGINT NOT NULL, 
	entry BIGINT NOT NULL, 
	PRIMARY KEY (name, version)
);
INSERT INTO "bot_versions" VALUES('Hounds','ee2d4a2dac84','ee49f4a9d7688a0062da890de518a2f955b3a42cd97e08ffac5b604a023dad7c','{"name": "Hounds", "spec": "stored:Hounds", "version": "ee2d4a2dac84", "remote": false, "package": "ee49f4a9d7688a0062da890de518a2f955b3a42cd97e08ffac5b604a023dad7c", "params": "", "own_deals": false, "joined_after": 0}',1798703899,1);
INSERT INTO "bot_versions" VALUES('Zoë Adler','f3ba1198b8f1','0489a3a0c883272f4f595d9fe626474aec436302c2c84928063e1409983e021f','{"name": "Zo\u00eb Adler", "spec": "stored:Zo\u00eb Adler", "version": "f3ba1198b8f1", "remote": false, "package": "0489a3a0c883272f4f595d9fe626474aec436302c2c84928063e1409983e021f", "params": "", "own_deals": false, "joined_after": 0}',1798703899,2);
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
	PRIMARY KEY (ruling, tournament)
);
CREATE TABLE finishes (
	bot INTEGER NOT NULL, 
	finish SMALLINT NOT NULL, 
	position BIGINT NOT NULL, 
	PRIMARY KEY (bot, finish, position)
)
 WITHOUT ROWID

;
INSERT INTO "finishes" VALUES(1,1,5);
INSERT INTO "finishes" VALUES(1,1,10);
INSERT INTO "finishes" VALUES(1,1,130);
INSERT INTO "finishes" VALUES(1,1,141);
INSERT INTO "finishes" VALUES(1,1,143);
INSERT INTO "finishes" VALUES(1,1,147);
INSERT INTO "finishes" VALUES(1,1,148);
INSERT INTO "finishes" VALUES(1,1,194);
INSERT INTO "finishes" VALUES(1,1,195);
INSERT INTO "finishes" VALUES(1,1,198);
INSERT INTO "finishes" VALUES(1,1,199);
INSERT INTO "finishes" VALUES(1,1,202);
INSERT INTO "finishes" VALUES(1,1,203);
INSERT INTO "finishes" VALUES(1,1,206);
INSERT INTO "finishes" VALUES(1,1,207);
INSERT INTO "finishes" VALUES(1,2,1);
INSERT INTO "finishes" VALUES(1,2,2);
INSERT INTO "finishes" VALUES(1,2,3);
INSERT INTO "finishes" VALUES(1,2,4);
INSERT INTO "finishes" VALUES(1,2,6);
INSERT INTO "finishes" VALUES(1,2,7);
INSERT INTO "finishes" VALUES(1,2,8);
INSERT INTO "finishes" VALUES(1,2,9);
INSERT INTO "finishes" VALUES(1,2,11);
INSERT INTO "finishes" VALUES(1,2,12);
INSERT INTO "finishes" VALUES(1,2,13);
INSERT INTO "finishes" VALUES(1,2,14);
INSERT INTO "finishes" VALUES(1,2,15);
INSERT INTO "finishes" VALUES(1,2,16);
INSERT INTO "finishes" VALUES(1,2,129);
INSERT INTO "finishes" VALUES(1,2,135);
INSERT INTO "finishes" VALUES(1,2,136);
INSERT INTO "finishes" VALUES(1,2,137);
INSERT INTO "finishes" VALUES(1,2,138);
INSERT INTO "finishes" VALUES(1,2,139);
INSERT INTO "finishes" VALUES(1,2,140);
INSERT INTO "finishes" VALUES(1,2,142);
INSERT INTO "finishes" VALUES(1,2,144);
INSERT INTO "finishes" VALUES(1,2,145);
INSERT INTO "finishes" VALUES(1,2,146);
INSERT INTO "finishes" VALUES(2,0,1);
INSERT INTO "finishes" VALUES(2,0,2);
INSERT INTO "finishes" VALUES(2,0,3);
INSERT INTO "finishes" VALUES(2,0,4);
INSERT INTO "finishes" VALUES(2,0,6);
INSERT INTO "finishes" VALUES(2,0,7);
INSERT INTO "finishes" VALUES(2,0,8);
INSERT INTO "finishes" VALUES(2,0,9);
INSERT INTO "finishes" VALUES(2,0,11);
INSERT INTO "finishes" VALUES(2,0,12);
INSERT INTO "finishes" VALUES(2,0,13);
INSERT INTO "finishes" VALUES(2,0,14);
INSERT INTO "finishes" VALUES(2,0,15);
INSERT INTO "finishes" VALUES(2,0,16);
INSERT INTO "finishes" VALUES(2,0,17);
INSERT INTO "finishes" VALUES(2,0,18);
INSERT INTO "finishes" VALUES(2,0,19);
INSERT INTO "finishes" VALUES(2,0,20);
INSERT INTO "finishes" VALUES(2,0,21);
INSERT INTO "finishes" VALUES(2,0,22);
INSERT INTO "finishes" VALUES(2,0,23);
INSERT INTO "finishes" VALUES(2,0,24);
INSERT INTO "finishes" VALUES(2,0,25);
INSERT INTO "finishes" VALUES(2,0,29);
INSERT INTO "finishes" VALUES(2,0,30);
INSERT INTO "finishes" VALUES(2,0,31);
INSERT INTO "finishes" VALUES(2,0,32);
INSERT INTO "finishes" VALUES(2,0,33);
INSERT INTO "finishes" VALUES(2,0,35);
INSERT INTO "finishes" VALUES(2,0,36);
INSERT INTO "finishes" VALUES(2,0,37);
INSERT INTO "finishes" VALUES(2,0,38);
INSERT INTO "finishes" VALUES(2,0,39);
INSERT INTO "finishes" VALUES(2,0,40);
INSERT INTO "finishes" VALUES(2,0,43);
INSERT INTO "finishes" VALUES(2,0,45);
INSERT INTO "finishes" VALUES(2,0,46);
INSERT INTO "finishes" VALUES(2,0,47);
INSERT INTO "finishes" VALUES(2,0,49);
INSERT INTO "finishes" VALUES(2,0,50);
INSERT INTO "finishes" VALUES(2,0,51);
INSERT INTO "finishes" VALUES(2,0,54);
INSERT INTO "finishes" VALUES(2,0,55);
INSERT INTO "finishes" VALUES(2,0,56);
INSERT INTO "finishes" VALUES(2,0,57);
INSERT INTO "finishes" VALUES(2,0,58);
INSERT INTO "finishes" VALUES(2,0,60);
INSERT INTO "finishes" VALUES(2,0,61);
INSERT INTO "finishes" VALUES(2,0,62);
INSERT INTO "finishes" VALUES(2,0,63);
INSERT INTO "finishes" VALUES(2,0,64);
INSERT INTO "finishes" VALUES(2,0,65);
INSERT INTO "finishes" VALUES(2,0,66);
INSERT INTO "finishes" VALUES(2,0,67);
INSERT INTO "finishes" VALUES(2,0,68);
INSERT INTO "finishes" VALUES(2,0,70);
INSERT INTO "finishes" VALUES(2,0,71);
INSERT INTO "finishes" VALUES(2,0,72);
INSERT INTO "finishes" VALUES(2,0,73);
INSERT INTO "finishes" VALUES(2,0,74);
INSERT INTO "finishes" VALUES(2,0,76);
INSERT INTO "finishes" VALUES(2,0,77);
INSERT INTO "finishes" VALUES(2,0,78);
INSERT INTO "finishes" VALUES(2,0,79);
INSERT INTO "finishes" VALUES(2,0,80);
INSERT INTO "finishes" VALUES(2,0,81);
INSERT INTO "finishes" VALUES(2,0,82);
INSERT INTO "finishes" VALUES(2,0,84);
INSERT INTO "finishes" VALUES(2,0,85);
INSERT INTO "finishes" VALUES(2,0,86);
INSERT INTO "finishes" VALUES(2,0,87);
INSERT INTO "finishes" VALUES(2,0,88);
INSERT INTO "finishes" VALUES(2,0,90);
INSERT INTO "finishes" VALUES(2,0,91);
INSERT INTO "finishes" VALUES(2,0,92);
INSERT INTO "finishes" VALUES(2,0,93);
INSERT INTO "finishes" VALUES(2,0,94);
INSERT INTO "finishes" VALUES(2,0,95);
INSERT INTO "finishes" VALUES(2,0,96);
INSERT INTO "finishes" VALUES(2,0,129);
INSERT INTO "finishes" VALUES(2,0,131);
INSERT INTO "finishes" VALUES(2,0,132);
INSERT INTO "finishes" VALUES(2,0,133);
INSERT INTO "finishes" VALUES(2,0,135);
INSERT INTO "finishes" VALUES(2,0,136);
INSERT INTO "finishes" VALUES(2,0,137);
INSERT INTO "finishes" VALUES(2,0,138);
INSERT INTO "finishes" VALUES(2,0,139);
INSERT INTO "finishes" VALUES(2,0,140);
INSERT INTO "finishes" VALUES(2,0,142);
INSERT INTO "finishes" VALUES(2,0,144);
INSERT INTO "finishes" VALUES(2,0,145);
INSERT INTO "finishes" VALUES(2,0,146);
INSERT INTO "finishes" VALUES(2,0,150);
INSERT INTO "finishes" VALUES(2,0,151);
INSERT INTO "finishes" VALUES(2,0,152);
INSERT INTO "finishes" VALUES(2,0,153);
INSERT INTO "finishes" VALUES(2,0,154);
INSERT INTO "finishes" VALUES(2,0,155);
INSERT INTO "finishes" VALUES(2,0,156);
INSERT INTO "finishes" VALUES(2,0,157);
INSERT INTO "finishes" VALUES(2,0,158);
INSERT INTO "finishes" VALUES(2,0,159);
INSERT INTO "finishes" VALUES(2,0,162);
INSERT INTO "finishes" VALUES(2,0,163);
INSERT INTO "finishes" VALUES(2,0,164);
INSERT INTO "finishes" VALUES(2,0,165);
INSERT INTO "finishes" VALUES(2,0,166);
INSERT INTO "finishes" VALUES(2,0,168);
INSERT INTO "finishes" VALUES(2,0,169);
INSERT INTO "finishes" VALUES(2,0,170);
INSERT INTO "finishes" VALUES(2,0,171);
INSERT INTO "finishes" VALUES(2,0,172);
INSERT INTO "finishes" VALUES(2,0,173);
INSERT INTO "finishes" VALUES(2,0,174);
INSERT INTO "finishes" VALUES(2,0,175);
INSERT INTO "finishes" VALUES(2,0,176);
INSERT INTO "finishes" VALUES(2,0,177);
INSERT INTO "finishes" VALUES(2,0,178);
INSERT INTO "finishes" VALUES(2,0,179);
INSERT INTO "finishes" VALUES(2,0,180);
INSERT INTO "finishes" VALUES(2,0,181);
INSERT INTO "finishes" VALUES(2,0,182);
INSERT INTO "finishes" VALUES(2,0,183);
INSERT INTO "finishes" VALUES(2,0,184);
INSERT INTO "finishes" VALUES(2,0,185);
INSERT INTO "finishes" VALUES(2,0,186);
INSERT INTO "finishes" VALUES(2,0,187);
INSERT INTO "finishes" VALUES(2,0,188);
INSERT INTO "finishes" VALUES(2,0,189);
INSERT INTO "finishes" VALUES(2,0,190);
INSERT INTO "finishes" VALUES(2,0,191);
INSERT INTO "finishes" VALUES(2,0,192);
INSERT INTO "finishes" VALUES(2,0,193);
INSERT INTO "finishes" VALUES(2,0,196);
INSERT INTO "finishes" VALUES(2,0,197);
INSERT INTO "finishes" VALUES(2,0,200);
INSERT INTO "finishes" VALUES(2,0,201);
INSERT INTO "finishes" VALUES(2,0,205);
INSERT INTO "finishes" VALUES(2,0,209);
INSERT INTO "finishes" VALUES(2,1,5);
INSERT INTO "finishes" VALUES(2,1,10);
INSERT INTO "finishes" VALUES(2,1,27);
INSERT INTO "finishes" VALUES(2,1,28);
INSERT INTO "finishes" VALUES(2,1,34);
INSERT INTO "finishes" VALUES(2,1,42);
INSERT INTO "finishes" VALUES(2,1,44);
INSERT INTO "finishes" VALUES(2,1,48);
INSERT INTO "finishes" VALUES(2,1,52);
INSERT INTO "finishes" VALUES(2,1,53);
INSERT INTO "finishes" VALUES(2,1,59);
INSERT INTO "finishes" VALUES(2,1,69);
INSERT INTO "finishes" VALUES(2,1,75);
INSERT INTO "finishes" VALUES(2,1,83);
INSERT INTO "finishes" VALUES(2,1,89);
INSERT INTO "finishes" VALUES(2,1,130);
INSERT INTO "finishes" VALUES(2,1,134);
INSERT INTO "finishes" VALUES(2,1,141);
INSERT INTO "finishes" VALUES(2,1,143);
INSERT INTO "finishes" VALUES(2,1,147);
INSERT INTO "finishes" VALUES(2,1,148);
INSERT INTO "finishes" VALUES(2,1,149);
INSERT INTO "finishes" VALUES(2,1,160);
INSERT INTO "finishes" VALUES(2,1,161);
INSERT INTO "finishes" VALUES(2,1,167);
INSERT INTO "finishes" VALUES(2,1,204);
INSERT INTO "finishes" VALUES(2,1,208);
INSERT INTO "finishes" VALUES(2,2,26);
INSERT INTO "finishes" VALUES(2,2,41);
INSERT INTO "finishes" VALUES(3,0,26);
INSERT INTO "finishes" VALUES(3,1,27);
INSERT INTO "finishes" VALUES(3,1,28);
INSERT INTO "finishes" VALUES(3,1,134);
INSERT INTO "finishes" VALUES(3,1,167);
INSERT INTO "finishes" VALUES(3,2,17);
INSERT INTO "finishes" VALUES(3,2,18);
INSERT INTO "finishes" VALUES(3,2,19);
INSERT INTO "finishes" VALUES(3,2,20);
INSERT INTO "finishes" VALUES(3,2,21);
INSERT INTO "finishes" VALUES(3,2,22);
INSERT INTO "finishes" VALUES(3,2,23);
INSERT INTO "finishes" VALUES(3,2,24);
INSERT INTO "finishes" VALUES(3,2,25);
INSERT INTO "finishes" VALUES(3,2,29);
INSERT INTO "finishes" VALUES(3,2,30);
INSERT INTO "finishes" VALUES(3,2,31);
INSERT INTO "finishes" VALUES(3,2,32);
INSERT INTO "finishes" VALUES(3,2,133);
INSERT INTO "finishes" VALUES(3,2,163);
INSERT INTO "finishes" VALUES(3,2,164);
INSERT INTO "finishes" VALUES(3,2,165);
INSERT INTO "finishes" VALUES(3,2,166);
INSERT INTO "finishes" VALUES(3,2,168);
INSERT INTO "finishes" VALUES(3,2,171);
INSERT INTO "finishes" VALUES(3,2,172);
INSERT INTO "finishes" VALUES(3,2,173);
INSERT INTO "finishes" VALUES(3,2,174);
INSERT INTO "finishes" VALUES(3,2,175);
INSERT INTO "finishes" VALUES(3,2,176);
INSERT INTO "finishes" VALUES(3,2,177);
INSERT INTO "finishes" VALUES(3,2,178);
INSERT INTO "finishes" VALUES(4,0,41);
INSERT INTO "finishes" VALUES(4,1,34);
INSERT INTO "finishes" VALUES(4,1,42);
INSERT INTO "finishes" VALUES(4,1,44);
INSERT INTO "finishes" VALUES(4,1,48);
INSERT INTO "finishes" VALUES(4,1,160);
INSERT INTO "finishes" VALUES(4,1,161);
INSERT INTO "finishes" VALUES(4,2,33);
INSERT INTO "finishes" VALUES(4,2,35);
INSERT INTO "finishes" VALUES(4,2,36);
INSERT INTO "finishes" VALUES(4,2,37);
INSERT INTO "finishes" VALUES(4,2,38);
INSERT INTO "finishes" VALUES(4,2,39);
INSERT INTO "finishes" VALUES(4,2,40);
INSERT INTO "finishes" VALUES(4,2,43);
INSERT INTO "finishes" VALUES(4,2,45);
INSERT INTO "finishes" VALUES(4,2,46);
INSERT INTO "finishes" VALUES(4,2,47);
INSERT INTO "finishes" VALUES(4,2,131);
INSERT INTO "finishes" VALUES(4,2,132);
INSERT INTO "finishes" VALUES(4,2,151);
INSERT INTO "finishes" VALUES(4,2,152);
INSERT INTO "finishes" VALUES(4,2,153);
INSERT INTO "finishes" VALUES(4,2,154);
INSERT INTO "finishes" VALUES(4,2,155);
INSERT INTO "finishes" VALUES(4,2,156);
INSERT INTO "finishes" VALUES(4,2,157);
INSERT INTO "finishes" VALUES(4,2,158);
INSERT INTO "finishes" VALUES(4,2,159);
INSERT INTO "finishes" VALUES(4,2,162);
INSERT INTO "finishes" VALUES(4,2,169);
INSERT INTO "finishes" VALUES(4,2,170);
INSERT INTO "finishes" VALUES(5,1,52);
INSERT INTO "finishes" VALUES(5,1,53);
INSERT INTO "finishes" VALUES(5,1,59);
INSERT INTO "finishes" VALUES(5,1,149);
INSERT INTO "finishes" VALUES(5,2,49);
INSERT INTO "finishes" VALUES(5,2,50);
INSERT INTO "finishes" VALUES(5,2,51);
INSERT INTO "finishes" VALUES(5,2,54);
INSERT INTO "finishes" VALUES(5,2,55);
INSERT INTO "finishes" VALUES(5,2,56);
INSERT INTO "finishes" VALUES(5,2,57);
INSERT INTO "finishes" VALUES(5,2,58);
INSERT INTO "finishes" VALUES(5,2,60);
INSERT INTO "finishes" VALUES(5,2,61);
INSERT INTO "finishes" VALUES(5,2,62);
INSERT INTO "finishes" VALUES(5,2,63);
INSERT INTO "finishes" VALUES(5,2,64);
INSERT INTO "finishes" VALUES(5,2,150);
INSERT INTO "finishes" VALUES(5,2,179);
INSERT INTO "finishes" VALUES(5,2,180);
INSERT INTO "finishes" VALUES(5,2,181);
INSERT INTO "finishes" VALUES(5,2,182);
INSERT INTO "finishes" VALUES(5,2,183);
INSERT INTO "finishes" VALUES(5,2,184);
INSERT INTO "finishes" VALUES(5,2,185);
INSERT INTO "finishes" VALUES(5,2,186);
INSERT INTO "finishes" VALUES(5,2,187);
INSERT INTO "finishes" VALUES(5,2,188);
INSERT INTO "finishes" VALUES(5,2,189);
INSERT INTO "finishes" VALUES(5,2,190);
INSERT INTO "finishes" VALUES(5,2,191);
INSERT INTO "finishes" VALUES(5,2,192);
INSERT INTO "finishes" VALUES(6,0,101);
INSERT INTO "finishes" VALUES(6,0,112);
INSERT INTO "finishes" VALUES(6,1,69);
INSERT INTO "finishes" VALUES(6,1,75);
INSERT INTO "finishes" VALUES(6,1,97);
INSERT INTO "finishes" VALUES(6,1,98);
INSERT INTO "finishes" VALUES(6,1,99);
INSERT INTO "finishes" VALUES(6,1,100);
INSERT INTO "finishes" VALUES(6,1,103);
INSERT INTO "finishes" VALUES(6,1,104);
INSERT INTO "finishes" VALUES(6,1,105);
INSERT INTO "finishes" VALUES(6,1,106);
INSERT INTO "finishes" VALUES(6,1,107);
INSERT INTO "finishes" VALUES(6,1,108);
INSERT INTO "finishes" VALUES(6,1,109);
INSERT INTO "finishes" VALUES(6,1,110);
INSERT INTO "finishes" VALUES(6,2,65);
INSERT INTO "finishes" VALUES(6,2,66);
INSERT INTO "finishes" VALUES(6,2,70);
INSERT INTO "finishes" VALUES(6,2,71);
INSERT INTO "finishes" VALUES(6,2,72);
INSERT INTO "finishes" VALUES(6,2,73);
INSERT INTO "finishes" VALUES(6,2,74);
INSERT INTO "finishes" VALUES(6,2,76);
INSERT INTO "finishes" VALUES(6,2,77);
INSERT INTO "finishes" VALUES(6,2,78);
INSERT INTO "finishes" VALUES(6,2,79);
INSERT INTO "finishes" VALUES(6,2,80);
INSERT INTO "finishes" VALUES(6,2,81);
INSERT INTO "finishes" VALUES(6,2,82);
INSERT INTO "finishes" VALUES(6,2,102);
INSERT INTO "finishes" VALUES(6,2,111);
INSERT INTO "finishes" VALUES(7,0,124);
INSERT INTO "finishes" VALUES(7,1,83);
INSERT INTO "finishes" VALUES(7,1,89);
INSERT INTO "finishes" VALUES(7,1,113);
INSERT INTO "finishes" VALUES(7,1,114);
INSERT INTO "finishes" VALUES(7,1,115);
INSERT INTO "finishes" VALUES(7,1,116);
INSERT INTO "finishes" VALUES(7,1,117);
INSERT INTO "finishes" VALUES(7,1,118);
INSERT INTO "finishes" VALUES(7,1,119);
INSERT INTO "finishes" VALUES(7,1,120);
INSERT INTO "finishes" VALUES(7,1,121);
INSERT INTO "finishes" VALUES(7,1,122);
INSERT INTO "finishes" VALUES(7,1,125);
INSERT INTO "finishes" VALUES(7,1,126);
INSERT INTO "finishes" VALUES(7,1,127);
INSERT INTO "finishes" VALUES(7,1,128);
INSERT INTO "finishes" VALUES(7,2,67);
INSERT INTO "finishes" VALUES(7,2,68);
INSERT INTO "finishes" VALUES(7,2,84);
INSERT INTO "finishes" VALUES(7,2,85);
INSERT INTO "finishes" VALUES(7,2,86);
INSERT INTO "finishes" VALUES(7,2,87);
INSERT INTO "finishes" VALUES(7,2,88);
INSERT INTO "finishes" VALUES(7,2,90);
INSERT INTO "finishes" VALUES(7,2,91);
INSERT INTO "finishes" VALUES(7,2,92);
INSERT INTO "finishes" VALUES(7,2,93);
INSERT INTO "finishes" VALUES(7,2,94);
INSERT INTO "finishes" VALUES(7,2,95);
INSERT INTO "finishes" VALUES(7,2,96);
INSERT INTO "finishes" VALUES(7,2,123);
INSERT INTO "finishes" VALUES(7,2,193);
INSERT INTO "finishes" VALUES(8,0,102);
INSERT INTO "finishes" VALUES(8,0,111);
INSERT INTO "finishes" VALUES(8,1,97);
INSERT INTO "finishes" VALUES(8,1,98);
INSERT INTO "finishes" VALUES(8,1,99);
INSERT INTO "finishes" VALUES(8,1,100);
INSERT INTO "finishes" VALUES(8,1,103);
INSERT INTO "finishes" VALUES(8,1,104);
INSERT INTO "finishes" VALUES(8,1,105);
INSERT INTO "finishes" VALUES(8,1,106);
INSERT INTO "finishes" VALUES(8,1,107);
INSERT INTO "finishes" VALUES(8,1,108);
INSERT INTO "finishes" VALUES(8,1,109);
INSERT INTO "finishes" VALUES(8,1,110);
INSERT INTO "finishes" VALUES(8,2,101);
INSERT INTO "finishes" VALUES(8,2,112);
INSERT INTO "finishes" VALUES(9,0,123);
INSERT INTO "finishes" VALUES(9,1,113);
INSERT INTO "finishes" VALUES(9,1,114);
INSERT INTO "finishes" VALUES(9,1,115);
INSERT INTO "finishes" VALUES(9,1,116);
INSERT INTO "finishes" VALUES(9,1,117);
INSERT INTO "finishes" VALUES(9,1,118);
INSERT INTO "finishes" VALUES(9,1,119);
INSERT INTO "finishes" VALUES(9,1,120);
INSERT INTO "finishes" VALUES(9,1,121);
INSERT INTO "finishes" VALUES(9,1,122);
INSERT INTO "finishes" VALUES(9,1,125);
INSERT INTO "finishes" VALUES(9,1,126);
INSERT INTO "finishes" VALUES(9,1,127);
INSERT INTO "finishes" VALUES(9,1,128);
INSERT INTO "finishes" VALUES(9,2,124);
INSERT INTO "finishes" VALUES(10,1,194);
INSERT INTO "finishes" VALUES(10,1,195);
INSERT INTO "finishes" VALUES(10,1,202);
INSERT INTO "finishes" VALUES(10,1,203);
INSERT INTO "finishes" VALUES(10,1,204);
INSERT INTO "finishes" VALUES(10,2,196);
INSERT INTO "finishes" VALUES(10,2,197);
INSERT INTO "finishes" VALUES(10,2,205);
INSERT INTO "finishes" VALUES(11,1,198);
INSERT INTO "finishes" VALUES(11,1,199);
INSERT INTO "finishes" VALUES(11,1,206);
INSERT INTO "finishes" VALUES(11,1,207);
INSERT INTO "finishes" VALUES(11,1,208);
INSERT INTO "finishes" VALUES(11,2,200);
INSERT INTO "finishes" VALUES(11,2,201);
INSERT INTO "finishes" VALUES(11,2,209);
INSERT INTO "finishes" VALUES(12,0,210);
INSERT INTO "finishes" VALUES(13,2,210);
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
	matches INTEGER, 
	PRIMARY KEY ("key")
);
INSERT INTO "league_history" VALUES(1,'1adb451bf7bab1ecbee9626f7892bf14','paper-wyvern',1798703886,'aca7480f0222',1,1191.3,824.9,1479.7,16);
INSERT INTO "league_history" VALUES(2,'1adb451bf7bab1ecbee9626f7892bf14','bronze-ladybug',1798703888,'e80ea06edb6c',1,1254.9,983.7,1487.4,16);
INSERT INTO "league_history" VALUES(3,'1adb451bf7bab1ecbee9626f7892bf14','paper-wyvern',1798703888,'aca7480f0222',2,1190.9,823.1,1480.1,16);
INSERT INTO "league_history" VALUES(4,'1adb451bf7bab1ecbee9626f7892bf14','velvet-ferret',1798703889,'be63184fa579',3,1098.3,603.4,1442.1,16);
INSERT INTO "league_history" VALUES(5,'eb1df42d084bd8c6c14ebddc377c44a0','opal-firefly',1798703892,'aca7480f0222',1,1114.9,692.9,1425.1,16);
INSERT INTO "league_history" VALUES(6,'eb1df42d084bd8c6c14ebddc377c44a0','maple-coot',1798703894,'e80ea06edb6c',2,1057.0,541.1,1458.2,16);
INSERT INTO "league_history" VALUES(7,'eb1df42d084bd8c6c14ebddc377c44a0','agate-echidna',1798703895,'be63184fa579',1,1114.9,684.7,1475.9,16);
INSERT INTO "league_history" VALUES(8,'eb1df42d084bd8c6c14ebddc377c44a0','maple-coot',1798703895,'e80ea06edb6c',3,1057.0,541.1,1458.2,16);
INSERT INTO "league_history" VALUES(9,'1adb451bf7bab1ecbee9626f7892bf14','bronze-ladybug',1798703896,'e80ea06edb6c',1,1094.3,637.2,1419.8,16);
INSERT INTO "league_history" VALUES(10,'1adb451bf7bab1ecbee9626f7892bf14','paper-wyvern',1798703896,'aca7480f0222',1,1094.3,637.2,1419.8,16);
INSERT INTO "league_history" VALUES(11,'1adb451bf7bab1ecbee9626f7892bf14','velvet-ferret',1798703896,'be63184fa579',3,1018.4,373.6,1410.7,16);
INSERT INTO "league_history" VALUES(12,'eb1df42d084bd8c6c14ebddc377c44a0','maple-coot',1798703897,'e80ea06edb6c',2,1057.0,541.1,1458.2,16);
INSERT INTO "league_history" VALUES(13,'eb1df42d084bd8c6c14ebddc377c44a0','maple-coot',1798703898,'e80ea06edb6c',1,1058.0,543.9,1458.5,16);
INSERT INTO "league_history" VALUES(14,'eb1df42d084bd8c6c14ebddc377c44a0','opal-firefly',1798703898,'aca7480f0222',1,1114.9,692.9,1425.1,16);
INSERT INTO "league_history" VALUES(15,'eb1df42d084bd8c6c14ebddc377c44a0','maple-coot',1798703898,'e80ea06edb6c',2,1057.0,541.1,1458.2,16);
CREATE TABLE league_members (
	league TEXT NOT NULL, 
	folded_name TEXT NOT NULL, 
	name TEXT NOT NULL, 
	removed TEXT NOT NULL, 
	current INTEGER NOT NULL, 
	bot TEXT NOT NULL, 
	chosen_at FLOAT DEFAULT '0' NOT NULL, 
	PRIMARY KEY (league, folded_name)
);
INSERT INTO "league_members" VALUES('1adb451bf7bab1ecbee9626f7892bf14','paper-wyvern','paper-wyvern','',1,'{"name": "paper-wyvern", "spec": "stored:paper-wyvern", "version": "aca7480f0222", "remote": false, "package": "52e060daa54b752c06110f77ee08406d694797f0678137bceeed5976ec1ff5f6", "params": "", "own_deals": false, "joined_after": 0}',1.79870388255360364911e+09);
INSERT INTO "league_members" VALUES('1adb451bf7bab1ecbee9626f7892bf14','bronze-ladybug','bronze-ladybug','',1,'{"name": "bronze-ladybug", "spec": "stored:bronze-ladybug", "version": "e80ea06edb6c", "remote": false, "package": "920b26a13d96f2b526469fea45d46db3c471c073fdb01198aa70b004e0808256", "params": "", "own_deals": false, "joined_after": 0}',1.79870388707900404927e+09);
INSERT INTO "league_members" VALUES('1adb451bf7bab1ecbee9626f7892bf14','velvet-ferret','velvet-ferret','',1,'{"name": "velvet-ferret", "spec": "stored:velvet-ferret", "version": "be63184fa579", "remote": false, "package": "7223b2144d5fa17d58db987cf874008176b363e1bca25817887d5b2b21c561f5", "params": "", "own_deals": false, "joined_after": 0}',1.79870388808872532851e+09);
INSERT INTO "league_members" VALUES('eb1df42d084bd8c6c14ebddc377c44a0','opal-firefly','opal-firefly','',1,'{"name": "opal-firefly", "spec": "stored:opal-firefly", "version": "aca7480f0222", "remote": false, "package": "52e060daa54b752c06110f77ee08406d694797f0678137bceeed5976ec1ff5f6", "params": "", "own_deals": false, "joined_after": 0}',1.79870389083446311946e+09);
INSERT INTO "league_members" VALUES('eb1df42d084bd8c6c14ebddc377c44a0','maple-coot','maple-coot','',1,'{"name": "maple-coot", "spec": "stored:maple-coot", "version": "e80ea06edb6c", "remote": false, "package": "920b26a13d96f2b526469fea45d46db3c471c073fdb01198aa70b004e0808256", "params": "", "own_deals": false, "joined_after": 0}',1.79870389286053466797e+09);
INSERT INTO "league_members" VALUES('eb1df42d084bd8c6c14ebddc377c44a0','agate-echidna','agate-echidna','left',1,'{"name": "agate-echidna", "spec": "stored:agate-echidna", "version": "be63184fa579", "remote": false, "package": "7223b2144d5fa17d58db987cf874008176b363e1bca25817887d5b2b21c561f5", "params": "", "own_deals": false, "joined_after": 0}',1.79870389385342383382e+09);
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
	original TEXT DEFAULT '' NOT NULL, 
	arrived_at FLOAT DEFAULT '0' NOT NULL, 
	late BOOLEAN DEFAULT 0 NOT NULL, 
	like_bot TEXT DEFAULT '' NOT NULL, 
	like_share FLOAT DEFAULT '0' NOT NULL, 
	moves_digest TEXT DEFAULT '' NOT NULL, 
	PRIMARY KEY (league, name, number)
);
INSERT INTO "league_submissions" VALUES('1adb451bf7bab1ecbee9626f7892bf14','paper-wyvern',1,'03ab1adc417c433d1c2d86350a503819','bot.py',1798703882,'accepted','aca7480f0222','52e060daa54b752c06110f77ee08406d694797f0678137bceeed5976ec1ff5f6',491,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
','2b5a74151271f68dae40fce0ca55d3a456ca19c5437383fc4e089d4b9cee70f2',1.79870388255360364911e+09,0,'greedy',0.23,'d68d7acec2186ea4');
INSERT INTO "league_submissions" VALUES('1adb451bf7bab1ecbee9626f7892bf14','paper-wyvern',2,'f3b965b9465a796a3a24e3ccd6354b8f','bot.py',1798703885,'rejected','75f06680c713','b3a42d7129242c62417b29848ed556d11a45396a05d23cc1bebaea12f371c783',431,'The bot crashed (step 0 of a trial match): ZeroDivisionError: division by zero','Traceback (most recent call last):
  File "bot.py", line 2, in act
    return turn.legal[0] + 1 / 0
                           ~~^~~
ZeroDivisionError: division by zero','3cc39e11a974cb77de878d8b7beb6a8d2d4d916d4d94e312ad9194abff2c97c5',1.79870388597539639478e+09,0,'',0.0,'');
INSERT INTO "league_submissions" VALUES('1adb451bf7bab1ecbee9626f7892bf14','bronze-ladybug',1,'f5213f41d6fb1c91101d8f426a7e5868','bot.py',1798703887,'accepted','e80ea06edb6c','920b26a13d96f2b526469fea45d46db3c471c073fdb01198aa70b004e0808256',457,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
','b15296cca5520383ed785383b8221acadf39b443f0460b4c4b4f8ba117caa378',1.79870388707900404927e+09,0,'greedy',0.23,'d68d7acec2186ea4');
INSERT INTO "league_submissions" VALUES('1adb451bf7bab1ecbee9626f7892bf14','velvet-ferret',1,'2a288514f5684850f9669c0a22a5b71c','bot.py',1798703888,'accepted','be63184fa579','7223b2144d5fa17d58db987cf874008176b363e1bca25817887d5b2b21c561f5',454,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
','5a9b8dcdffce2885ed28340df679db1dc9549217e808e6668055c6798856f3b3',1.79870388808872532851e+09,0,'greedy',0.23,'d68d7acec2186ea4');
INSERT INTO "league_submissions" VALUES('eb1df42d084bd8c6c14ebddc377c44a0','opal-firefly',1,'44076f5b392452fa625bd7372921e596','bot.py',1798703890,'accepted','aca7480f0222','52e060daa54b752c06110f77ee08406d694797f0678137bceeed5976ec1ff5f6',0,'','zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
zoe
','2b5a74151271f68dae40fce0ca55d3a456ca19c5437383fc4e089d4b9cee70f2',1.79870389083446311946e+09,0,'greedy',0.23,'d68d7acec2186ea4');
INSERT INTO "league_submissions" VALUES('eb1df42d084bd8c6c14ebddc377c44a0','opal-firefly',2,'c7f834e28ac70ad41bf86226748652fc','bot.py',1798703891,'rejected','75f06680c713','b3a42d7129242c62417b29848ed556d11a45396a05d23cc1bebaea12f371c783',0,'The bot crashed (step 0 of a trial match): ZeroDivisionError: division by zero','Traceback (most recent call last):
  File "bot.py", line 2, in act
    return turn.legal[0] + 1 / 0
                           ~~^~~
ZeroDivisionError: division by zero','3cc39e11a974cb77de878d8b7beb6a8d2d4d916d4d94e312ad9194abff2c97c5',1.79870389183673548699e+09,0,'',0.0,'');
INSERT INTO "league_submissions" VALUES('eb1df42d084bd8c6c14ebddc377c44a0','maple-coot',1,'dba85a31e9bb406da85ecc9d38fc2265','bot.py',1798703892,'accepted','e80ea06edb6c','920b26a13d96f2b526469fea45d46db3c471c073fdb01198aa70b004e0808256',0,'','hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
hounds
','b15296cca5520383ed785383b8221acadf39b443f0460b4c4b4f8ba117caa378',1.79870389286053466797e+09,0,'greedy',0.23,'d68d7acec2186ea4');
INSERT INTO "league_submissions" VALUES('eb1df42d084bd8c6c14ebddc377c44a0','agate-echidna',1,'5f689d71769e2e072a918bc219d44ad4','bot.py',1798703893,'accepted','be63184fa579','7223b2144d5fa17d58db987cf874008176b363e1bca25817887d5b2b21c561f5',0,'','dee
dee
dee
dee
dee
dee
dee
dee
dee
dee
','5a9b8dcdffce2885ed28340df679db1dc9549217e808e6668055c6798856f3b3',1.79870389385342383382e+09,0,'greedy',0.23,'d68d7acec2186ea4');
CREATE TABLE league_tokens (
	digest TEXT NOT NULL, 
	league TEXT NOT NULL, 
	name TEXT NOT NULL, 
	withdrawn BOOLEAN NOT NULL, 
	person TEXT DEFAULT '' NOT NULL, 
	PRIMARY KEY (digest)
);
INSERT INTO "league_tokens" VALUES('41186964e26e161b31c8ea5c61626bc5f07669703846383556887b6f71eda0a7','1adb451bf7bab1ecbee9626f7892bf14','paper-wyvern',0,'1');
INSERT INTO "league_tokens" VALUES('11629da650b99a2fef46831c93f3a9ef2f8a4e6a7445961c9aa7651f971ab262','1adb451bf7bab1ecbee9626f7892bf14','bronze-ladybug',0,'2');
INSERT INTO "league_tokens" VALUES('60f561fa28895e2b8bdacc57da26be8c18cedff3fa6d4b35b420f1a508158219','1adb451bf7bab1ecbee9626f7892bf14','bronze-ladybug',0,'3');
INSERT INTO "league_tokens" VALUES('3add5a6b18eb46905e4ceca9dc1145229d51a08c910d346da74bd823d3a4230c','1adb451bf7bab1ecbee9626f7892bf14','velvet-ferret',0,'4');
INSERT INTO "league_tokens" VALUES('fd809dfde57fac33c32401e6ba6f028e8ee4c53a2bf87dd46cc05df6c52ae680','eb1df42d084bd8c6c14ebddc377c44a0','opal-firefly',0,'1');
INSERT INTO "league_tokens" VALUES('4a768e092e3841858c634ce7cec9b64356c699bba89c5f3c81cf8628fe85c10f','eb1df42d084bd8c6c14ebddc377c44a0','maple-coot',0,'2');
INSERT INTO "league_tokens" VALUES('14c65913b58542d0756b4c70ebd8ecb330e90d70bde14dbdc680d8c7825e1588','eb1df42d084bd8c6c14ebddc377c44a0','maple-coot',0,'3');
INSERT INTO "league_tokens" VALUES('7a06038dc98c69567f36673233ae91e830474bb796aaad4ce38bcb0093f59159','eb1df42d084bd8c6c14ebddc377c44a0','agate-echidna',0,'4');
CREATE TABLE league_upload_parts (
	league TEXT NOT NULL, 
	name TEXT NOT NULL, 
	start BIGINT NOT NULL, 
	request_id TEXT NOT NULL, 
	content BLOB NOT NULL, 
	began_at FLOAT DEFAULT '0' NOT NULL, 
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
	private BOOLEAN DEFAULT 0 NOT NULL, 
	final_round INTEGER DEFAULT '0' NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (folded_name)
);
INSERT INTO "leagues" VALUES('1adb451bf7bab1ecbee9626f7892bf14','Closed','closed',1,'{"limits":{"move_time":30.0,"time_bank":0.0,"startup_time":60.0,"memory_mb":1024,"sandbox":true,"cores":1,"helpers":"simple"},"anchors":[{"name":"greedy","spec":"greedy","version":"greedy-1","remote":false,"package":"","params":"","own_deals":false,"joined_after":0},{"name":"random","spec":"random","version":"random-1","remote":false,"package":"","params":"","own_deals":false,"joined_after":0}],"allow_connect":false,"target":500.0,"extensions":{},"discarded":[]}',1798703896,1798703882,4,8,'{"rows":[{"bot":"greedy","version":"greedy-1","elo":1500.0,"elo_low":1500.0,"elo_high":1500.0,"matches":64,"forfeits":0,"provisional":false,"place":0,"anchor":true,"away":false},{"bot":"random","version":"random-1","elo":1232.4,"elo_low":944.3,"elo_high":1474.6,"matches":16,"forfeits":0,"provisional":false,"place":0,"anchor":true,"away":false},{"bot":"bronze-ladybug","version":"e80ea06edb6c","elo":1094.3,"elo_low":637.2,"elo_high":1419.8,"matches":16,"forfeits":0,"provisional":false,"place":1,"anchor":false,"away":false},{"bot":"paper-wyvern","version":"aca7480f0222","elo":1094.3,"elo_low":637.2,"elo_high":1419.8,"matches":16,"forfeits":0,"provisional":false,"place":1,"anchor":false,"away":false},{"bot":"velvet-ferret","version":"be63184fa579","elo":1018.4,"elo_low":373.6,"elo_high":1410.7,"matches":16,"forfeits":0,"provisional":false,"place":3,"anchor":false,"away":false}],"matches":64,"revision":4,"counted":8,"idle":true,"note":"","luck_adjusted":false}',0,5);
INSERT INTO "leagues" VALUES('eb1df42d084bd8c6c14ebddc377c44a0','Open','open',1,'{"limits":{"move_time":30.0,"time_bank":0.0,"startup_time":60.0,"memory_mb":1024,"sandbox":true,"cores":1,"helpers":"simple"},"anchors":[{"name":"greedy","spec":"greedy","version":"greedy-1","remote":false,"package":"","params":"","own_deals":false,"joined_after":0},{"name":"reference","spec":"stored:reference","version":"b4d0c887b86c","remote":false,"package":"3fe4eacd4a30c8c07df8f048ef5d042b7dd698f362eaed6b63723b08ec52a101","params":"","own_deals":false,"joined_after":0}],"allow_connect":false,"target":500.0,"extensions":{"opal-firefly":4083048000},"discarded":[]}',4082443200,1798703890,7,4,'{"rows":[{"bot":"greedy","version":"greedy-1","elo":1500.0,"elo_low":1500.0,"elo_high":1500.0,"matches":32,"forfeits":0,"provisional":false,"place":0,"anchor":true,"away":false},{"bot":"opal-firefly","version":"aca7480f0222","elo":1114.9,"elo_low":692.9,"elo_high":1425.1,"matches":16,"forfeits":0,"provisional":false,"place":1,"anchor":false,"away":false},{"bot":"maple-coot","version":"e80ea06edb6c","elo":1057.0,"elo_low":541.1,"elo_high":1458.2,"matches":16,"forfeits":0,"provisional":false,"place":2,"anchor":false,"away":false},{"bot":"reference","version":"b4d0c887b86c","elo":1057.0,"elo_low":564.3,"elo_high":1394.9,"matches":32,"forfeits":0,"provisional":false,"place":0,"anchor":true,"away":false}],"matches":48,"revision":7,"counted":4,"idle":true,"note":"","luck_adjusted":true}',0,0);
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
	came_sealed BOOLEAN, 
	from_match TEXT, 
	from_step INTEGER, 
	written_deal TEXT, 
	PRIMARY KEY (position), 
	UNIQUE (id)
);
INSERT INTO "matches" VALUES(1,X'CF429F6765DC35E7BA3D83D06757F344',1,1,0,0,0,1798703885,22,'round-limit','[[1,2,0,10,0,0],[2,1,1,12,15,6]]',NULL,'39e39cff5c9801332ad80a58c48032f3',X'F16D6A07E9E9F6B38ECACE1C4CE7D5EF',X'060F2D0115292C060D2D0518292907102B2C0208292C','vm-1d6335d2','[0.00596,-0.00596]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(2,X'11400D59448A24BF2E3C9779F9D391BC',1,1,0,0,0,1798703885,22,'round-limit','[[2,1,1,12,10,3],[1,2,0,10,0,0]]',NULL,'39e39cff5c9801332ad80a58c48032f3',X'5CCACED9B5EE82C519B17B991953C727',X'05182B2B02182D07082C2C031F2D01092A2B0514292D','vm-1d6335d2','[-0.027766,0.027766]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(3,X'6A424AD98AA42BBA5EC881562AC7703D',1,1,0,1,0,1798703886,24,'round-limit','[[1,2,0,12,0,0],[2,1,1,12,14,5]]',NULL,'ca22fd470915f8e31c4bac6d543b38bc',X'68F06DA8B9F8DCCF38C5D372043E2336',X'02112B2D0520292900142B2D0216292C040B2B2C070F2A2D','vm-1d6335d2','[-0.047408,0.047408]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(4,X'193C67E4B8426DC5440E289477D4EA34',1,1,0,1,0,1798703886,23,'round-limit','[[2,1,2,12,11,3],[1,2,0,11,0,0]]',NULL,'ca22fd470915f8e31c4bac6d543b38bc',X'BBE43E3B98FFA68DCBA0348AE89736BC',X'07212B2B031B2D00162A2C0508292D0108292C051B292D','vm-1d6335d2','[0.054828,-0.054828]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(5,X'008B8A7F799CF7CA1813DE7B0AF9EC0B',1,1,0,2,0,1798703886,22,'round-limit','[[1,1,0,10,0,0],[2,1,0,12,9,2]]',NULL,'0ab47c2ef5aa11e74acc580bdd4d805a',X'6EE0772A1A8DF8B729E5D5265262E39F',X'01162D040A292C040E2B2D0620292906172D0611292D','vm-1d6335d2','[0.213202,-0.213202]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(6,X'45AE54D157A68EDBB54EB023C13919B4',1,1,0,2,0,1798703886,23,'round-limit','[[2,1,1,12,10,2],[1,2,0,11,0,0]]',NULL,'0ab47c2ef5aa11e74acc580bdd4d805a',X'F3737D3513A189CDD312A92026A362A7',X'010F2B2B04192D03272A2C0010292B010B2A2B060C292C','vm-1d6335d2','[0.001319,-0.001319]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(7,X'60959E63CF3F8ABD37B3D940A5DEA347',1,1,0,3,0,1798703886,23,'round-limit','[[1,2,0,11,0,0],[2,1,1,12,138,129]]',NULL,'90ed2905237717e0d1bcfa69c497bdbf',X'A2819932E21229FA6F5E4C97A0BFA90E',X'00102D0316292901152B2D001E2A2C031C2B2D0222292C','vm-1d6335d2','[-0.165124,0.165124]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(8,X'30DB630689D4FEFD8DF5079950292419',1,1,0,3,0,1798703886,24,'round-limit','[[2,1,1,12,129,121],[1,2,0,12,0,0]]',NULL,'90ed2905237717e0d1bcfa69c497bdbf',X'BAF1D13BD268DBC8D4F76177E8D0B525',X'04112B2B0023292A00172B2A011C2C2A030C2C2B03242B2D','vm-1d6335d2','[0.120916,-0.120916]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(9,X'5AFF9AB3EB2E842C6B744858DF6B5038',1,1,0,4,0,1798703886,23,'round-limit','[[1,2,0,11,0,0],[2,1,2,12,129,123]]',NULL,'df9be558c9a966bdc3dae595ea7d6f28',X'528492EDD0466958599EEAF3B3771B28',X'05202D0021292C07202B2D060F2A29001D292B00262B2A','vm-1d6335d2','[-0.236252,0.236252]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(10,X'3F5DF1E6C2F3BD95C53A70BEC95258E1',1,1,0,4,0,1798703886,22,'round-limit','[[2,1,1,12,145,138],[1,1,1,10,0,0]]',NULL,'df9be558c9a966bdc3dae595ea7d6f28',X'85D382F477F52942D2AE180E8B734D13',X'000B2B2B04242D04162B2B021E292C02262A2C011B2D','vm-1d6335d2','[-0.177992,0.177992]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(11,X'DC828DC2D3226D498E362EF8823DEB6A',1,1,0,5,0,1798703886,22,'round-limit','[[1,2,0,10,0,0],[2,1,1,12,128,121]]',NULL,'0b249d920ac567e277ef2f733e17bc93',X'9D1B5252B4D753B9D04F1FDCA59C992A',X'03082D0412292C021E2B2D00112B2A01152D06262C29','vm-1d6335d2','[0.166597,-0.166597]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(12,X'35913B922788FA0479A82AA78AA9F200',1,1,0,5,0,1798703886,22,'round-limit','[[2,1,1,12,113,105],[1,2,0,10,0,0]]',NULL,'0b249d920ac567e277ef2f733e17bc93',X'6F85290C8D60AF440C4EFA28A1ECCCE8',X'020F2B2C001D2D00082B2B0017292C00192B2C00252D','vm-1d6335d2','[-0.080529,0.080529]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(13,X'8B7479DE06E162BFF08E261DD655BB7F',1,1,0,6,0,1798703886,22,'round-limit','[[1,2,0,10,0,0],[2,1,1,12,113,105]]',NULL,'7a449c191d7406f1f98eb358f5fea682',X'CBACE072DB061A6D9817C127658DA238',X'04112D04212929051A2D04182C2A010D2B2B04192A2A','vm-1d6335d2','[0.018172,-0.018172]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(14,X'F2A23B1254468B21AB3A9EFCD2232B0A',1,1,0,6,0,1798703886,22,'round-limit','[[2,1,1,12,110,103],[1,2,0,10,0,0]]',NULL,'7a449c191d7406f1f98eb358f5fea682',X'8DDEA871033DAAB18A0A1EDD23EDD8A9',X'02202B2B011B292A041A2C2B02162D01192B2B001C2D','vm-1d6335d2','[-0.436617,0.436617]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(15,X'2490434B7BB797285E089998932AB015',1,1,0,7,0,1798703886,22,'round-limit','[[1,2,0,10,0,0],[2,1,1,12,110,103]]',NULL,'bde1a50a6d195e56fff2f38a344f6346',X'C294688D22AA2F3B06BBD6268A019C95',X'050D2D0108292C02252D04252C2901192B2C041A2C2C','vm-1d6335d2','[-0.2068,0.2068]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(16,X'BAA9C582916DDF72AA1865C58166BDFB',1,1,0,7,0,1798703886,21,'round-limit','[[2,1,1,12,4390,4380],[1,2,0,9,0,0]]',NULL,'bde1a50a6d195e56fff2f38a344f6346',X'D896DAF41FAAAFE6E12EC62AA142883B',X'020A2B2A001A2D04142A2A021E2D02262B2901282D','vm-1d6335d2','[0.076219,-0.076219]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(17,X'FC19DEBC899F93A9B78668A920218D23',1,2,0,0,0,1798703886,24,'round-limit','[[3,2,0,12,1065,312],[2,1,1,12,160,147]]',NULL,'bcc216ba9e790a2d2c3a39e5aa74375f',X'A6EAE4126D819D72F1AD5086182A775A',X'060C2B2B04172929031D2B2D0010292C051C292D07102A29','vm-1d6335d2','[-0.048534,0.048534]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(18,X'4C73C2F345300EFC433B490A60DE668B',1,2,0,0,0,1798703886,22,'round-limit','[[2,1,1,12,139,121],[3,2,0,10,2862,1515]]',NULL,'bcc216ba9e790a2d2c3a39e5aa74375f',X'203B6ED89ADD25B5407D495A98CE706E',X'06162B2B00182D05122C2C060A292C07212A2B06282D','vm-1d6335d2','[0.117268,-0.117268]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(19,X'6DB9372FB4F2E69503C2C006445CE5B1',1,2,0,1,0,1798703886,22,'round-limit','[[3,2,0,10,2610,1746],[2,1,2,12,164,148]]',NULL,'631b83958fa232446acd04210601161d',X'963486FFFDADB72FC9B121FF34C5799B',X'07112B2D0723292C07192D06212C2A03262D0408292B','vm-1d6335d2','[0.369381,-0.369381]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(20,X'76C3894F7808290CCFE29C5F403823D9',1,2,0,1,0,1798703886,22,'round-limit','[[2,1,1,12,135,116],[3,2,0,10,1804,1086]]',NULL,'631b83958fa232446acd04210601161d',X'0F7CC10DBCA51EF13C83783828DDAC37',X'07082B2A00182D01252B2B00232D051A2B2B0315292B','vm-1d6335d2','[-0.07256,0.07256]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(21,X'FF88E19577C77BAB2526143ECC3A6016',1,2,0,2,0,1798703886,23,'round-limit','[[3,2,0,11,513,112],[2,1,1,12,141,130]]',NULL,'054c2a50e531d7266699be5fd8018c6e',X'AB4FE84F703599D14F4E53C70DCA09F0',X'01122B2B0022292C04132D02192C2A07082C2B0118292A','vm-1d6335d2','[-0.100479,0.100479]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(22,X'03E06FB197A5D8A40B3D28803BE6B4A1',1,2,0,2,0,1798703886,22,'round-limit','[[2,1,1,12,143,129],[3,2,0,10,504,132]]',NULL,'054c2a50e531d7266699be5fd8018c6e',X'F4B43D856FCA67A143BFF24864D28308',X'07222B2B011A2D000E2C2B0725292C06192C2A04172D','vm-1d6335d2','[-0.283839,0.283839]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(23,X'71A7949A7B5FD2B659023F594C9302F8',1,2,0,3,0,1798703886,23,'round-limit','[[3,2,0,11,401,42],[2,1,1,12,127,116]]',NULL,'e7dada9b43e825b70039b8076e573676',X'B357919E1F3EDAE4B9964DC011417854',X'00202B290623292A061B2D020C2A2C04202B2A0217292C','vm-1d6335d2','[0.006285,-0.006285]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(24,X'7220D3A7B65B141EACB8806CCDEA8BDE',1,2,0,3,0,1798703886,24,'round-limit','[[2,1,1,12,160,147],[3,2,0,12,522,92]]',NULL,'e7dada9b43e825b70039b8076e573676',X'DCA54612AF4B526FB96BB404F474F020',X'000F2B2A0327292D02102B2900192B2D0125292A06272929','vm-1d6335d2','[0.106471,-0.106471]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(25,X'0D3F6F53656DDE7273D64D9C9ED097EC',1,2,0,4,0,1798703886,22,'round-limit','[[3,2,0,10,1001,256],[2,1,1,12,20,7]]',NULL,'4b98932d9442791f05745e1f6131d84b',X'CAF005C560EAEA498EFCB285E9D06803',X'06112D0025292906122B2C001A292A01272D02152929','vm-1d6335d2','[-0.087526,0.087526]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(26,X'F58A99E2ED7D8822C18EA2617C24D158',1,2,0,4,0,1798703886,23,'round-limit','[[2,2,0,12,18,5],[3,1,1,11,1394,728]]',NULL,'4b98932d9442791f05745e1f6131d84b',X'CF17844F8A752BCEAB4607A41F54E857',X'05202B2B02112D07152C2B000F292D001B2C2B060C2C2A','vm-1d6335d2','[-0.077698,0.077698]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(27,X'A7608397225A7AD05DEA3D88320AFEBA',1,2,0,5,0,1798703886,23,'round-limit','[[3,1,0,11,3041,2379],[2,1,0,12,138,124]]',NULL,'837b514640b1e26c68df3936edf27240',X'766A889F7C1D775188C6F8B38F94A45B',X'03262B2D001C292C020B292D02202C29011A2D0019292D','vm-1d6335d2','[0.13795,-0.13795]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(28,X'F122C5733435856F2DBE4D51AD370D77',1,2,0,5,0,1798703886,23,'round-limit','[[2,1,0,12,147,133],[3,1,0,11,1766,1083]]',NULL,'837b514640b1e26c68df3936edf27240',X'BF9F137A696E5577EC8CE3D26D58A5DC',X'02102B2B0510292B07082A2B00282D061A2A2B0620292C','vm-1d6335d2','[-0.098524,0.098524]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(29,X'E251E50968CE2B8B75CB3F323268CA4A',1,2,0,6,0,1798703886,22,'round-limit','[[3,2,0,10,939,448],[2,1,1,12,145,130]]',NULL,'aa038beaed57f772b688087e37a91589',X'B2F0A0C6489F5245DA07FAF22E85F5E7',X'00162D0723292A01122B2D0626292D06102D02172A2C','vm-1d6335d2','[-0.078108,0.078108]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(30,X'8CE6609CED449F1A3039C7A5C64F2DBA',1,2,0,6,0,1798703886,23,'round-limit','[[2,1,1,12,127,114],[3,2,0,11,4869,4339]]',NULL,'aa038beaed57f772b688087e37a91589',X'036B63BF88465C8EF21DD2F47530CA79',X'05192B2C001A2D02092B2B0414292D010B2C2A020F292C','vm-1d6335d2','[0.084844,-0.084844]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(31,X'9068A0BB2E2C61A9A4E3775B3908FDCE',1,2,0,7,0,1798703886,23,'round-limit','[[3,2,0,11,919,316],[2,1,1,12,163,148]]',NULL,'7279c57b8966d733f5d986fead5a13b8',X'FD33741F9B92C9CA29CD98989019BA72',X'05242B2D012529290013292D04182929021D2D03212C2A','vm-1d6335d2','[-0.34303,0.34303]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(32,X'88AEF8F4C969D85CB6AEA2B576499478',1,2,0,7,0,1798703886,22,'round-limit','[[2,1,1,12,164,147],[3,2,0,10,1002,426]]',NULL,'7279c57b8966d733f5d986fead5a13b8',X'7A1178E0DD401F2CA2712214E7C410AB',X'07102B2B01242D07142B2A0420292D031E2A2C06112D','vm-1d6335d2','[-0.079627,0.079627]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(33,X'84C2B3800921DACBA780835C4F7E192F',1,3,0,0,0,1798703888,23,'round-limit','[[4,2,0,11,629,214],[2,1,1,12,151,139]]',NULL,'52ee4e4ed65901a0f47bb25669904fb3',X'C919AF5EB120DF3975914B14B08C655F',X'051D2B2B000F292C0626292D031E2A2A03252D05152A2A','vm-1d6335d2','[-0.029337,0.029337]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(34,X'A43B99B00853C1CD17616362898DC68D',1,3,0,0,0,1798703888,22,'round-limit','[[2,1,1,12,157,141],[4,1,1,10,542,200]]',NULL,'52ee4e4ed65901a0f47bb25669904fb3',X'57D1311CA5F257387350FE8FC7B67061',X'031E2B2B041E2D07162A2C040E2D01102B2B0215292C','vm-1d6335d2','[0.081026,-0.081026]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(35,X'4536595AE71FB152CFADE4A91BBA07AD',1,3,0,1,0,1798703888,23,'round-limit','[[4,2,1,11,841,246],[2,1,2,12,20,7]]',NULL,'065b20df3f65aedd7467db92dc9121e8',X'C893122518B50BC1783289113DA85237',X'02272B2D0521292C010B2D030B2C2C06252C2A02082A29','vm-1d6335d2','[-0.098623,0.098623]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(36,X'1E0C56732E8A84238938C8673C17DAB4',1,3,0,1,0,1798703888,21,'round-limit','[[2,1,2,12,16,3],[4,2,0,9,671,240]]',NULL,'065b20df3f65aedd7467db92dc9121e8',X'6B6D6394B0F20FEBE22898C6CA387FCB',X'001D2B2C02242D00092A2B051F2D00192A2C01252D','vm-1d6335d2','[0.192762,-0.192762]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(37,X'CFF91FEE11B267F52FB760D6524A9ABA',1,3,0,2,0,1798703888,23,'round-limit','[[4,2,0,11,453,90],[2,1,1,12,17,3]]',NULL,'4f9ad3e052f2d238090cec7e0846d393',X'44088E43769C90B7E2E96C1C84EF3080',X'03122D0613292905152B2D022329290028292C040C2C29','vm-1d6335d2','[0.078234,-0.078234]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(38,X'45B36E0F935149721ACAD1000F606C5C',1,3,0,2,0,1798703888,23,'round-limit','[[2,1,1,12,18,5],[4,2,0,11,498,92]]',NULL,'4f9ad3e052f2d238090cec7e0846d393',X'4C79487FC63B065F55EE2EB5709D25DE',X'07172B2B070B292D05232B2B000C292A030E2A2B03252D','vm-1d6335d2','[-0.228775,0.228775]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(39,X'CF6C3CB05CB045AAC22B356A1172E713',1,3,0,3,0,1798703888,21,'round-limit','[[4,2,0,9,309,41],[2,1,1,12,14,3]]',NULL,'1a03eee040c82788cb9e561a2b6086ef',X'239EDFE16986FBA57E67705208D7B2D3',X'001A2D010D292C02262D0126292A04252D001F2C29','vm-1d6335d2','[-0.064659,0.064659]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(40,X'BBC83B752B1C590575680E2BA55D3832',1,3,0,3,0,1798703888,23,'round-limit','[[2,1,1,12,14,3],[4,2,0,11,390,46]]',NULL,'1a03eee040c82788cb9e561a2b6086ef',X'E579CAF729818A0CF6771EBFDB8D9A2B',X'01162B2A04262D02192B290410292D0226292D0622292B','vm-1d6335d2','[0.053553,-0.053553]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(41,X'E4B29C344DF0727593810C6BF25189EA',1,3,0,4,0,1798703888,23,'round-limit','[[4,1,1,12,845,256],[2,2,0,11,15,4]]',NULL,'d8bde9b31938772ce4565d2823f275f7',X'3BE5FFF45665A569B9601DE8A92CB555',X'01142B2C0112292A04182A2D011A2A2D0411292D020C2D','vm-1d6335d2','[0.433914,-0.433914]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(42,X'C137250C6710A3B89731F9FBB4151640',1,3,0,4,0,1798703888,24,'round-limit','[[2,1,1,12,18,4],[4,1,1,12,860,268]]',NULL,'d8bde9b31938772ce4565d2823f275f7',X'17301785663C366BBA5E36E4BF531A5C',X'041D2B2C0114292A010A2A2A060E292D011D2B2B05192A2C','vm-1d6335d2','[0.062285,-0.062285]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(43,X'D1B54FD6564D2B05660EB0C2D0437099',1,3,0,5,0,1798703888,23,'round-limit','[[4,2,0,11,407,49],[2,1,1,12,16,3]]',NULL,'f4104baee296b349e86e04287040965a',X'0771DB0257D2B1EFD3F83131C6D246A1',X'05242D0408292C02162B2A00212C2900112B2A060D292C','vm-1d6335d2','[-0.005896,0.005896]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(44,X'8C2F589F851E8BF1FE0A9C602C99BA2F',1,3,0,5,0,1798703888,23,'round-limit','[[2,1,0,12,18,5],[4,1,0,11,477,90]]',NULL,'f4104baee296b349e86e04287040965a',X'51D69461171BF9D98FF20582275C07E0',X'00082B2A0311292D04152B2B00242D01252B2A05202A2D','vm-1d6335d2','[-0.363023,0.363023]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(45,X'2F447FF4E0E6501620DB899A30362E50',1,3,0,6,0,1798703888,21,'round-limit','[[4,2,0,9,331,56],[2,1,1,12,131,120]]',NULL,'e723133267a50dbda69de2c7ddc2950e',X'A4E160EAB6D9F2C4931E554EDD2A2FA8',X'07262D0308292A04162D05252A2A010C2D02272C29','vm-1d6335d2','[0.028347,-0.028347]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(46,X'1E3E8C148D19F7FB0AEAB133E4B10985',1,3,0,6,0,1798703888,23,'round-limit','[[2,1,1,12,132,120],[4,2,0,11,443,87]]',NULL,'e723133267a50dbda69de2c7ddc2950e',X'BC1A8A5E3D1F0BC5A27C0502CC3C0FD3',X'04112B2C0621292D02282C2B060B2D0719292C0008292C','vm-1d6335d2','[0.305544,-0.305544]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(47,X'F723CF9CF43F938BD1FB403D8CB2E909',1,3,0,7,0,1798703888,23,'round-limit','[[4,2,0,11,1688,600],[2,1,1,12,20,5]]',NULL,'d3cdfdf75228284163d997dbd353be40',X'46B3B97A4A4DB590D3FB0E592D99B2AD',X'01102D001C292903242B2D001F2929011D2C2B00172A2C','vm-1d6335d2','[0.075704,-0.075704]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(48,X'9BE41433B7ECC8F084A877D2A210EBAC',1,3,0,7,0,1798703888,23,'round-limit','[[2,1,1,12,22,7],[4,1,1,11,1610,657]]',NULL,'d3cdfdf75228284163d997dbd353be40',X'4E38F3B4EDCE6B0C45C8D7597F9C8F62',X'04182B2B0027292D03202B2B0425292B06182929011B2D','vm-1d6335d2','[-0.161245,0.161245]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(49,X'56DCEAFF4D32794163FC83BCABFECACB',1,4,0,0,0,1798703889,21,'round-limit','[[5,2,0,9,575,229],[2,1,1,12,134,123]]',NULL,'d1657312e1c325b60806229b6b4b2321',X'3F104DC142E8245AEBFD80F8A4E74DDD',X'051C2D0626292A06192D04122C2902172D071F2929','vm-1d6335d2','[-0.067513,0.067513]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(50,X'CFDEBC94DD34012CE1555F25165E8C87',1,4,0,0,0,1798703889,23,'round-limit','[[2,1,1,12,132,118],[5,2,0,11,617,206]]',NULL,'d1657312e1c325b60806229b6b4b2321',X'846025AE3FF6580DC2B6B7058D8E2426',X'01242B2B020E2D01082B2B0109292904202B2C01272C2B','vm-1d6335d2','[0.012597,-0.012597]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(51,X'BD343C60799E87EB65D9493E8AB37C47',1,4,0,1,0,1798703889,22,'round-limit','[[5,2,0,10,839,250],[2,1,1,12,136,123]]',NULL,'7e7c2376a40ff7fafc7adf302fe2ec43',X'77FC0D88A36C11A448E661BFAC958C3F',X'02232D0121292C06082D03202A2900172B29011F292A','vm-1d6335d2','[-0.007884,0.007884]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(52,X'91D1B1BC93F015960C1BA771F1E6981A',1,4,0,1,0,1798703889,23,'round-limit','[[2,1,1,12,130,115],[5,1,1,11,909,240]]',NULL,'7e7c2376a40ff7fafc7adf302fe2ec43',X'6E54D5DE12467C30D0D4AC18BC25C556',X'04112B2A050D292D070F2A2A01242D020F2C2C05152C2D','vm-1d6335d2','[0.040404,-0.040404]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(53,X'3EF23D8F4AED1B541F02B1A2EBE530B3',1,4,0,2,0,1798703889,23,'round-limit','[[5,1,1,11,617,102],[2,1,1,12,16,3]]',NULL,'bf49ea74e36b8c374c5296422146eb05',X'BA6784B600E035D22B7A5D3F71539B4D',X'05272D00162929050E2B2D02132A2A06262C2A07102A2C','vm-1d6335d2','[0.014679,-0.014679]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(54,X'9255D34B56E18C61031CBC7BD4D184C6',1,4,0,2,0,1798703889,23,'round-limit','[[2,1,2,12,15,3],[5,2,0,11,464,115]]',NULL,'bf49ea74e36b8c374c5296422146eb05',X'F08EB96CD41EF92A612C2B27CF82B70C',X'010F2B2C041C292D00232A2B00272D03172A2C010E2B2D','vm-1d6335d2','[0.011229,-0.011229]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(55,X'8B215F49F3C0C8AB6D8A415631D93E0E',1,4,0,3,0,1798703889,23,'round-limit','[[5,2,0,11,533,94],[2,1,1,12,15,4]]',NULL,'860e357614e100279bd9f66a8a2db611',X'0792F8614396A60656DA8BDB906C9216',X'04212B2D01142929051B2A2D00132C2C05102D061A2A29','vm-1d6335d2','[0.111777,-0.111777]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(56,X'09F5F0DDD074C7C07FF5FE9B1EC9EA1B',1,4,0,3,0,1798703889,22,'round-limit','[[2,1,1,12,15,3],[5,2,0,10,407,77]]',NULL,'860e357614e100279bd9f66a8a2db611',X'FFA3B9DAA9E07616C9DDB6C1AEB1E266',X'040B2B2C060A292B02122C2B05172D001B292C000A2D','vm-1d6335d2','[0.090497,-0.090497]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(57,X'8AF159898A6F99353E4A1F966DAA3C7D',1,4,0,4,0,1798703889,22,'round-limit','[[5,2,0,10,737,254],[2,1,1,12,141,128]]',NULL,'921104642423cc689ec0e8644b7e394b',X'D63E4245C926D1A03678CFCB7992481A',X'000E2B2D021A292907142D00192C2C06242D05282A29','vm-1d6335d2','[0.136516,-0.136516]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(58,X'C534793D97A7554E97810769923CA9A5',1,4,0,4,0,1798703889,22,'round-limit','[[2,1,1,12,189,177],[5,2,0,10,717,243]]',NULL,'921104642423cc689ec0e8644b7e394b',X'3D5C542BFA54B6E35C60B65CA2FD2FAF',X'03092B2B001F2D00102B2C0428292D031A2A2B07152D','vm-1d6335d2','[-0.292327,0.292327]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(59,X'88B2ECC2B9CBDAE10819FAEB68917B70',1,4,0,5,0,1798703889,23,'round-limit','[[5,1,1,11,449,89],[2,1,1,12,125,114]]',NULL,'c54a9e4a5bc1231da45cddde1c0c4946',X'C1805FFF65510FD0B22B930868D840D0',X'06152B2A0226292C061F2B290025292D010A2D01192C2A','vm-1d6335d2','[0.023863,-0.023863]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(60,X'1DC1FC4E9E00B1CC988777344AEACEE7',1,4,0,5,0,1798703889,22,'round-limit','[[2,1,1,12,125,114],[5,2,0,10,406,91]]',NULL,'c54a9e4a5bc1231da45cddde1c0c4946',X'85F2086052DB3A6E1809B760A771CAF7',X'03262B2A020A2D060C2B29011A292D0027292C01082D','vm-1d6335d2','[0.083503,-0.083503]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(61,X'8EA45CDA59F748475CA4E8E6EB3D67B0',1,4,0,6,0,1798703889,23,'round-limit','[[5,2,0,11,372,41],[2,1,1,12,124,113]]',NULL,'94acef7758ea39efa7371e8ddf930a70',X'B28D17FEEF964B0D9E3DAB5FCC662D73',X'02132B2D020B292905212D00192C2C010E2C2A07102A29','vm-1d6335d2','[0.047149,-0.047149]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(62,X'313B7ED80721C4DFAEABBE339DDA9FBE',1,4,0,6,0,1798703889,23,'round-limit','[[2,1,1,12,126,115],[5,2,0,11,387,47]]',NULL,'94acef7758ea39efa7371e8ddf930a70',X'76F4D31F94CDAB4F5A1AE2FBCCDDB8FD',X'01252B2C040F292B03192C2B071C292D01192B2C031A2D','vm-1d6335d2','[-0.323944,0.323944]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(63,X'4BECCA24C5326B51E75616D6DD362BBE',1,4,0,7,0,1798703889,22,'round-limit','[[5,2,0,10,724,246],[2,1,1,12,20,7]]',NULL,'9fbdd6a2b070064eb398006d529d7729',X'34A6387294EB78D325D4E4352F0AA086',X'070A2D040D292A060A2D0227292D06112B2C011E2A2C','vm-1d6335d2','[0.117312,-0.117312]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(64,X'40E92DB1B9DF7724B7C7FC243402E220',1,4,0,7,0,1798703889,24,'round-limit','[[2,1,1,12,17,5],[5,2,0,12,631,211]]',NULL,'9fbdd6a2b070064eb398006d529d7729',X'0063131CF1D63FCB68A6D650ED5D88A1',X'04262B2C0022292A060C2C2C060F2C2C01092C2A04172C29','vm-1d6335d2','[-0.403602,0.403602]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(65,X'F46BD3605B4FAF99F418C1C266D92840',1,5,0,0,0,1798703892,23,'round-limit','[[6,2,0,11,773,226],[2,1,1,12,21,7]]',NULL,'b1f7dc460b14126746be428071f71fde',X'1AFD5C58FCF93EDB8D26036C38A40F08',X'00182B2D0622292C02112D030E2A2A011D2B2D010E2C2C','vm-1d6335d2','[-0.105199,0.105199]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(66,X'58643E7821BA709B6CBD969F4BD02993',1,5,0,0,0,1798703892,24,'round-limit','[[2,1,1,12,22,6],[6,2,0,12,2273,885]]',NULL,'b1f7dc460b14126746be428071f71fde',X'DEFC3AF2BD889CD2D85C99BD0D4957AD',X'071D2B2B000B292D041C2B2B001C292901272A2B04172B2D','vm-1d6335d2','[-0.257661,0.257661]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(67,X'28E8539F36F0EF7D25C359A3EB5E371D',1,6,0,0,0,1798703892,23,'round-limit','[[7,2,0,11,926,231],[2,1,1,12,130,119]]',NULL,'43deb695f07d0edb68c545b7871eba19',X'DA3B5A106D289051C4C46F43EA441D14',X'02212B2A0115292C03222D03232B2C02102A29051B2A29','vm-1d6335d2','[0.028769,-0.028769]',1,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(68,X'2C88D5513168C2A5CABB666D03556558',1,6,0,0,0,1798703892,23,'round-limit','[[2,1,1,12,375,359],[7,2,0,11,787,276]]',NULL,'43deb695f07d0edb68c545b7871eba19',X'35D9B225F653B8742D47AF84C4AC33A9',X'03242B2A07102D00172B2B041D292D03192B2905192C2D','vm-1d6335d2','[-0.090692,0.090692]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(69,X'58878E67EA8091A19F6206D223416A99',1,5,0,1,0,1798703892,24,'round-limit','[[6,1,1,12,877,257],[2,1,1,12,20,6]]',NULL,'9614c10f93edb2c7e307e15318c9da8b',X'8D951C370ABDC5EF4D03CD84C1B3D5CA',X'06082B2D0516292C04102C2A071629290413292B0011292C','vm-1d6335d2','[0.015891,-0.015891]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(70,X'66A8BA15658016F9B8E31BD660FBFFD6',1,5,0,1,0,1798703892,22,'round-limit','[[2,1,1,12,21,7],[6,2,0,10,3425,2659]]',NULL,'9614c10f93edb2c7e307e15318c9da8b',X'58DD55882BA7062BB0F0107854EA2DB5',X'05082B2C051A292C02212A2A021D2D010C2B2B001D2D','vm-1d6335d2','[-0.241272,0.241272]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(71,X'56919110C978F41295D504BE6419A122',1,5,0,2,0,1798703892,24,'round-limit','[[6,2,0,12,454,70],[2,1,1,12,19,4]]',NULL,'f7824c0a7045de7c6d8ef3aa05715a9d',X'050883508B364FB8235E7E24CD6AB032',X'030F2B2D0316292A0127292B0213292A06122A2A01162C29','vm-1d6335d2','[0.087383,-0.087383]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(72,X'7D2DE044780B24717EACD797C72F2C22',1,5,0,2,0,1798703892,22,'round-limit','[[2,1,1,12,17,4],[6,2,0,10,458,117]]',NULL,'f7824c0a7045de7c6d8ef3aa05715a9d',X'DBAFF19D76C5463658F0C346A251757E',X'031B2B2A051A292B02112B2900082D00262A2905272D','vm-1d6335d2','[0.093475,-0.093475]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(73,X'40634F8421FD29AB73A7AF493E0D5B31',1,5,0,3,0,1798703892,22,'round-limit','[[6,2,0,10,339,39],[2,1,1,12,130,120]]',NULL,'e0a22de43d7d458bc5f02fb89ddf00fe',X'35A15A0FA97567CC169EAD1922C122E1',X'01172D051F2929041F2D0018292C040D2B2C00082A29','vm-1d6335d2','[-0.002188,0.002188]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(74,X'7E46B137C4DE40EBEDA09016284A0D46',1,5,0,3,0,1798703892,23,'round-limit','[[2,1,1,12,135,124],[6,2,0,11,415,52]]',NULL,'e0a22de43d7d458bc5f02fb89ddf00fe',X'D03C9287F66C3C3938C76C6DBBE25D54',X'03152B2B00142D00132C2C030A292D00112A2B0620292D','vm-1d6335d2','[0.137403,-0.137403]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(75,X'7C1B04FA54401DE9BCA9F6AE17491089',1,5,0,4,0,1798703892,22,'round-limit','[[6,1,0,10,822,289],[2,1,0,12,140,123]]',NULL,'594257ab3738f608d1dc57690eb8d506',X'D1776A8C0F2D4B90C872A69ABAD58EE3',X'050A2D0321292A041C2B2A0222292A06112D041C292A','vm-1d6335d2','[0.170615,-0.170615]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(76,X'EA869A735CF637534911713E49D06CDB',1,5,0,4,0,1798703892,23,'round-limit','[[2,1,1,12,152,137],[6,2,0,11,1112,335]]',NULL,'594257ab3738f608d1dc57690eb8d506',X'68499262AA15EFAF228E5ACF1754EBA3',X'07092B2C03142D00082A2A0217292A040B2A2B041A2929','vm-1d6335d2','[-0.365336,0.365336]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(77,X'682D5E12A25BD5C7C180936C2B38A89C',1,5,0,5,0,1798703892,22,'round-limit','[[6,2,0,10,414,95],[2,1,1,12,15,3]]',NULL,'8b3b84b315ef2b75d315e7a306a93703',X'22653CC888A6661BFE466B0FA979D241',X'03112D0709292C01152B2D00222C2C03222D0324292B','vm-1d6335d2','[0.273437,-0.273437]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(78,X'F6EC338A1FD7CBC3048CF7A5F7B7A98E',1,5,0,5,0,1798703892,24,'round-limit','[[2,1,1,12,15,3],[6,2,0,12,473,91]]',NULL,'8b3b84b315ef2b75d315e7a306a93703',X'2BA6A94D65EE03F6FFEAED38EE6D3D9C',X'05082B2A0216292C01232C2C03282C2A061F2A2A04182B2C','vm-1d6335d2','[-0.107069,0.107069]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(79,X'1D29867765D2504FFDA0C04CB974A045',1,5,0,6,0,1798703892,21,'round-limit','[[6,2,0,9,328,54],[2,1,1,12,14,3]]',NULL,'d10b7e4d135e6625115b275fc411b6d6',X'4310D0736E0AF71CBB80CE43634C5D30',X'02272D071C292A040E2D0721292A061D2D021D2A2A','vm-1d6335d2','[-0.180407,0.180407]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(80,X'09CE5736D51722AF0877F77996FB6E54',1,5,0,6,0,1798703892,23,'round-limit','[[2,1,1,12,14,3],[6,2,0,11,413,49]]',NULL,'d10b7e4d135e6625115b275fc411b6d6',X'543919B5886C2A5259A8AF15CD5E1AFC',X'06142B2C001B292D05092C2C04272A2D04092A2B02172D','vm-1d6335d2','[-0.021888,0.021888]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(81,X'82E136893658070381C2216390C4CA70',1,5,0,7,0,1798703892,23,'round-limit','[[6,2,0,11,852,273],[2,1,1,12,18,6]]',NULL,'4705f61f6262ee5b145544d021492e4b',X'842A256959A3E67D76233918F8D5BDA2',X'001E2D0710292A06232B2D03272929061B292B041C2A2C','vm-1d6335d2','[0.166842,-0.166842]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(82,X'CD1EAE99E8DD3CFCC543ED88811621CA',1,5,0,7,0,1798703892,24,'round-limit','[[2,1,1,12,19,6],[6,2,0,12,764,219]]',NULL,'4705f61f6262ee5b145544d021492e4b',X'552C3FCA22E0C0D217072553821ECE56',X'00082B2C0728292A06082A2A030F2C2D01212B2B041D292B','vm-1d6335d2','[0.118792,-0.118792]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(83,X'7FE3A437FC417517E7F1D4E4CF37C7B1',1,6,0,1,0,1798703892,22,'round-limit','[[7,1,0,10,789,283],[2,1,0,12,131,118]]',NULL,'23f5731602f6f29d05f5b46dd26d4db4',X'4E3ACD662A538A9873208E2FAF85BE38',X'020C2B2A03202929060D2D0018292D03182D05252929','vm-1d6335d2','[0.322313,-0.322313]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(84,X'30B9E549C1CB481978CE69755EF2AFD6',1,6,0,1,0,1798703892,22,'round-limit','[[2,1,1,12,128,115],[7,2,0,10,704,239]]',NULL,'23f5731602f6f29d05f5b46dd26d4db4',X'E7C567D4AF5CBF1BA3175809CEB97936',X'06092B2C040D2D05092A2B041E2D03142A2A0608292A','vm-1d6335d2','[0.052063,-0.052063]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(85,X'5772592D472C57CB200FC4BA7150C4CF',1,6,0,2,0,1798703892,22,'round-limit','[[7,2,0,10,584,164],[2,1,1,12,127,115]]',NULL,'208cec0bb108ab82c40f729f672a4f43',X'B0B5289501FA4770F3CE7C2D096BB094',X'07112D0510292A041F2D02092A2A011E2B2C0320292B','vm-1d6335d2','[-0.312422,0.312422]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(86,X'34797E57AD7D178D0CDDD27B15B3F412',1,6,0,2,0,1798703892,22,'round-limit','[[2,1,2,12,132,116],[7,2,0,10,448,104]]',NULL,'208cec0bb108ab82c40f729f672a4f43',X'D2B954FF34F529C280F78A1CCDF949AE',X'04242B2B04242D05192A2C0310292D011E2C2A00122D','vm-1d6335d2','[0.080684,-0.080684]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(87,X'169A3016D4DFCF37CD26E3AE74B213AE',1,6,0,3,0,1798703892,22,'round-limit','[[7,2,0,10,386,68],[2,1,1,12,140,129]]',NULL,'725eeb145b38c61541b46879f53633b3',X'51F7F28584ACD08B47ABC01CA319E5BF',X'011D2B2C0111292A051F2D0127292A001D2D021A2C29','vm-1d6335d2','[-0.037385,0.037385]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(88,X'C4F3F6974AAC17CAFF38F4AF60837DCD',1,6,0,3,0,1798703892,22,'round-limit','[[2,1,1,11,125,114],[7,2,0,11,1026,655]]',NULL,'725eeb145b38c61541b46879f53633b3',X'0C8F3F8517384DAF49BCA6089E45F9DB',X'05222B2C020C292D01182D07222D02212C2A070E2C2D','vm-1d6335d2','[-0.201014,0.201014]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(89,X'4FACE04019C552365A364B58749A9051',1,6,0,4,0,1798703892,21,'round-limit','[[7,1,0,9,699,262],[2,1,0,12,19,6]]',NULL,'15c8347612a612b70509669b4c41ee77',X'62CE7F0EFB0E6C0FDA4A6943A5DDB08C',X'06272D041A292C06112D0021292C011C2D02182929','vm-1d6335d2','[0.138819,-0.138819]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(90,X'CAF44BBAC04CEF078F79835496FD0D36',1,6,0,4,0,1798703892,23,'round-limit','[[2,1,1,12,24,8],[7,2,0,11,829,254]]',NULL,'15c8347612a612b70509669b4c41ee77',X'469398D66CACFEA831643E58D538D9B5',X'040E2B2B011D292D01252A2A0122292D021E2A2C060D2D','vm-1d6335d2','[0.049924,-0.049924]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(91,X'7FA41FB2FCE2FFF4D8CAB8DEDDEFD25A',1,6,0,5,0,1798703892,24,'round-limit','[[7,2,0,12,632,99],[2,1,1,12,134,121]]',NULL,'54c1bed7e7dd2e41bb6211dabca3533d',X'86698262F66C6B18D2837A932DA54A02',X'00212B290017292A07232B2C021F2C29000B2A2D071E292C','vm-1d6335d2','[-0.203714,0.203714]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(92,X'07D3A76A092FD212119870E4E0375E8F',1,6,0,5,0,1798703892,23,'round-limit','[[2,1,1,12,176,164],[7,2,0,11,992,540]]',NULL,'54c1bed7e7dd2e41bb6211dabca3533d',X'064397DD972B8F6B519AAABE09170AD3',X'040F2B2C051F2D03082C2A0424292902092B2B07232B29','vm-1d6335d2','[-0.026628,0.026628]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(93,X'0DF8056C2FEEC7A4650873FC0C33B03F',1,6,0,6,0,1798703892,24,'round-limit','[[7,2,0,12,489,76],[2,1,1,12,16,4]]',NULL,'9a04650a1646c63398f8ed87648c1daa',X'C9813335022D5C63E7BC96B0CACA494C',X'07202B29000A292A05272B29031C2C29001B2B2901252B2B','vm-1d6335d2','[-0.101992,0.101992]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(94,X'CB28CF82AFD4FD065C53CDC1B19A0537',1,6,0,6,0,1798703892,23,'round-limit','[[2,1,1,12,15,4],[7,2,0,11,1214,850]]',NULL,'9a04650a1646c63398f8ed87648c1daa',X'074F63E4AB319B07F126CF58DBEFDB38',X'00202B2C010F2D02222A2B0509292D0223292C00232A2C','vm-1d6335d2','[0.251458,-0.251458]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(95,X'66C710B035162A9ACECBE29506910D60',1,6,0,7,0,1798703892,22,'round-limit','[[7,2,0,10,753,258],[2,1,1,12,135,123]]',NULL,'3f5bea0c71790178610dbc96933464c5',X'D33CCFAA4C0D5FCDA36EBF5F758097E1',X'05212B29050A292A06232D0219292A00122D05212C2C','vm-1d6335d2','[-0.140169,0.140169]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(96,X'5161FCA7CC6DF73C8479D338C750D385',1,6,0,7,0,1798703892,22,'round-limit','[[2,1,1,12,126,111],[7,2,0,10,721,254]]',NULL,'3f5bea0c71790178610dbc96933464c5',X'B4D56ACFCC7F6808512A13D10FC0C242',X'071B2B2B00252D000C2C2A06122D06112B2B0624292C','vm-1d6335d2','[0.013962,-0.013962]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(97,X'1CACF0CD66EDF01C6383EC6794760B10',1,7,0,0,0,1798703893,22,'round-limit','[[8,1,0,11,723,202],[6,1,0,11,677,240]]',NULL,'51ebe82ed98207ad76dc33d7ae03530b',X'7F5D8969DCFBE981B0C1B0FF9ADEBB4E',X'03172B2904232D04082B2B0523292907212D02212C2D','vm-1d6335d2','[-0.18557,0.18557]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(98,X'37AE104C5C49EC41643D9E7B671180F3',1,7,0,0,0,1798703893,22,'round-limit','[[6,1,0,11,708,218],[8,1,0,11,684,252]]',NULL,'51ebe82ed98207ad76dc33d7ae03530b',X'60ADEF3F070FAFA2475FCCC31A6C40C0',X'03172B2904232D04082B2B0523292907212D02212C2D','vm-1d6335d2','[-0.18557,0.18557]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(99,X'47EB2DDFCAF9E2C5CE5BEE072A428F9E',1,7,0,1,0,1798703893,20,'round-limit','[[8,1,0,10,819,258],[6,1,0,10,846,275]]',NULL,'2869148dc08217a8b8b1759c519eb24f',X'2513EB601325313A719A7CFD5F3AA985',X'070D2D0721292D01192B2B030E2D02102D07282D','vm-1d6335d2','[-0.097518,0.097518]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(100,X'DD19150DD7D5FCDFE064ECAB26A046FC',1,7,0,1,0,1798703893,20,'round-limit','[[6,1,0,10,799,265],[8,1,0,10,736,226]]',NULL,'2869148dc08217a8b8b1759c519eb24f',X'B39AB723677A17A065026FFABEAB55F5',X'070D2D0721292D01192B2B030E2D02102D07282D','vm-1d6335d2','[-0.097518,0.097518]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(101,X'BD2DE79C8FD3A18140248CD3D7132775',1,7,0,2,0,1798703893,21,'round-limit','[[8,2,0,10,421,111],[6,1,1,11,470,103]]',NULL,'488194f5561aa7b93a379aece8ef4e58',X'42EE69FA27130A92BF4BB5E547CAB75F',X'010A2D031B2D00142B2D0517292A00232D000F2C2D','vm-1d6335d2','[-0.063112,0.063112]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(102,X'42DB4DB1BA262838717C4CE3E49F2A22',1,7,0,2,0,1798703893,21,'round-limit','[[6,2,0,10,445,130],[8,1,1,11,473,86]]',NULL,'488194f5561aa7b93a379aece8ef4e58',X'AFFC195F7A2190DF4FB10F90C076AA73',X'010A2D031B2D00142B2D0517292A00232D000F2C2D','vm-1d6335d2','[-0.063112,0.063112]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(103,X'8CE5AC9BB9A5452A273EDC2AC423DFB1',1,7,0,3,0,1798703893,21,'round-limit','[[8,1,0,10,630,251],[6,1,0,11,415,54]]',NULL,'87fbdd2f3b525a6592ecd4c7f2830236',X'184D5EB7C22D6FD3507EB4BE88E9C9AF',X'01092B2D0509292D030D2D030D2B2D00222D020C2D','vm-1d6335d2','[0.114494,-0.114494]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(104,X'8EEE27AD5613D468F9E86178D2116594',1,7,0,3,0,1798703893,21,'round-limit','[[6,1,0,10,345,41],[8,1,0,11,500,121]]',NULL,'87fbdd2f3b525a6592ecd4c7f2830236',X'B51586599EADEA17857E7A508216D9BB',X'01092B2D0509292D030D2D030D2B2D00222D020C2D','vm-1d6335d2','[0.114494,-0.114494]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(105,X'5DDC18451FD563624F777826A1E9DC22',1,7,0,4,0,1798703893,21,'round-limit','[[8,1,0,10,909,356],[6,1,0,11,872,234]]',NULL,'3ae758f906b79ade9e095543a8ceec66',X'A0887367A7AA68AE48DF2D2E24614E0A',X'020C2B2D0509292D070E2D071A2B2906192D04242D','vm-1d6335d2','[0.370082,-0.370082]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(106,X'CFEBB8FCE4AF079B00A415BCE904FC13',1,7,0,4,0,1798703893,21,'round-limit','[[6,1,0,10,739,247],[8,1,0,11,936,330]]',NULL,'3ae758f906b79ade9e095543a8ceec66',X'5D475533DF3AEF266F33C8D3E3BC53D9',X'020C2B2D0509292D070E2D071A2B2906192D04242D','vm-1d6335d2','[0.370082,-0.370082]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(107,X'87CE7274BDA98BB659847B62A3C241B6',1,7,0,5,0,1798703893,21,'round-limit','[[8,1,0,12,617,136],[6,1,0,9,386,98]]',NULL,'89e5f76be4ccc3f2e7e249a60b4a536c',X'7F35411C48F99CF97BABB517726AA044',X'030B2B2C050E2D02262A2B001D2D0016292D03262D','vm-1d6335d2','[0.007963,-0.007963]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(108,X'88D839004AC64CC994BCD8E23038781B',1,7,0,5,0,1798703893,21,'round-limit','[[6,1,0,12,557,130],[8,1,0,9,380,101]]',NULL,'89e5f76be4ccc3f2e7e249a60b4a536c',X'2902DFD0A2F3760DD4A1B7E5DBA34837',X'030B2B2C050E2D02262A2B001D2D0016292D03262D','vm-1d6335d2','[0.007963,-0.007963]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(109,X'882F98D1BC1DEBDFE95B428C0EDFC44E',1,7,0,6,0,1798703893,22,'round-limit','[[8,1,0,10,474,101],[6,1,0,12,443,55]]',NULL,'6146ff5b79a9103fc214399443986eaf',X'0090DE79430F70BE45961B80EF7E58E8',X'001B2D011C292D05222D030F2C2D04282B29061E2C2D','vm-1d6335d2','[-0.327783,0.327783]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(110,X'A5517C1010C77CBD060AE60781B01FFA',1,7,0,6,0,1798703893,22,'round-limit','[[6,1,0,10,404,95],[8,1,0,12,514,133]]',NULL,'6146ff5b79a9103fc214399443986eaf',X'2BDA04900ED9C1C028E31868277263A5',X'001B2D011C292D05222D030F2C2D04282B29061E2C2D','vm-1d6335d2','[-0.327783,0.327783]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(111,X'20396D77E7AC10717D9FB17EF3C6DDD9',1,7,0,7,0,1798703893,22,'round-limit','[[8,1,1,11,786,241],[6,2,0,11,764,237]]',NULL,'422863e0b6973d1649dfb844529fdddc',X'A69E489549CE844367EA0BF3C5E0489B',X'000D2D060E292D00092B2B0410292B00162C2D04252D','vm-1d6335d2','[0.046294,-0.046294]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(112,X'F7A998B56FB98AAD9D53D4342647139A',1,7,0,7,0,1798703893,22,'round-limit','[[6,1,1,11,803,244],[8,2,0,11,897,379]]',NULL,'422863e0b6973d1649dfb844529fdddc',X'23321C100D6565E14749199B8CB50CB5',X'000D2D060E292D00092B2B0410292B00162C2D04252D','vm-1d6335d2','[0.046294,-0.046294]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(113,X'FC27B39974C28E2C76D771ECACE301C3',1,8,0,0,0,1798703894,20,'round-limit','[[9,1,0,9,605,246],[7,1,0,11,621,238]]',NULL,'d72ed3dcce6a376f2b804263da880419',X'25D24F3C65265189726A670C156426F6',X'07242D03252D00102D0226292D04112D001E2A2C','vm-1d6335d2','[-0.246352,0.246352]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(114,X'05A62C234FF8FA06E53AD615D99F9377',1,8,0,0,0,1798703894,20,'round-limit','[[7,1,0,9,565,199],[9,1,0,11,761,214]]',NULL,'d72ed3dcce6a376f2b804263da880419',X'62D0E1213C5F292BD447F02B04D69274',X'07242D03252D00102D0226292D04112D001E2A2C','vm-1d6335d2','[-0.246352,0.246352]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(115,X'E76C5DE9F2C67E50924C152591982A47',1,8,0,1,0,1798703894,19,'round-limit','[[9,1,0,9,807,205],[7,1,0,10,2630,1902]]',NULL,'968f27231edef5a03668c2618452bf84',X'086FCD9C066BF3A5903CA2B23E12EBAC',X'05262D02262D03242D070D2D04192D051A292C','vm-1d6335d2','[0.07332,-0.07332]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(116,X'F6237BBF6D5626CEAB67AFAA826A486D',1,8,0,1,0,1798703894,19,'round-limit','[[7,1,0,9,696,227],[9,1,0,10,830,335]]',NULL,'968f27231edef5a03668c2618452bf84',X'4BB8897BF55FB47E608A96FD7F7FD27B',X'05262D02262D03242D070D2D04192D051A292C','vm-1d6335d2','[0.07332,-0.07332]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(117,X'F54DFD6C328FC6FEEDAF1091ABC2682C',1,8,0,2,0,1798703894,21,'round-limit','[[9,1,0,9,430,103],[7,1,0,12,539,105]]',NULL,'321010b6dee68cd4b407bef203b86530',X'D44AF7070AA5CC9E83CBEF6875240FBE',X'010C2D031C292D02112D0118292D05152D05212A29','vm-1d6335d2','[-0.068793,0.068793]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(118,X'02761217957B0DE12FC11DE91AB8419D',1,8,0,2,0,1798703894,21,'round-limit','[[7,1,0,9,476,118],[9,1,0,12,490,105]]',NULL,'321010b6dee68cd4b407bef203b86530',X'9807895681BE3406AD1DA1DBEEA9F1DE',X'010C2D031C292D02112D0118292D05152D05212A29','vm-1d6335d2','[-0.068793,0.068793]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(119,X'229CB7E2A48658824AD826ABF7497CF9',1,8,0,3,0,1798703894,20,'round-limit','[[9,1,0,10,423,98],[7,1,0,10,398,62]]',NULL,'3172a1833318f7fcc721270b8f1b6573',X'70F455D6FC1D5E7EA9C4174DB2BE3AA1',X'05212D05142D04092D04192D03212B290622292B','vm-1d6335d2','[-0.029996,0.029996]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(120,X'710D76347286CA03E4AC71821A832E83',1,8,0,3,0,1798703894,20,'round-limit','[[7,1,0,10,359,51],[9,1,0,10,393,84]]',NULL,'3172a1833318f7fcc721270b8f1b6573',X'3BB61966FC005E74D3608B69AE7E084F',X'05212D05142D04092D04192D03212B290622292B','vm-1d6335d2','[-0.029996,0.029996]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(121,X'EF097F383845218EA5D0CDE20F85E94B',1,8,0,4,0,1798703894,21,'round-limit','[[9,1,0,11,901,345],[7,1,0,10,771,245]]',NULL,'ce1312fde00f28ee8d0f8e4e07fefb16',X'D1F21144B28D4081BAA74938AD941FA9',X'03082D0728292D05162B2D06192D061C2B2D070F2D','vm-1d6335d2','[0.297345,-0.297345]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(122,X'676DFA3135F80849A5DE00F867B1A1B2',1,8,0,4,0,1798703894,21,'round-limit','[[7,1,0,11,779,221],[9,1,0,10,729,238]]',NULL,'ce1312fde00f28ee8d0f8e4e07fefb16',X'91A629E5C4860F4819222E64CE4A0DD4',X'03082D0728292D05162B2D06192D061C2B2D070F2D','vm-1d6335d2','[0.297345,-0.297345]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(123,X'54D87BC52E39D1B7AF3A56F1154C5C39',1,8,0,5,0,1798703894,22,'round-limit','[[9,1,1,12,536,127],[7,2,0,10,434,116]]',NULL,'22529b7126cf5d59483135ce054b436c',X'A2E6CE47962FDC670B9D4B1EB1CB6209',X'05162B2A0220292D02242C2D051E2D011F292B071E2D','vm-1d6335d2','[0.145767,-0.145767]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(124,X'8462B204CF68C724BF1BF9009082119D',1,8,0,5,0,1798703894,22,'round-limit','[[7,1,1,12,504,124],[9,2,0,10,437,100]]',NULL,'22529b7126cf5d59483135ce054b436c',X'11D0050270E0962F94AD2D9151ECC431',X'05162B2A0220292D02242C2D051E2D011F292B071E2D','vm-1d6335d2','[0.145767,-0.145767]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(125,X'9A68C49B8FA435A8301655A23064A4B0',1,8,0,6,0,1798703894,22,'round-limit','[[9,1,0,12,428,48],[7,1,0,10,347,52]]',NULL,'d71647571c6c3832c031370d851ada97',X'23E1A97F2E168F52BD932264B1CFC9F3',X'000E2B2D01252D00102A2C0412292D061B2A2D040E2D','vm-1d6335d2','[0.049224,-0.049224]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(126,X'B904E87AD9F97DE441E6D6315D4B3C7C',1,8,0,6,0,1798703894,22,'round-limit','[[7,1,0,12,402,41],[9,1,0,10,490,98]]',NULL,'d71647571c6c3832c031370d851ada97',X'6983931B4FE96DE68749FBAC11A7FD68',X'000E2B2D01252D00102A2C0412292D061B2A2D040E2D','vm-1d6335d2','[0.049224,-0.049224]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(127,X'8725AE184EED73D4583A20BC1CD2C4B9',1,8,0,7,0,1798703894,21,'round-limit','[[9,1,0,11,697,225],[7,1,0,10,737,366]]',NULL,'56dd1588b0277db0908be7e783a21ddc',X'F5C4B80B12A54686F83B9F5420985C50',X'020E2B2904252D060B2B2D000E2D011C2D010F292A','vm-1d6335d2','[-0.080649,0.080649]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(128,X'2447D6634D0594843170A9E1CAFF90D4',1,8,0,7,0,1798703894,21,'round-limit','[[7,1,0,11,634,209],[9,1,0,10,558,212]]',NULL,'56dd1588b0277db0908be7e783a21ddc',X'73A20D12F944548ED05D05EB49BE055F',X'020E2B2904252D060B2B2D000E2D011C2D010F292A','vm-1d6335d2','[-0.080649,0.080649]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(129,X'C717A9B6B19A21D52501F098E50E8F4F',1,9,0,0,0,1798703896,22,'round-limit','[[1,2,0,10,0,0],[2,1,1,12,13,5]]',NULL,'582409fd0578d913521a5e17128dcd57',X'9C4CC48B940D1CE0B2D9F708125F6709',X'03272B2B070A292C05182D021A2C2C04162D070B2A29','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(130,X'CE2D5721385A34D1F43B6FEA720C6A35',1,9,0,0,0,1798703896,23,'round-limit','[[2,1,1,12,8,1],[1,1,1,11,0,0]]',NULL,'582409fd0578d913521a5e17128dcd57',X'292687867FE0ABEF474E4CA9BB33E580',X'04282B2C03132D040A2B2C071D292A00102B2C050B2A2C','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(131,X'35B813399F9C9C93FF48ED2BA0BBB649',1,10,0,0,0,1798703896,24,'round-limit','[[4,2,0,12,1054,257],[2,1,1,12,186,168]]',NULL,'958bb7339ab2cc80c17f3dfed806c540',X'3A7B80B1A0057B122C7C1B99758F182B',X'01082B2D021D292907182B2D021F2A2C041C2C2D021A2C2C','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(132,X'F4AFBF84DB99EBE32D9FABA6FA54EFA8',1,10,0,0,0,1798703896,22,'round-limit','[[2,1,1,12,131,117],[4,2,0,10,814,245]]',NULL,'958bb7339ab2cc80c17f3dfed806c540',X'BAE06D1F37C3E9B62ADD3D03C7F61814',X'05092B2C0322292D010A2C2D00272D04232C2A001B2D','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(133,X'C23463D45B3B7DC134120E4EE0E62B1D',1,11,0,0,0,1798703896,23,'round-limit','[[3,2,0,11,1945,750],[2,1,1,12,19,5]]',NULL,'abe51f18f1d30c7e7487ff937ac593a7',X'060D38F05E0A673787D6F1B307D92B79',X'01082D0017292C04212B290510292C040D2B2D001B2C2A','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(134,X'49B0C7657C08964024D8F95E4070C426',1,11,0,0,0,1798703896,23,'round-limit','[[2,1,0,12,16,3],[3,1,0,11,784,260]]',NULL,'abe51f18f1d30c7e7487ff937ac593a7',X'3F0C62FD14CA5BCE36C584A018597B05',X'03172B2C0428292C06112B2B031A2D040F2A2C060A2C2A','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(135,X'89DFEF768E0A5E7CF75B6F1BED3AC068',1,9,0,1,0,1798703896,21,'round-limit','[[1,2,0,9,0,0],[2,1,1,12,11,4]]',NULL,'61cf51c00f1f36e02932e034c760d1bd',X'D99A8A1070B395F1C4E01B31352A102F',X'05182D0709292A06242D0027292D031E2D03132A2C','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(136,X'95F3D64E6EAC524D6484C1CB039AA65E',1,9,0,1,0,1798703896,23,'round-limit','[[2,1,2,12,11,3],[1,2,0,11,0,0]]',NULL,'61cf51c00f1f36e02932e034c760d1bd',X'7DEF47040639B8073A6CF7566FEF6133',X'001E2B2C040E292B03132C2A0228292C00252C2B03272D','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(137,X'A1E95A8193D5C0A13DDEB3AA9E398EC9',1,9,0,2,0,1798703896,22,'round-limit','[[1,2,0,10,0,0],[2,1,1,12,11,3]]',NULL,'662203d5f3dc3cd6799762e3d2dff5b1',X'1B0A6B9468AF9A709703B8F171C8D0B2',X'001D2B2D060C292A070B2D04112929041B2D02162A2C','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(138,X'B3619943DE5BEA48EFA46CDDC7042AAD',1,9,0,2,0,1798703896,22,'round-limit','[[2,1,1,12,9,2],[1,2,0,10,0,0]]',NULL,'662203d5f3dc3cd6799762e3d2dff5b1',X'D7D6DEC862CF98B74E1FDB54191E549B',X'06092B2B001C2D00202A2C0624292D03162B2C01152D','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(139,X'A8A7D67E94EC8842A5372A51A5637284',1,9,0,3,0,1798703896,22,'round-limit','[[1,2,0,10,0,0],[2,1,1,12,123,115]]',NULL,'96be5978bb0f68b4a890c692ad9f5544',X'B410CDF97EC23FC30618E55F4F3C29FF',X'02212D0411292C030F2B2D041B292C03282D000D2A2A','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(140,X'AA89A4AB2645DEB94A75DB417E5AC5BC',1,9,0,3,0,1798703896,21,'round-limit','[[2,1,1,11,114,108],[1,2,0,10,0,0]]',NULL,'96be5978bb0f68b4a890c692ad9f5544',X'A1F937090B246D8AFFC7E2C6A326FC06',X'06132B2C00112D05262D00132D0219292C031B292D','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(141,X'E54DA57568E16D0418973FB5F8A9F368',1,9,0,4,0,1798703896,22,'round-limit','[[1,1,0,10,0,0],[2,1,0,12,9,2]]',NULL,'25d54cfd57c73fa6b4c0898da868c973',X'A718AF641D7138599A653CB1F300DF96',X'07112D0527292A071E2D051D2929001D2B2D04152A2D','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(142,X'60DFD4EED0327C75560002C6754CEF0D',1,9,0,4,0,1798703896,22,'round-limit','[[2,1,1,12,11,3],[1,2,0,10,0,0]]',NULL,'25d54cfd57c73fa6b4c0898da868c973',X'75AD3FADE709AB98C3547AC95AA9802C',X'07222B2A0310292A03122A2A011E2D05102A2C04132D','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(143,X'A00DE2695DE55F3294DC6A711534F61B',1,9,0,5,0,1798703896,22,'round-limit','[[1,1,1,10,0,0],[2,1,1,12,118,111]]',NULL,'783f33d3280ce93e3b511cae35a39bd2',X'323D30A44B0FAFA353B0EECE65376B61',X'040D2B2C0711292A06122D0122292A020F2D011F2A2A','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(144,X'1264D1A92F71BAACC11361FEBFF8261C',1,9,0,5,0,1798703896,23,'round-limit','[[2,1,2,12,112,106],[1,2,0,11,0,0]]',NULL,'783f33d3280ce93e3b511cae35a39bd2',X'7380DE239B5052C9CE4B54D84485805B',X'020F2B2C071E2D02092A2B0315292A060C2B2B010D2C2A','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(145,X'5AC2E3B1403D21302E6AD1F97D7AAFCD',1,9,0,6,0,1798703896,24,'round-limit','[[1,2,0,12,0,0],[2,1,1,12,8,1]]',NULL,'5328c8dbd7cfcccff82ed52edfa24065',X'13E1992A10EEB4C39A349FAB263A2BA4',X'030C2B2B0123292A0717292B02192C2C030C292B07192A29','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(146,X'213199697DF38FDD01CEB2343A3E3627',1,9,0,6,0,1798703896,21,'round-limit','[[2,1,1,11,7,1],[1,2,0,10,0,0]]',NULL,'5328c8dbd7cfcccff82ed52edfa24065',X'D4BFD127A37DB0A2F1292A120FE9CB13',X'070B2B2B0017292B01272D02252D03192C2A01152D','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(147,X'B2A07DBEADD72D3D705B15BE220F5541',1,9,0,7,0,1798703896,22,'round-limit','[[1,1,1,10,0,0],[2,1,1,12,118,112]]',NULL,'cb62eeb885fc2b7308fe51fad482fee0',X'5CCCEDC29D16641D768EA396CEEE3545',X'040B2D021C292C070F2B2A04082A2A06092D05132A29','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(148,X'5F3F6D0C1038F2F144EC26136486D3AB',1,9,0,7,0,1798703896,23,'round-limit','[[2,1,1,12,115,109],[1,1,1,11,0,0]]',NULL,'cb62eeb885fc2b7308fe51fad482fee0',X'A03F547941F7C29EC21AAE15F3BCD895',X'06282B2A020A292B07212C2C020E2D00082C2B030F292C','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(149,X'0C20F41306F307C9A6E1798DDD98E267',1,12,0,0,0,1798703896,24,'round-limit','[[5,1,1,12,1293,473],[2,1,1,12,167,153]]',NULL,'184146fa664051ee661c8f3fc4246087',X'F8EE599B0E3E470294D059939F293443',X'070D2B2D0208292906282A29071A292902122A2C03232C2C','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(150,X'3A19F660CA45EBA8B207B830D467367B',1,12,0,0,0,1798703896,24,'round-limit','[[2,1,1,12,132,115],[5,2,0,12,827,233]]',NULL,'184146fa664051ee661c8f3fc4246087',X'AC52F6F7AE0723611CF7E0A05DC5388E',X'020A2B2B0122292A020A2B2B0221292C04222C2B02192929','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(151,X'B7180FE4E34311BE0AA4EC6A54180969',1,10,0,1,0,1798703896,24,'round-limit','[[4,2,0,12,853,243],[2,1,1,12,135,123]]',NULL,'54d21452fdca41599f6f71fe58811caf',X'D0C8FF05826B2118B0FB112EAB603C91',X'06152B2D0721292C031C2B2D04112A290614292D031A2929','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(152,X'2314747C62E0C86F8398317B1B3E1E21',1,10,0,1,0,1798703896,22,'round-limit','[[2,1,1,12,126,114],[4,2,0,10,1607,760]]',NULL,'54d21452fdca41599f6f71fe58811caf',X'F576CD9448F6C70C94C1FF4E3BFDB58E',X'041C2B2B03182D04102A2D0628292901152A2A01162D','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(153,X'C3460161479FBEFE1F905F9B55AE8C6F',1,10,0,2,0,1798703896,23,'round-limit','[[4,2,0,11,395,44],[2,1,1,12,15,4]]',NULL,'9c39fbb17d483ff22999d34efbefb7af',X'FD913A1BF71981444C2AA0DE3E6B4AE2',X'05132D0721292A00202B2B06252A29010F2C2905142A2C','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(154,X'37D5B2D6E566F070B1A7914B186530CF',1,10,0,2,0,1798703896,24,'round-limit','[[2,1,1,12,16,4],[4,2,0,12,951,408]]',NULL,'9c39fbb17d483ff22999d34efbefb7af',X'9AB01ABED403E817B7A54C29DB761DC9',X'06242B2B040B292B00102C2C021E292D020E2A2B03182C2D','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(155,X'B7F048738DD3BB57994A2BF43078786A',1,10,0,3,0,1798703896,22,'round-limit','[[4,2,0,10,341,42],[2,1,1,12,13,3]]',NULL,'347fa3bebaf1fb089fae289a3a4c6c97',X'3F50C527B2A434F2B7D215F9703482F3',X'07242D0726292A03122B2B01272C29021B2D0215292C','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(156,X'DFF19831FEF1E14618B3D79282C74B7F',1,10,0,3,0,1798703896,22,'round-limit','[[2,1,1,12,14,3],[4,2,0,10,507,128]]',NULL,'347fa3bebaf1fb089fae289a3a4c6c97',X'396BDC0F3D855D2AB2FBF0281CA2B0F2',X'020C2B2A021F292B030F2B2B030F2D03262A2C01132D','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(157,X'B1703865C1A865B0D479F1234067F415',1,10,0,4,0,1798703896,21,'round-limit','[[4,2,0,9,1986,1349],[2,1,1,12,17,4]]',NULL,'82349f067106f070992085e80765b741',X'1A9AE698D0764182543386D8519D365D',X'04202D030B292A02182D0315292905192D02252A2A','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(158,X'8C5A692A89BB9A63B55C673B795FD437',1,10,0,4,0,1798703896,22,'round-limit','[[2,1,1,12,16,4],[4,2,0,10,821,272]]',NULL,'82349f067106f070992085e80765b741',X'B0BBE82B11FB0B733EC002939C78A3A5',X'040F2B2B03262D020F2B2B0612292A07202C2A000B2D','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(159,X'598FA30B7F5CE5CD3A29160F1CE238ED',1,10,0,5,0,1798703896,22,'round-limit','[[4,2,0,10,1400,833],[2,1,1,12,16,3]]',NULL,'546e3e12bf72cf3b82b5ecfe8fd79341',X'9FE6E6A8C16D4EF6DAD30585D94C19BF',X'030D2D060B292904242D0519292C07102B2A05092A29','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(160,X'83ED0ACA4F96071FFC5F93EF170F2AB5',1,10,0,5,0,1798703896,23,'round-limit','[[2,1,0,12,76,46],[4,1,0,11,1595,629]]',NULL,'546e3e12bf72cf3b82b5ecfe8fd79341',X'1C764A835BC205B4B800C0ED2058F152',X'00142B2A000B2D050A2A2B011A292D00162B2B05222B29','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(161,X'09B14DCAA1913A0E2541D74B81C8FAB0',1,10,0,6,0,1798703896,23,'round-limit','[[4,1,1,11,1056,195],[2,1,1,12,15,3]]',NULL,'50a0e33e8ff2c8c4951fb0be8937effb',X'9806BE0B2CFB3F2C3EAC9E7A45CA4EAE',X'05232D0427292903272B2C061E2C2C001E2A2D02102929','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(162,X'1BAA0087FB62F6ABC1A8EC0CF878FA6C',1,10,0,6,0,1798703896,22,'round-limit','[[2,1,1,12,16,3],[4,2,0,10,1802,1003]]',NULL,'50a0e33e8ff2c8c4951fb0be8937effb',X'23136DBDAD2D6DD8C1E7C292D9CA1DB8',X'07132B2C0721292B03092A2B00182D06102A2B05152D','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(163,X'5C5B1566D9D7687E31BE6E68BC7F2FBF',1,11,0,1,0,1798703896,23,'round-limit','[[3,2,0,11,919,256],[2,1,1,12,132,118]]',NULL,'16aa3e890fa89c936a5eadf3abcefd79',X'7581312CE6E04591804F87F65B49CBE5',X'010A2D0525292C06082B2B02282A2900092C2D01272A2A','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(164,X'8C200D52EAC2DDB7E1E6CD3F416F1A2B',1,11,0,1,0,1798703896,23,'round-limit','[[2,1,1,12,129,113],[3,2,0,11,761,224]]',NULL,'16aa3e890fa89c936a5eadf3abcefd79',X'6EA12122EE20D790579A1B67608E7DD6',X'04172B2B0009292D03222B2C051E292D05222C2A06112D','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(165,X'2971E59E9806A370B59A454D3A9242A7',1,11,0,2,0,1798703896,23,'round-limit','[[3,2,0,11,477,116],[2,1,1,12,15,3]]',NULL,'3c8524b8685ff3726118ea3c6e5c7b33',X'051BB5638A27F8B93510E436B80D3A37',X'06152D0726292907242B2A0417292A01222C2A071B2C29','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(166,X'FD5CB63DAD7DC819F76BF47EAAFE53DA',1,11,0,2,0,1798703896,22,'round-limit','[[2,1,1,12,16,3],[3,2,0,10,395,93]]',NULL,'3c8524b8685ff3726118ea3c6e5c7b33',X'8DEC9ACD5FE408C5403C0241F6F989A0',X'000D2B2A06152D03172A2C04122D041E2B2B07282929','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(167,X'C8CFFB5453A32D0F6793ECCD52233AD6',1,11,0,3,0,1798703896,21,'round-limit','[[3,1,0,9,318,56],[2,1,0,12,129,116]]',NULL,'49a22588a4a05a7c62aa72236ac2e308',X'1E73ACD34B7EEDD745F862B201BDD15E',X'00192D001B292907132D06272A2900132D040B2A29','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(168,X'6B683B5724DF7C12CEEBDD2F4578356E',1,11,0,3,0,1798703896,22,'round-limit','[[2,1,1,12,147,133],[3,2,0,10,2131,1207]]',NULL,'49a22588a4a05a7c62aa72236ac2e308',X'6836F2B19E791BDEA8143CD07946397A',X'00222B2B060F2D021B2B2B0124292D00232B2907162D','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(169,X'B6BC037EF4B0BEA6D7FFE06690ADDEBF',1,10,0,7,0,1798703896,22,'round-limit','[[4,2,0,10,3935,3451],[2,1,1,12,18,4]]',NULL,'5bda9dd21c1f81518c272bea47edb8ea',X'605AEC22010BC198E8A7D09A0E71C998',X'06142D071F292907202B2A061D292902212D000B292B','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(170,X'827C58289A15093AFBEE924F47704890',1,10,0,7,0,1798703896,24,'round-limit','[[2,1,1,12,41,27],[4,2,0,12,6314,3095]]',NULL,'5bda9dd21c1f81518c272bea47edb8ea',X'30EE1B8376FD02E30DFA5B0145C4FB03',X'02252B2A0616292D011C2B2A03192B2905162C2B00252B29','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(171,X'5070134020811165DD1A9D18CE67F871',1,11,0,4,0,1798703896,22,'round-limit','[[3,2,0,10,805,244],[2,1,1,12,16,4]]',NULL,'98489a6364c4bf855fa96400412c9dca',X'DDA3B61F0FC3F4B76340CFBD93F5985B',X'06162B2D0714292C03122D000E292B05092D0509292B','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(172,X'418D82113B8366C85536CB799C1FB88A',1,11,0,4,0,1798703896,22,'round-limit','[[2,1,1,12,15,3],[3,2,0,10,702,210]]',NULL,'98489a6364c4bf855fa96400412c9dca',X'01F7B95D1EBC9FC872815075D5E46A6A',X'050F2B2C071D292C010E2B2A04282D04162C2B00282D','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(173,X'FC86D67D939B041455A308F3937547C2',1,11,0,5,0,1798703896,22,'round-limit','[[3,2,0,10,520,120],[2,1,1,12,15,3]]',NULL,'acf606c7c81e6e40a4a38a100b5936ad',X'2FCF05EC50F2E9952112B94D1579F6FB',X'051E2D0322292A040E2D0426292907222B2B03172A2C','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(174,X'35B955EBB21ED0DA73CC19A2E1B1B059',1,11,0,5,0,1798703896,23,'round-limit','[[2,1,1,12,14,3],[3,2,0,11,467,90]]',NULL,'acf606c7c81e6e40a4a38a100b5936ad',X'7581F3D75F14F5E5E94A91957CB14B53',X'07112B2A04202D030F2B2A0527292C03142C2B02162C29','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(175,X'51A1FA27E8590E9C4B195F7E87C08E87',1,11,0,6,0,1798703896,23,'round-limit','[[3,2,0,11,505,93],[2,1,1,12,29,17]]',NULL,'985688e32a95129f599d0008eb176087',X'688AA92F79DD2B2F9B9C9EB13DFEAD5C',X'040B2B2D0120292C061E2B290522292905262D01162A2A','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(176,X'B26BD9CE96C137C2484F7542D087FEC3',1,11,0,6,0,1798703896,23,'round-limit','[[2,1,1,12,16,3],[3,2,0,11,392,44]]',NULL,'985688e32a95129f599d0008eb176087',X'5F376D48CB57EC8F3AD4347949D80A4C',X'001D2B2B031B2D070F2B2A000C292D011F2B2B040E292B','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(177,X'B581B83247025BE11A589D40D5094965',1,11,0,7,0,1798703896,22,'round-limit','[[3,2,0,10,3183,1791],[2,1,1,12,17,5]]',NULL,'85551dbb54b85cd1e1709356c74dab69',X'15ACE0CFD555551989335A08D1851332',X'061C2D051C292906222B2C021F2A2C05082D071F2929','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(178,X'14A73A3147B8081FB04BEBAD2AE9A234',1,11,0,7,0,1798703896,24,'round-limit','[[2,1,1,12,20,6],[3,2,0,12,875,233]]',NULL,'85551dbb54b85cd1e1709356c74dab69',X'AD9FBC8D9E15B2417DE0C6ED82DCEFFB',X'07212B2A001B2929060E2C2B041D2C2D001B2C2A060B292D','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(179,X'993911312847EDA02DEFBBDCF5229C3B',1,12,0,1,0,1798703896,23,'round-limit','[[5,2,0,11,770,252],[2,1,2,12,128,115]]',NULL,'f409fccbfec80d158900a257ea3a425e',X'29D9EDEA73721FC00AB6F243762973D1',X'000A2D0427292A03262B2A021F2A2C01102C290119292C','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(180,X'E35623FF1E73432F2BF180BFCC0CE1A3',1,12,0,1,0,1798703896,22,'round-limit','[[2,1,1,12,128,112],[5,2,0,10,3201,1624]]',NULL,'f409fccbfec80d158900a257ea3a425e',X'F43D15B59AFC822E49ADF60D06C1F26A',X'000E2B2C020C2D03102C2A061D292A07242B2B07272D','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(181,X'CAA88BBFC4BFD567DE55E67E1BF951C0',1,12,0,2,0,1798703896,23,'round-limit','[[5,2,0,11,454,107],[2,1,2,12,17,4]]',NULL,'8b04dcde36af0a826ba0c62402edefd9',X'E1727AB4E9BBEB9B51659E3DC71838BA',X'02122B2B0716292904272C2A04192C2A04162D0017292A','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(182,X'A45CAFCDD9D06061EE055BD604AD9A24',1,12,0,2,0,1798703896,22,'round-limit','[[2,1,1,12,17,4],[5,2,0,10,1398,429]]',NULL,'8b04dcde36af0a826ba0c62402edefd9',X'B0F0A7655A96A1AC3135B33BF2A20503',X'031A2B2C04142D04112B2B0320292B07192C2A02082D','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(183,X'22BF369113836F4D73AB27B77E78B5BE',1,12,0,3,0,1798703896,22,'round-limit','[[5,2,0,10,340,40],[2,1,1,12,126,115]]',NULL,'34537318ac1abf291df2eca02c99a455',X'73867157572D85670C54B058844335FB',X'060F2D0011292904262D0219292C000B2B2902102A29','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(184,X'44ED838ED74C1298FE47F55CE37254B4',1,12,0,3,0,1798703896,24,'round-limit','[[2,1,1,12,130,118],[5,2,0,12,1310,736]]',NULL,'34537318ac1abf291df2eca02c99a455',X'32F38759B4E13273D1FD5775D9762DC9',X'00142B2B0127292B00112C2A0315292D03112B2B05202B2D','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(185,X'05C16F2D175E820B14A05E051F4262B3',1,12,0,7,0,1798703896,23,'round-limit','[[5,2,0,11,1043,328],[2,1,1,12,17,4]]',NULL,'e80f08ce182fea0c40302e9decfa544d',X'42CB2D1A159CEDD3B91E46A271817B11',X'030A2B2A041B292C011D2D0320292D040C2B2B001F292A','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(186,X'26B4064263243416E069FC353B5E6D40',1,12,0,7,0,1798703896,21,'round-limit','[[2,1,1,12,16,3],[5,2,0,9,705,242]]',NULL,'e80f08ce182fea0c40302e9decfa544d',X'7CF5CD60C0C118B45DB3F0A70C5B5C38',X'070E2B2A04242D01192B2A06272D06122A2C050C2D','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(187,X'F33436F3E72F7D8273D7E88FB5888301',1,12,0,4,0,1798703896,24,'round-limit','[[5,2,0,12,3192,1133],[2,1,1,12,20,6]]',NULL,'70f3cab886d20bb25d202dba67643b91',X'4935368A5600D60699861E7F755C0202',X'04172B2A040B292C03272A2B030E2C29011D2B2C01192B2B','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(188,X'7FCD0262D2CCC98A029404CBA16AB6D4',1,12,0,4,0,1798703896,24,'round-limit','[[2,1,1,12,53,24],[5,2,0,12,3068,1107]]',NULL,'70f3cab886d20bb25d202dba67643b91',X'CC0479D99D7DF52F6B738169E6A49A6B',X'071D2B2A0010292C030F2A2B03132C2A05142A2C051B2C2A','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(189,X'9B38DF4ECB4382A2FD7118560806955C',1,12,0,5,0,1798703896,24,'round-limit','[[5,2,0,12,8945,5110],[2,1,1,12,18,4]]',NULL,'0a44e33a5cb18484556486f783c1dea1',X'E1B32B1D2131FBCAECE495170489A547',X'07232B2D06162929050F292D05252C2C011B2B2C05192C2A','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(190,X'6361F11E87BA76716C9925062DAF6595',1,12,0,5,0,1798703896,23,'round-limit','[[2,1,1,12,19,5],[5,2,0,11,1347,289]]',NULL,'0a44e33a5cb18484556486f783c1dea1',X'0470CCCDF1C18D89CE1FAA71E9534AA2',X'06152B2C04142D031A2B2C000A292C07142A2B0316292B','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(191,X'9BF6D765DDC576B85A724D92D96352D8',1,12,0,6,0,1798703896,22,'round-limit','[[5,2,0,10,432,70],[2,1,2,12,15,3]]',NULL,'65b0c4eb82cedf2f02c829ec9d15ba4e',X'99364BB6CD0E69EB5506A583A851A20E',X'011D2D02202929060C2D001F2A2C02232B2B07172929','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(192,X'ECAE4A958B3125379D466E6BFA50AA01',1,12,0,6,0,1798703896,22,'round-limit','[[2,1,1,12,39,24],[5,2,0,10,2670,1952]]',NULL,'65b0c4eb82cedf2f02c829ec9d15ba4e',X'C5E95AE8454B3403E5FE7BF1A3547F59',X'05162B2C0609292B0211292A02192D04262A2C04162D','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(193,X'A7245910030C416B53013525B23E771E',1,6,0,0,0,1798703898,23,'round-limit','[[7,2,0,11,741,212],[2,1,1,12,18,6]]',NULL,'43deb695f07d0edb68c545b7871eba19',X'FA1A34B6ABC30EBD4D10FE85F0822F63',X'02212B2A0115292C03222D03232B2C02102A29051B2A29','vm-1d6335d2','[0.028769,-0.028769]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(194,X'DC454F0FAA4E843D977ECE521F4AEE36',1,13,0,0,1,1798703899,21,'round-limit','[[10,1,0,11,740,219],[1,1,0,10,5,2]]',NULL,'399ea14860f67b5340aa6aeafc47022e',X'58B0E7384EEBDB652EE5AB574BFE8278',X'07152B2A01272D06202A2D010D2D07182D070D2929','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(195,X'A5818899ECB9030CA0637FD49E942FBE',1,13,0,0,1,1798703899,22,'round-limit','[[1,1,0,12,5,0],[10,1,0,10,700,213]]',NULL,'399ea14860f67b5340aa6aeafc47022e',X'6CB83B5067A4FCD542DEB493F46B59D5',X'06102B2A070B2D030B2C2B000A292D070B2B2D05122D','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(196,X'DCE6CFF13010A6BCE47BF5A02B7C33ED',1,13,0,0,1,1798703899,24,'round-limit','[[10,2,0,12,3656,1554],[2,1,2,12,21,6]]',NULL,'399ea14860f67b5340aa6aeafc47022e',X'D7203DFEEF527C53C90EF0EEA5ADE980',X'07152B2A041C292A06202A2D031C2C2907182B2C00242B2C','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(197,X'7681B29FD93600C5BB206A958D819002',1,13,0,0,1,1798703899,23,'round-limit','[[2,1,1,12,17,3],[10,2,0,11,860,255]]',NULL,'399ea14860f67b5340aa6aeafc47022e',X'F7FB48DC63EEDAA991DEB2B0BBABA305',X'06082B2C070B2D07232A2A000A292D010C2B2A0512292A','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(198,X'A50D2CE8EF0F02342619A054CB987409',1,13,0,0,1,1798703899,21,'round-limit','[[11,1,0,11,750,211],[1,1,0,10,4,0]]',NULL,'399ea14860f67b5340aa6aeafc47022e',X'B88171EAC095C5E3C5AADD265D50757A',X'07152B2A01272D06202A2D010D2D07182D070D2929','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(199,X'4267E448B97FDAEB5EEC9806C811E967',1,13,0,0,1,1798703899,22,'round-limit','[[1,1,0,12,5,0],[11,1,0,10,761,223]]',NULL,'399ea14860f67b5340aa6aeafc47022e',X'7DBFEC7727504A4939DF73AA5F36249D',X'06102B2A070B2D030B2C2B000A292D070B2B2D05122D','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(200,X'DD4232F978E677F83B881499F468094C',1,13,0,0,1,1798703899,24,'round-limit','[[11,2,0,12,953,267],[2,1,2,12,20,5]]',NULL,'399ea14860f67b5340aa6aeafc47022e',X'9115A11B6670805E924C596C2B83BBEC',X'07152B2A041C292A06202A2D031C2C2907182B2C00242B2C','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(201,X'3BCD8AD2D75E3172297916B8328FE6D9',1,13,0,0,1,1798703899,23,'round-limit','[[2,1,1,12,18,4],[11,2,0,11,2326,616]]',NULL,'399ea14860f67b5340aa6aeafc47022e',X'6CAC18C13AB4A69BF17A27A315643777',X'06082B2C070B2D07232A2A000A292D010C2B2A0512292A','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(202,X'50B3026E3E2FC000F9F3BBE227E72FD6',1,13,0,1,1,1798703899,20,'round-limit','[[10,1,0,10,712,242],[1,1,0,10,4,1]]',NULL,'64d1657a9645c24aefa6d30d209097fd',X'ABDE86E33F29D26C051B16D95B0340F6',X'01192B2907242D00262D05282D00282D0516292A','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(203,X'F42506079923CBEC78765082C447333C',1,13,0,1,1,1798703899,21,'round-limit','[[1,1,0,10,4,0],[10,1,0,11,882,259]]',NULL,'64d1657a9645c24aefa6d30d209097fd',X'16FE2B09F753713F04F74757DDF117AD',X'031C2D07172929030A2D07192D02112B2903192B2B','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(204,X'9432D124EC1F977BA9ABBB5D20AE22EB',1,13,0,1,1,1798703899,21,'round-limit','[[10,1,0,10,708,259],[2,1,0,11,18,5]]',NULL,'64d1657a9645c24aefa6d30d209097fd',X'B9CCB22BF6E9ABE2DC038C47A7523D7B',X'01192B290023292900262D05182A2A00282D00092D','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(205,X'9401F794BCB3ACA6A84539DC6A89EDEE',1,13,0,1,1,1798703899,23,'round-limit','[[2,1,1,12,18,4],[10,2,0,11,2624,1684]]',NULL,'64d1657a9645c24aefa6d30d209097fd',X'DC236EF14A5A2B11BE1A41612852CF9D',X'050C2B2C0717292906082A2A07192D01162A2B03192B2A','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(206,X'2ACAECD1E63AA0758F9BC0A27F17AFA1',1,13,0,1,1,1798703899,20,'round-limit','[[11,1,0,10,2471,1749],[1,1,0,10,3,1]]',NULL,'64d1657a9645c24aefa6d30d209097fd',X'F6D8764908084FB2162B2BAAB49A1C37',X'01192B2907242D00262D05282D00282D0516292A','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(207,X'E359521D81725C28E26ABF749564B2CF',1,13,0,1,1,1798703899,21,'round-limit','[[1,1,0,10,4,0],[11,1,0,11,3781,1763]]',NULL,'64d1657a9645c24aefa6d30d209097fd',X'8185ADC100429F5061C2C0C539F5BAA2',X'031C2D07172929030A2D07192D02112B2903192B2B','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(208,X'E586B9E126420DF9485409835BFBA65E',1,13,0,1,1,1798703899,21,'round-limit','[[11,1,0,10,826,266],[2,1,0,11,18,5]]',NULL,'64d1657a9645c24aefa6d30d209097fd',X'E233F51A0E6EFD4C7F35B98EE3AE57A0',X'01192B290023292900262D05182A2A00282D00092D','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(209,X'1ADA175BFB66A517EFA3D77B905382E1',1,13,0,1,1,1798703899,23,'round-limit','[[2,1,1,12,18,4],[11,2,0,11,1599,484]]',NULL,'64d1657a9645c24aefa6d30d209097fd',X'2B13A22D42E53F40A0E0FFE0B6407963',X'050C2B2C0717292906082A2A07192D01162A2B03192B2A','vm-1d6335d2',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(210,X'A2CCE0D0D534553082B32C4154BFF324',2,NULL,0,0,0,1774726200,17,'round-limit','[[12,1,7,0,0,0],[13,2,5,0,0,0]]',NULL,'score sheet',X'C4A684816CF3BEA6F74EA7EADE6A2AF6',X'8008C009C10981088204801080021F82060D98218B020183078505C205960C',NULL,NULL,NULL,NULL,NULL,NULL,'{"boxes":["green","blue","purple","red","orange","pink","yellow"],"cards":["T30","T45","T44","T46","T12","T20"],"dogs":["red","red","blue","pink","yellow","green","red","blue","orange"],"hands":["T01",null,null,null],"homes":["C1","S5","K2","F1"],"pool":["red","red","green","green"]}');
CREATE TABLE people (
	owner TEXT NOT NULL, 
	place INTEGER NOT NULL, 
	id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	alias TEXT NOT NULL, 
	username TEXT NOT NULL, 
	email TEXT NOT NULL, 
	team TEXT NOT NULL, 
	public_name TEXT NOT NULL, 
	hand_ins TEXT NOT NULL, 
	PRIMARY KEY (owner, place)
);
INSERT INTO "people" VALUES('1adb451bf7bab1ecbee9626f7892bf14',0,'1','Zoë Adler','','','zoe@school.test','','paper-wyvern','[]');
INSERT INTO "people" VALUES('1adb451bf7bab1ecbee9626f7892bf14',1,'2','Bo Chen','','','bo@school.test','Hounds','bronze-ladybug','[]');
INSERT INTO "people" VALUES('1adb451bf7bab1ecbee9626f7892bf14',2,'3','Cy Diaz','','','cy@school.test','Hounds','bronze-ladybug','[]');
INSERT INTO "people" VALUES('1adb451bf7bab1ecbee9626f7892bf14',3,'4','Dee Evans','','','dee@school.test','','velvet-ferret','[]');
INSERT INTO "people" VALUES('eb1df42d084bd8c6c14ebddc377c44a0',0,'1','Zoë Adler','','','zoe@school.test','','opal-firefly','[]');
INSERT INTO "people" VALUES('eb1df42d084bd8c6c14ebddc377c44a0',1,'2','Bo Chen','','','bo@school.test','Hounds','maple-coot','[]');
INSERT INTO "people" VALUES('eb1df42d084bd8c6c14ebddc377c44a0',2,'3','Cy Diaz','','','cy@school.test','Hounds','maple-coot','[]');
INSERT INTO "people" VALUES('eb1df42d084bd8c6c14ebddc377c44a0',3,'4','Dee Evans','','','dee@school.test','','agate-echidna','[]');
INSERT INTO "people" VALUES('a7bdceea021263f626b89a857683dbe1',0,'1','Zoë Adler','','','zoe@school.test','','Zoë Adler','["Zo\u00eb Adler"]');
INSERT INTO "people" VALUES('a7bdceea021263f626b89a857683dbe1',1,'2','Bo Chen','','','bo@school.test','Hounds','Hounds','["Bo Chen"]');
INSERT INTO "people" VALUES('a7bdceea021263f626b89a857683dbe1',2,'3','Cy Diaz','','','cy@school.test','Hounds','Hounds','["Bo Chen"]');
INSERT INTO "people" VALUES('a7bdceea021263f626b89a857683dbe1',3,'4','Dee Evans','','','dee@school.test','','Dee Evans','[]');
CREATE TABLE players (
	"key" INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	version TEXT NOT NULL, 
	remote BOOLEAN NOT NULL, 
	PRIMARY KEY ("key"), 
	UNIQUE (name, version, remote)
);
INSERT INTO "players" VALUES(1,'random','random-1',0);
INSERT INTO "players" VALUES(2,'greedy','greedy-1',0);
INSERT INTO "players" VALUES(3,'paper-wyvern','aca7480f0222',0);
INSERT INTO "players" VALUES(4,'bronze-ladybug','e80ea06edb6c',0);
INSERT INTO "players" VALUES(5,'velvet-ferret','be63184fa579',0);
INSERT INTO "players" VALUES(6,'reference','b4d0c887b86c',0);
INSERT INTO "players" VALUES(7,'opal-firefly','aca7480f0222',0);
INSERT INTO "players" VALUES(8,'maple-coot','e80ea06edb6c',0);
INSERT INTO "players" VALUES(9,'agate-echidna','be63184fa579',0);
INSERT INTO "players" VALUES(10,'Hounds','ee2d4a2dac84',0);
INSERT INTO "players" VALUES(11,'Zoë Adler','f3ba1198b8f1',0);
INSERT INTO "players" VALUES(12,'Ada','live',1);
INSERT INTO "players" VALUES(13,'Bo','live',1);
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
INSERT INTO "pools" VALUES(2,'44c5a0412e75816c4808c334e7743d91','forever-home',1,2,'{"across_counts":"homes","graduation":"up-to","max_rounds":2,"mirror":false}',NULL);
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
	bot TEXT DEFAULT '' NOT NULL, 
	onward BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (number), 
	UNIQUE (request)
);
INSERT INTO "rulings" VALUES(1,'ba2b30e5538c86a2c395619297ef4a59','void','match 28e8539f36f0','disputed','root',1798703897,1,1,0,'',0);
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
	private BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY ("key"), 
	UNIQUE (id), 
	UNIQUE (folded_name)
);
INSERT INTO "tournaments" VALUES(1,'ef7ac0cca5199a3c1bcf97142a56576a','Closed, round 1',NULL,1,'{"entrants": [{"name": "greedy", "spec": "greedy", "version": "greedy-1", "remote": false, "package": "", "params": "", "own_deals": false, "joined_after": 0}, {"name": "random", "spec": "random", "version": "random-1", "remote": false, "package": "", "params": "", "own_deals": false, "joined_after": 0}], "plan": {"format": "league", "deals": 8, "tables": 0, "rounds": 0, "tiebreak_deals": 10, "elo0": 0.0, "elo1": 20.0, "baselines": 0, "unrated": true, "luck_adjusted": true}, "limits": {"move_time": 30.0, "time_bank": 0.0, "startup_time": 60.0, "memory_mb": 1024, "sandbox": true, "cores": 1, "helpers": "simple"}, "seed": "b2bd3fe321b6cce047a1a33c116ad47f", "tables": [[1, 0]]}','complete',16,16,'',1,1,1798703885,1798703886,0,0,'505e726802f14ca9','1adb451bf7bab1ecbee9626f7892bf14',1,0);
INSERT INTO "tournaments" VALUES(2,'73eb19c6ee4dd85878cba8ad907b6bdb','Closed, round 2',NULL,1,'{"entrants": [{"name": "greedy", "spec": "greedy", "version": "greedy-1", "remote": false, "package": "", "params": "", "own_deals": false, "joined_after": 0}, {"name": "paper-wyvern", "spec": "stored:paper-wyvern", "version": "aca7480f0222", "remote": false, "package": "52e060daa54b752c06110f77ee08406d694797f0678137bceeed5976ec1ff5f6", "params": "", "own_deals": false, "joined_after": 0}], "plan": {"format": "league", "deals": 8, "tables": 0, "rounds": 0, "tiebreak_deals": 10, "elo0": 0.0, "elo1": 20.0, "baselines": 0, "unrated": true, "luck_adjusted": true}, "limits": {"move_time": 30.0, "time_bank": 0.0, "startup_time": 60.0, "memory_mb": 1024, "sandbox": true, "cores": 1, "helpers": "simple"}, "seed": "f91b8c8b3b46da4064ee97a1f49d17f4", "tables": [[1, 0]]}','complete',16,16,'',1,1,1798703885,1798703886,0,0,'505e726802f14ca9','1adb451bf7bab1ecbee9626f7892bf14',2,0);
INSERT INTO "tournaments" VALUES(3,'b10a5b111d41c74a5ec97cda1d9abc9d','Closed, round 3',NULL,1,'{"entrants": [{"name": "greedy", "spec": "greedy", "version": "greedy-1", "remote": false, "package": "", "params": "", "own_deals": false, "joined_after": 0}, {"name": "bronze-ladybug", "spec": "stored:bronze-ladybug", "version": "e80ea06edb6c", "remote": false, "package": "920b26a13d96f2b526469fea45d46db3c471c073fdb01198aa70b004e0808256", "params": "", "own_deals": false, "joined_after": 0}], "plan": {"format": "league", "deals": 8, "tables": 0, "rounds": 0, "tiebreak_deals": 10, "elo0": 0.0, "elo1": 20.0, "baselines": 0, "unrated": true, "luck_adjusted": true}, "limits": {"move_time": 30.0, "time_bank": 0.0, "startup_time": 60.0, "memory_mb": 1024, "sandbox": true, "cores": 1, "helpers": "simple"}, "seed": "49c716d4b409925f3d16499ceca8d80b", "tables": [[1, 0]]}','complete',16,16,'',1,1,1798703887,1798703888,0,0,'505e726802f14ca9','1adb451bf7bab1ecbee9626f7892bf14',3,0);
INSERT INTO "tournaments" VALUES(4,'4e4c7d714390c0d865f03e157e13e72a','Closed, round 4',NULL,1,'{"entrants": [{"name": "greedy", "spec": "greedy", "version": "greedy-1", "remote": false, "package": "", "params": "", "own_deals": false, "joined_after": 0}, {"name": "velvet-ferret", "spec": "stored:velvet-ferret", "version": "be63184fa579", "remote": false, "package": "7223b2144d5fa17d58db987cf874008176b363e1bca25817887d5b2b21c561f5", "params": "", "own_deals": false, "joined_after": 0}], "plan": {"format": "league", "deals": 8, "tables": 0, "rounds": 0, "tiebreak_deals": 10, "elo0": 0.0, "elo1": 20.0, "baselines": 0, "unrated": true, "luck_adjusted": true}, "limits": {"move_time": 30.0, "time_bank": 0.0, "startup_time": 60.0, "memory_mb": 1024, "sandbox": true, "cores": 1, "helpers": "simple"}, "seed": "1011651a2f64238a76180a54a63465a4", "tables": [[1, 0]]}','complete',16,16,'',1,1,1798703888,1798703889,0,0,'505e726802f14ca9','1adb451bf7bab1ecbee9626f7892bf14',4,0);
INSERT INTO "tournaments" VALUES(5,'a01374b67b9175a3c081442976bec55a','Open, round 1',NULL,1,'{"entrants": [{"name": "greedy", "spec": "greedy", "version": "greedy-1", "remote": false, "package": "", "params": "", "own_deals": false, "joined_after": 0}, {"name": "reference", "spec": "stored:reference", "version": "b4d0c887b86c", "remote": false, "package": "3fe4eacd4a30c8c07df8f048ef5d042b7dd698f362eaed6b63723b08ec52a101", "params": "", "own_deals": false, "joined_after": 0}], "plan": {"format": "league", "deals": 8, "tables": 0, "rounds": 0, "tiebreak_deals": 10, "elo0": 0.0, "elo1": 20.0, "baselines": 0, "unrated": true, "luck_adjusted": true}, "limits": {"move_time": 30.0, "time_bank": 0.0, "startup_time": 60.0, "memory_mb": 1024, "sandbox": true, "cores": 1, "helpers": "simple"}, "seed": "2c20f41e2b30305298219e1c1f20ed81", "tables": [[1, 0]]}','complete',16,16,'',1,1,1798703892,1798703892,0,0,'505e726802f14ca9','eb1df42d084bd8c6c14ebddc377c44a0',1,0);
INSERT INTO "tournaments" VALUES(6,'011aa06d3895bdf750f04e07384e6883','Open, round 2',NULL,1,'{"entrants": [{"name": "greedy", "spec": "greedy", "version": "greedy-1", "remote": false, "package": "", "params": "", "own_deals": false, "joined_after": 0}, {"name": "opal-firefly", "spec": "stored:opal-firefly", "version": "aca7480f0222", "remote": false, "package": "52e060daa54b752c06110f77ee08406d694797f0678137bceeed5976ec1ff5f6", "params": "", "own_deals": false, "joined_after": 0}], "plan": {"format": "league", "deals": 8, "tables": 0, "rounds": 0, "tiebreak_deals": 10, "elo0": 0.0, "elo1": 20.0, "baselines": 0, "unrated": true, "luck_adjusted": true}, "limits": {"move_time": 30.0, "time_bank": 0.0, "startup_time": 60.0, "memory_mb": 1024, "sandbox": true, "cores": 1, "helpers": "simple"}, "seed": "9234618ff7b541c7457b1a5e96aaca11", "tables": [[1, 0]]}','complete',16,16,'',1,2,1798703892,1798703898,1,1,'505e726802f14ca9','eb1df42d084bd8c6c14ebddc377c44a0',2,0);
INSERT INTO "tournaments" VALUES(7,'ff711838f284343dacc4efca22bff970','Open, round 3',NULL,1,'{"entrants": [{"name": "reference", "spec": "stored:reference", "version": "b4d0c887b86c", "remote": false, "package": "3fe4eacd4a30c8c07df8f048ef5d042b7dd698f362eaed6b63723b08ec52a101", "params": "", "own_deals": false, "joined_after": 0}, {"name": "maple-coot", "spec": "stored:maple-coot", "version": "e80ea06edb6c", "remote": false, "package": "920b26a13d96f2b526469fea45d46db3c471c073fdb01198aa70b004e0808256", "params": "", "own_deals": false, "joined_after": 0}], "plan": {"format": "league", "deals": 8, "tables": 0, "rounds": 0, "tiebreak_deals": 10, "elo0": 0.0, "elo1": 20.0, "baselines": 0, "unrated": true, "luck_adjusted": true}, "limits": {"move_time": 30.0, "time_bank": 0.0, "startup_time": 60.0, "memory_mb": 1024, "sandbox": true, "cores": 1, "helpers": "simple"}, "seed": "fcb0a4767282fe98c4dd829aa3b5a18d", "tables": [[1, 0]]}','complete',16,16,'',1,1,1798703893,1798703893,0,0,'505e726802f14ca9','eb1df42d084bd8c6c14ebddc377c44a0',3,0);
INSERT INTO "tournaments" VALUES(8,'3af6af0900656c072e95ac378e5914c5','Open, round 4',NULL,1,'{"entrants": [{"name": "agate-echidna", "spec": "stored:agate-echidna", "version": "be63184fa579", "remote": false, "package": "7223b2144d5fa17d58db987cf874008176b363e1bca25817887d5b2b21c561f5", "params": "", "own_deals": false, "joined_after": 0}, {"name": "opal-firefly", "spec": "stored:opal-firefly", "version": "aca7480f0222", "remote": false, "package": "52e060daa54b752c06110f77ee08406d694797f0678137bceeed5976ec1ff5f6", "params": "", "own_deals": false, "joined_after": 0}], "plan": {"format": "league", "deals": 8, "tables": 0, "rounds": 0, "tiebreak_deals": 10, "elo0": 0.0, "elo1": 20.0, "baselines": 0, "unrated": true, "luck_adjusted": true}, "limits": {"move_time": 30.0, "time_bank": 0.0, "startup_time": 60.0, "memory_mb": 1024, "sandbox": true, "cores": 1, "helpers": "simple"}, "seed": "5d9cf6bcb82ac25140946d2adc374127", "tables": [[0, 1]]}','complete',16,16,'',1,1,1798703894,1798703894,0,0,'505e726802f14ca9','eb1df42d084bd8c6c14ebddc377c44a0',4,0);
INSERT INTO "tournaments" VALUES(9,'dcee1de54f512822684ba51ae41bc5b9','Closed, round 5',NULL,1,'{"entrants": [{"name": "greedy", "spec": "greedy", "version": "greedy-1", "remote": false, "package": "", "params": "", "own_deals": false, "joined_after": 0}, {"name": "random", "spec": "random", "version": "random-1", "remote": false, "package": "", "params": "", "own_deals": false, "joined_after": 0}], "plan": {"format": "league", "deals": 8, "tables": 0, "rounds": 0, "tiebreak_deals": 10, "elo0": 0.0, "elo1": 20.0, "baselines": 0, "unrated": true, "luck_adjusted": false}, "limits": {"move_time": 30.0, "time_bank": 0.0, "startup_time": 60.0, "memory_mb": 1024, "sandbox": true, "cores": 1, "helpers": "simple"}, "seed": "d53bc492824b01934e4e563d226741b9", "tables": [[1, 0]]}','complete',16,16,'',1,1,1798703896,1798703896,0,0,'505e726802f14ca9','1adb451bf7bab1ecbee9626f7892bf14',5,0);
INSERT INTO "tournaments" VALUES(10,'b8ed2eaa39cb545cd10bba07b0940210','Closed, round 6',NULL,1,'{"entrants": [{"name": "greedy", "spec": "greedy", "version": "greedy-1", "remote": false, "package": "", "params": "", "own_deals": false, "joined_after": 0}, {"name": "bronze-ladybug", "spec": "stored:bronze-ladybug", "version": "e80ea06edb6c", "remote": false, "package": "920b26a13d96f2b526469fea45d46db3c471c073fdb01198aa70b004e0808256", "params": "", "own_deals": false, "joined_after": 0}], "plan": {"format": "league", "deals": 8, "tables": 0, "rounds": 0, "tiebreak_deals": 10, "elo0": 0.0, "elo1": 20.0, "baselines": 0, "unrated": true, "luck_adjusted": false}, "limits": {"move_time": 30.0, "time_bank": 0.0, "startup_time": 60.0, "memory_mb": 1024, "sandbox": true, "cores": 1, "helpers": "simple"}, "seed": "d05a0ff2e5f33a457b8897c6f76e8139", "tables": [[1, 0]]}','complete',16,16,'',1,1,1798703896,1798703896,0,0,'505e726802f14ca9','1adb451bf7bab1ecbee9626f7892bf14',6,0);
INSERT INTO "tournaments" VALUES(11,'97800b7af32b86daf1894f78fa5523c5','Closed, round 7',NULL,1,'{"entrants": [{"name": "greedy", "spec": "greedy", "version": "greedy-1", "remote": false, "package": "", "params": "", "own_deals": false, "joined_after": 0}, {"name": "paper-wyvern", "spec": "stored:paper-wyvern", "version": "aca7480f0222", "remote": false, "package": "52e060daa54b752c06110f77ee08406d694797f0678137bceeed5976ec1ff5f6", "params": "", "own_deals": false, "joined_after": 0}], "plan": {"format": "league", "deals": 8, "tables": 0, "rounds": 0, "tiebreak_deals": 10, "elo0": 0.0, "elo1": 20.0, "baselines": 0, "unrated": true, "luck_adjusted": false}, "limits": {"move_time": 30.0, "time_bank": 0.0, "startup_time": 60.0, "memory_mb": 1024, "sandbox": true, "cores": 1, "helpers": "simple"}, "seed": "402bb25ab9f32b21508a718c867e5998", "tables": [[1, 0]]}','complete',16,16,'',1,1,1798703896,1798703896,0,0,'505e726802f14ca9','1adb451bf7bab1ecbee9626f7892bf14',7,0);
INSERT INTO "tournaments" VALUES(12,'6580ad7d32a0cb17f4984c0fd99abc3c','Closed, round 8',NULL,1,'{"entrants": [{"name": "greedy", "spec": "greedy", "version": "greedy-1", "remote": false, "package": "", "params": "", "own_deals": false, "joined_after": 0}, {"name": "velvet-ferret", "spec": "stored:velvet-ferret", "version": "be63184fa579", "remote": false, "package": "7223b2144d5fa17d58db987cf874008176b363e1bca25817887d5b2b21c561f5", "params": "", "own_deals": false, "joined_after": 0}], "plan": {"format": "league", "deals": 8, "tables": 0, "rounds": 0, "tiebreak_deals": 10, "elo0": 0.0, "elo1": 20.0, "baselines": 0, "unrated": true, "luck_adjusted": false}, "limits": {"move_time": 30.0, "time_bank": 0.0, "startup_time": 60.0, "memory_mb": 1024, "sandbox": true, "cores": 1, "helpers": "simple"}, "seed": "5234f36977cbbf7a876af18cf99fb0bb", "tables": [[1, 0]]}','complete',16,16,'',1,1,1798703896,1798703896,0,0,'505e726802f14ca9','1adb451bf7bab1ecbee9626f7892bf14',8,0);
INSERT INTO "tournaments" VALUES(13,'a7bdceea021263f626b89a857683dbe1','Homework','homework',1,'{"entrants": [{"name": "random", "spec": "random", "version": "random-1", "remote": false, "package": "", "params": "", "own_deals": false, "joined_after": 0}, {"name": "greedy", "spec": "greedy", "version": "greedy-1", "remote": false, "package": "", "params": "", "own_deals": false, "joined_after": 0}, {"name": "Hounds", "spec": "stored:Hounds", "version": "ee2d4a2dac84", "remote": false, "package": "ee49f4a9d7688a0062da890de518a2f955b3a42cd97e08ffac5b604a023dad7c", "params": "", "own_deals": false, "joined_after": 0}, {"name": "Zo\u00eb Adler", "spec": "stored:Zo\u00eb Adler", "version": "f3ba1198b8f1", "remote": false, "package": "0489a3a0c883272f4f595d9fe626474aec436302c2c84928063e1409983e021f", "params": "", "own_deals": false, "joined_after": 0}], "plan": {"format": "gauntlet", "deals": 2, "tables": 0, "rounds": 0, "tiebreak_deals": 10, "elo0": 0.0, "elo1": 20.0, "baselines": 2, "unrated": false, "luck_adjusted": false}, "limits": {"move_time": 30.0, "time_bank": 0.0, "startup_time": 60.0, "memory_mb": 1024, "sandbox": null, "cores": 1, "helpers": "simple"}, "seed": "192015844b52fd77fcc331bb6f6d09f8", "tables": []}','complete',16,16,'',1,1,1798703899,1798703899,0,0,'505e726802f14ca9',NULL,0,1);
CREATE TABLE voids (
	ruling INTEGER NOT NULL, 
	position BIGINT NOT NULL, 
	PRIMARY KEY (ruling, position)
)
 WITHOUT ROWID

;
INSERT INTO "voids" VALUES(1,67);
CREATE INDEX tournaments_by_league ON tournaments (league, league_round);
CREATE INDEX tournaments_by_privacy ON tournaments (private, league);
CREATE INDEX matches_by_tournament ON matches (tournament, position);
CREATE INDEX matches_by_pool ON matches (pool, position);
CREATE INDEX voids_by_position ON voids (position);
CREATE INDEX running_matches_by_logged_at ON running_matches (logged_at);
CREATE INDEX league_tokens_by_entrant ON league_tokens (league, name);
CREATE INDEX league_submissions_by_status ON league_submissions (status);
CREATE INDEX league_history_by_entrant ON league_history (league, name, "key");
COMMIT;
