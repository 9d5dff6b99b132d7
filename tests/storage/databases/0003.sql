-- A filled database as version 0.1.0 wrote it. Never edit this: a new format adds a file.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0003');
CREATE TABLE buttons (
	chat_id BIGINT NOT NULL, 
	"key" TEXT NOT NULL, 
	profile_id INTEGER NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (chat_id, "key", profile_id), 
	FOREIGN KEY(profile_id) REFERENCES profiles (id) ON DELETE CASCADE
);
CREATE TABLE changes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	profile_id INTEGER NOT NULL, 
	summary TEXT NOT NULL, 
	inverse TEXT NOT NULL, 
	FOREIGN KEY(profile_id) REFERENCES profiles (id) ON DELETE CASCADE
);
INSERT INTO "changes" VALUES(1,1,'changing units','{"ratings": [], "entries": [["setting", "standard_drink_g", null], ["setting", "unit", null]]}');
INSERT INTO "changes" VALUES(2,1,'avoiding nuts and peanuts','{"ratings": [], "entries": [["avoid", "nuts; peanuts", null]]}');
INSERT INTO "changes" VALUES(3,1,'adding Plum Gin','{"ratings": [], "entries": [["own", "plum gin", null]]}');
INSERT INTO "changes" VALUES(4,1,'adding 6 things to the shelf','{"ratings": [], "entries": [["shelf", "tanqueray", null], ["shelf", "lime", null], ["shelf", "sugar", null], ["shelf", "soda water", null], ["shelf", "plum gin", null], ["shelf", "dry curacao", null]]}');
INSERT INTO "changes" VALUES(5,1,'allowing dry curaçao for triple sec','{"ratings": [], "entries": [["swap", "triple sec", null]]}');
INSERT INTO "changes" VALUES(6,1,'rating Gimlet, made long 8','{"ratings": [], "entries": []}');
INSERT INTO "changes" VALUES(7,1,'saving Night Cap','{"ratings": [], "entries": [["saved", "night cap", null]]}');
INSERT INTO "changes" VALUES(8,1,'rating Ardbeg 10 9','{"ratings": [], "entries": []}');
INSERT INTO "changes" VALUES(9,1,'rating 2019 Rioja reserva 7.5','{"ratings": [], "entries": []}');
INSERT INTO "changes" VALUES(10,1,'rating Shed Brew 4','{"ratings": [], "entries": []}');
INSERT INTO "changes" VALUES(11,1,'passing over Margarita','{"ratings": [], "entries": [["quiz", "cocktail:margarita", null]]}');
INSERT INTO "changes" VALUES(12,1,'deleting your 7.5 for 2019 Rioja reserva','{"ratings": [{"id": 3, "profile_id": 1, "source": "tipple:0625cb14fdc54dcca2d01265d8fc19a7", "drink": "{\"kind\":\"wine\",\"name\":\"2019 Rioja reserva\",\"style\":\"Tempranillo\",\"group\":\"red\",\"country\":\"Spain\",\"region\":\"Rioja\",\"abv\":13.5,\"flavours\":{\"fruity\":0.67,\"oaky\":1.0,\"bitter\":0.67,\"spicy\":0.33,\"savoury\":0.33,\"sour\":0.33,\"rich\":0.67}}", "score": 7.5, "note": "", "rated_at": "2027-01-04 15:46:42.232332", "change_id": 9}], "entries": []}');
INSERT INTO "changes" VALUES(13,2,'rating Negroni 6','{"ratings": [], "entries": []}');
INSERT INTO "changes" VALUES(14,3,'adding rum to the shelf','{"ratings": [], "entries": [["shelf", "rum", null]]}');
CREATE TABLE entries (
	profile_id INTEGER NOT NULL, 
	topic TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (profile_id, topic, "key"), 
	FOREIGN KEY(profile_id) REFERENCES profiles (id) ON DELETE CASCADE
);
INSERT INTO "entries" VALUES(1,'setting','standard_drink_g','10.0');
INSERT INTO "entries" VALUES(1,'setting','unit','"oz"');
INSERT INTO "entries" VALUES(1,'avoid','nuts; peanuts','true');
INSERT INTO "entries" VALUES(1,'own','plum gin','{"name":"Plum Gin","role":"liqueur","parent":"sloe gin","abv":30.0,"sugar":15.0,"acid":0.5,"flavours":{"fruity":1.0,"sweet":0.67,"sour":0.33},"pour":30.0,"piece":0.0,"fat":0.0,"contains":["gin","plum"]}');
INSERT INTO "entries" VALUES(1,'shelf','tanqueray','{"ingredient":{"name":"gin","role":"spirit","parent":"spirit","abv":40.0,"sugar":0.0,"acid":0.0,"flavours":{"herbal":0.67,"citrus":0.33,"floral":0.33},"pour":45.0,"piece":0.0,"fat":0.0},"label":"Tanqueray"}');
INSERT INTO "entries" VALUES(1,'shelf','lime','{"ingredient":{"name":"lime","role":"produce","parent":"citrus","abv":0.0,"sugar":1.6,"acid":6.0,"flavours":{"citrus":1.0,"sour":1.0},"pour":15.0,"count":0.5,"unit":"piece","piece":30.0,"fat":0.0}}');
INSERT INTO "entries" VALUES(1,'shelf','sugar','{"ingredient":{"name":"sugar","role":"sweetener","abv":0.0,"sugar":160.0,"acid":0.0,"flavours":{"sweet":1.0},"pour":2.65625,"count":1.0,"unit":"tsp","piece":2.5,"fat":0.0}}');
INSERT INTO "entries" VALUES(1,'shelf','soda water','{"ingredient":{"name":"soda water","role":"fizz","parent":"soft drink","abv":0.0,"sugar":0.0,"acid":0.0,"pour":60.0,"piece":0.0,"fat":0.0}}');
INSERT INTO "entries" VALUES(1,'shelf','plum gin','{"ingredient":{"name":"Plum Gin","role":"liqueur","parent":"sloe gin","abv":30.0,"sugar":15.0,"acid":0.5,"flavours":{"fruity":1.0,"sweet":0.67,"sour":0.33},"pour":30.0,"piece":0.0,"fat":0.0,"contains":["gin","plum"]}}');
INSERT INTO "entries" VALUES(1,'shelf','dry curacao','{"ingredient":{"name":"dry curaçao","role":"liqueur","parent":"orange curaçao","abv":40.0,"sugar":22.0,"acid":0.0,"flavours":{"citrus":1.0,"sweet":0.67,"spicy":0.33},"pour":15.0,"piece":0.0,"fat":0.0,"contains":["orange","brandy"]}}');
INSERT INTO "entries" VALUES(1,'swap','triple sec','["dry curaçao"]');
INSERT INTO "entries" VALUES(1,'saved','night cap','{"name":"Night Cap","pours":[{"ingredient":{"name":"rye whiskey","role":"spirit","parent":"whiskey","abv":40.0,"sugar":0.0,"acid":0.0,"flavours":{"spicy":0.67,"oaky":0.67},"pour":50.0,"piece":0.0,"fat":0.0},"ml":45.0,"count":0.0,"ml_max":0.0},{"ingredient":{"name":"simple syrup","role":"sweetener","parent":"syrup","abv":0.0,"sugar":61.5,"acid":0.0,"flavours":{"sweet":1.0},"pour":15.0,"piece":0.0,"fat":0.0,"contains":["sugar"]},"ml":5.0,"count":1.0,"unit":"tsp","ml_max":10.0},{"ingredient":{"name":"Angostura bitters","role":"bitters","parent":"bitters","abv":44.7,"sugar":4.2,"acid":0.0,"flavours":{"bitter":1.0,"spicy":0.67},"pour":1.6,"count":2.0,"unit":"dash","piece":0.0,"fat":0.0},"ml":1.6,"count":2.0,"unit":"dash","ml_max":0.0},{"ingredient":{"name":"orange","role":"produce","parent":"citrus","abv":0.0,"sugar":12.4,"acid":0.8,"flavours":{"citrus":1.0,"fruity":0.33},"pour":3.75,"count":1.0,"unit":"slice","piece":75.0,"fat":0.0},"ml":0.0,"count":1.0,"unit":"twist","ml_max":0.0}],"method":"stirred","glass":"rocks","garnish":"orange twist","family":"old fashioned"}');
INSERT INTO "entries" VALUES(1,'quiz','cocktail:margarita','"never"');
INSERT INTO "entries" VALUES(3,'shelf','rum','{"ingredient":{"name":"rum","role":"spirit","parent":"spirit","abv":40.0,"sugar":0.0,"acid":0.0,"flavours":{"sweet":0.33,"fruity":0.33},"pour":50.0,"piece":0.0,"fat":0.0}}');
CREATE TABLE inbox (
	id BIGINT NOT NULL, 
	sender BIGINT NOT NULL, 
	event TEXT NOT NULL, 
	fingerprint TEXT NOT NULL, 
	button TEXT, 
	received_at DATETIME NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE last_taps (
	sender BIGINT NOT NULL, 
	button TEXT NOT NULL, 
	until DATETIME NOT NULL, 
	PRIMARY KEY (sender)
);
CREATE TABLE link_codes (
	profile_id INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	expires_at DATETIME NOT NULL, 
	PRIMARY KEY (profile_id), 
	FOREIGN KEY(profile_id) REFERENCES profiles (id) ON DELETE CASCADE, 
	UNIQUE (digest)
);
CREATE TABLE palates (
	profile_id INTEGER NOT NULL, 
	snapshot BLOB NOT NULL, 
	PRIMARY KEY (profile_id), 
	FOREIGN KEY(profile_id) REFERENCES profiles (id) ON DELETE CASCADE
);
CREATE TABLE profiles (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT, 
	telegram_id BIGINT, 
	revision INTEGER NOT NULL, 
	ratings_revision INTEGER NOT NULL, 
	UNIQUE (name), 
	UNIQUE (telegram_id)
);
INSERT INTO "profiles" VALUES(1,'default',NULL,12,5);
INSERT INTO "profiles" VALUES(2,NULL,4200000000,1,1);
INSERT INTO "profiles" VALUES(3,NULL,-100,1,0);
CREATE TABLE ratings (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	profile_id INTEGER NOT NULL, 
	source TEXT NOT NULL, 
	drink TEXT NOT NULL, 
	note TEXT NOT NULL, 
	score DOUBLE NOT NULL, 
	rated_at DATETIME NOT NULL, 
	change_id INTEGER, 
	UNIQUE (profile_id, source), 
	FOREIGN KEY(profile_id) REFERENCES profiles (id) ON DELETE CASCADE
);
INSERT INTO "ratings" VALUES(1,1,'tipple:20270104T154642.169893:1','{"kind":"cocktail","name":"Gimlet, made long","recipe":{"name":"Gimlet, made long","pours":[{"ingredient":{"name":"gin","role":"spirit","parent":"spirit","abv":47.0,"sugar":0.0,"acid":0.0,"flavours":{"herbal":0.67,"citrus":0.33,"floral":0.33},"pour":45.0,"piece":0.0,"fat":0.0},"ml":60.0,"label":"gin (47%)","count":0.0,"ml_max":0.0},{"ingredient":{"name":"lime juice","role":"sour","parent":"citrus juice","abv":0.0,"sugar":1.6,"acid":6.0,"flavours":{"sour":1.0,"citrus":1.0},"pour":22.5,"piece":0.0,"fat":0.0,"contains":["lime"]},"ml":30.0,"count":0.0,"ml_max":0.0},{"ingredient":{"name":"simple syrup","role":"sweetener","parent":"syrup","abv":0.0,"sugar":61.5,"acid":0.0,"flavours":{"sweet":1.0},"pour":15.0,"piece":0.0,"fat":0.0,"contains":["sugar"]},"ml":22.5,"count":0.0,"ml_max":0.0},{"ingredient":{"name":"soda water","role":"fizz","parent":"soft drink","abv":0.0,"sugar":0.0,"acid":0.0,"pour":60.0,"piece":0.0,"fat":0.0},"ml":60.0}],"method":"shaken","glass":"highball","garnish":"lime wheel","family":"fizz"}}','lovely',8.0,'2027-01-04 15:46:42.195538',6);
INSERT INTO "ratings" VALUES(2,1,'tipple:4d97cfdd5ce244e8a8cea7729b04f186','{"kind":"whisky","name":"Ardbeg 10","style":"Peated Single Malt","group":"Ardbeg","country":"Scotland","region":"Islay","abv":46.0,"flavours":{"smoky":1.0,"savoury":0.67,"citrus":0.67,"spicy":0.33,"rich":0.67}}','',9.0,'2027-01-04 15:46:42.226735',8);
INSERT INTO "ratings" VALUES(4,1,'tipple:a1cbaf0daeb04de68deb39018d7da3b3','{"kind":"beer","name":"Shed Brew"}','très amer',4.0,'2027-01-04 15:46:42.237383',10);
INSERT INTO "ratings" VALUES(5,2,'tipple:20270104T154642.305245:5','{"kind":"cocktail","name":"Negroni","recipe":{"name":"Negroni","pours":[{"ingredient":{"name":"gin","role":"spirit","parent":"spirit","abv":40.0,"sugar":0.0,"acid":0.0,"flavours":{"herbal":0.67,"citrus":0.33,"floral":0.33},"pour":45.0,"piece":0.0,"fat":0.0},"ml":30.0},{"ingredient":{"name":"Campari","role":"amaro","parent":"bitter liqueur","abv":25.0,"sugar":24.0,"acid":0.0,"flavours":{"bitter":1.0,"sweet":0.67,"citrus":0.33},"pour":30.0,"piece":0.0,"fat":0.0},"ml":30.0},{"ingredient":{"name":"sweet vermouth","role":"fortified","parent":"vermouth","abv":16.0,"sugar":16.0,"acid":0.6,"flavours":{"sweet":0.67,"herbal":0.67,"bitter":0.33,"rich":0.33},"allergens":["sulphites"],"pour":30.0,"piece":0.0,"fat":0.0},"ml":30.0}],"method":"stirred","glass":"rocks glass","garnish":"orange slice","family":"negroni"}}','',6.0,'2027-01-04 15:46:42.308386',13);
CREATE TABLE receipts (
	request_id TEXT NOT NULL, 
	handled_at DATETIME NOT NULL, 
	PRIMARY KEY (request_id)
);
INSERT INTO "receipts" VALUES('a','2027-01-04 15:46:42.308640');
CREATE TABLE round_members (
	group_id INTEGER NOT NULL, 
	profile_id INTEGER NOT NULL, 
	PRIMARY KEY (group_id, profile_id), 
	FOREIGN KEY(group_id) REFERENCES profiles (id) ON DELETE CASCADE, 
	FOREIGN KEY(profile_id) REFERENCES profiles (id) ON DELETE CASCADE
);
INSERT INTO "round_members" VALUES(3,2);
CREATE TABLE servings (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	profile_id INTEGER NOT NULL, 
	drink TEXT NOT NULL, 
	origin TEXT NOT NULL, 
	served_at DATETIME NOT NULL, 
	FOREIGN KEY(profile_id) REFERENCES profiles (id) ON DELETE CASCADE
);
INSERT INTO "servings" VALUES(1,1,'{"kind":"cocktail","name":"Gimlet, made long","recipe":{"name":"Gimlet, made long","pours":[{"ingredient":{"name":"gin","role":"spirit","parent":"spirit","abv":47.0,"sugar":0.0,"acid":0.0,"flavours":{"herbal":0.67,"citrus":0.33,"floral":0.33},"pour":45.0,"piece":0.0,"fat":0.0},"ml":60.0,"label":"gin (47%)","count":0.0,"ml_max":0.0},{"ingredient":{"name":"lime juice","role":"sour","parent":"citrus juice","abv":0.0,"sugar":1.6,"acid":6.0,"flavours":{"sour":1.0,"citrus":1.0},"pour":22.5,"piece":0.0,"fat":0.0,"contains":["lime"]},"ml":30.0,"count":0.0,"ml_max":0.0},{"ingredient":{"name":"simple syrup","role":"sweetener","parent":"syrup","abv":0.0,"sugar":61.5,"acid":0.0,"flavours":{"sweet":1.0},"pour":15.0,"piece":0.0,"fat":0.0,"contains":["sugar"]},"ml":22.5,"count":0.0,"ml_max":0.0},{"ingredient":{"name":"soda water","role":"fizz","parent":"soft drink","abv":0.0,"sugar":0.0,"acid":0.0,"pour":60.0,"piece":0.0,"fat":0.0},"ml":60.0}],"method":"shaken","glass":"highball","garnish":"lime wheel","family":"fizz"}}','{"wish":{"asked":[{"ingredient":{"name":"gin","role":"spirit","parent":"spirit","abv":47.0,"sugar":0.0,"acid":0.0,"flavours":{"herbal":0.67,"citrus":0.33,"floral":0.33},"pour":45.0,"piece":0.0,"fat":0.0},"ml":0,"label":"gin (47%)"},{"ingredient":{"name":"lime juice","role":"sour","parent":"citrus juice","abv":0.0,"sugar":1.6,"acid":6.0,"flavours":{"sour":1.0,"citrus":1.0},"pour":22.5,"piece":0.0,"fat":0.0,"contains":["lime"]},"ml":0}],"strength":[12.0,12.0],"exclusions":{"names":["egg"]}},"portion":{"servings":2}}','2027-01-04 15:46:42.169893');
INSERT INTO "servings" VALUES(2,1,'{"kind":"cocktail","name":"Night Cap","recipe":{"name":"Night Cap","pours":[{"ingredient":{"name":"rye whiskey","role":"spirit","parent":"whiskey","abv":40.0,"sugar":0.0,"acid":0.0,"flavours":{"spicy":0.67,"oaky":0.67},"pour":50.0,"piece":0.0,"fat":0.0},"ml":45.0,"count":0.0,"ml_max":0.0},{"ingredient":{"name":"simple syrup","role":"sweetener","parent":"syrup","abv":0.0,"sugar":61.5,"acid":0.0,"flavours":{"sweet":1.0},"pour":15.0,"piece":0.0,"fat":0.0,"contains":["sugar"]},"ml":5.0,"count":1.0,"unit":"tsp","ml_max":10.0},{"ingredient":{"name":"Angostura bitters","role":"bitters","parent":"bitters","abv":44.7,"sugar":4.2,"acid":0.0,"flavours":{"bitter":1.0,"spicy":0.67},"pour":1.6,"count":2.0,"unit":"dash","piece":0.0,"fat":0.0},"ml":1.6,"count":2.0,"unit":"dash","ml_max":0.0},{"ingredient":{"name":"orange","role":"produce","parent":"citrus","abv":0.0,"sugar":12.4,"acid":0.8,"flavours":{"citrus":1.0,"fruity":0.33},"pour":3.75,"count":1.0,"unit":"slice","piece":75.0,"fat":0.0},"ml":0.0,"count":1.0,"unit":"twist","ml_max":0.0}],"method":"stirred","glass":"rocks","garnish":"orange twist","family":"old fashioned"}}','{}','2027-01-04 15:46:42.219272');
INSERT INTO "servings" VALUES(3,1,'{"kind":"cocktail","name":"Old Fashioned","recipe":{"name":"Old Fashioned","pours":[{"ingredient":{"name":"bourbon","role":"spirit","parent":"whiskey","abv":40.0,"sugar":0.0,"acid":0.0,"flavours":{"oaky":0.67,"sweet":0.33,"rich":0.33},"pour":50.0,"piece":0.0,"fat":0.0},"ml":60.0},{"ingredient":{"name":"simple syrup","role":"sweetener","parent":"syrup","abv":0.0,"sugar":61.5,"acid":0.0,"flavours":{"sweet":1.0},"pour":15.0,"piece":0.0,"fat":0.0,"contains":["sugar"]},"ml":7.5},{"ingredient":{"name":"Angostura bitters","role":"bitters","parent":"bitters","abv":44.7,"sugar":4.2,"acid":0.0,"flavours":{"bitter":1.0,"spicy":0.67},"pour":1.6,"count":2.0,"unit":"dash","piece":0.0,"fat":0.0},"ml":1.6,"count":2.0,"unit":"dash"}],"method":"built","glass":"rocks glass","garnish":"orange twist"}}','{"quiz":"any"}','2027-01-04 15:46:42.255073');
INSERT INTO "servings" VALUES(4,1,'{"kind":"wine","name":"Sauvignon Blanc","style":"Sauvignon Blanc","group":"white","abv":12.5,"flavours":{"citrus":1.0,"sour":1.0,"herbal":1.0,"fruity":0.67}}','null','2027-01-04 15:46:42.289767');
INSERT INTO "servings" VALUES(5,2,'{"kind":"cocktail","name":"Negroni","recipe":{"name":"Negroni","pours":[{"ingredient":{"name":"gin","role":"spirit","parent":"spirit","abv":40.0,"sugar":0.0,"acid":0.0,"flavours":{"herbal":0.67,"citrus":0.33,"floral":0.33},"pour":45.0,"piece":0.0,"fat":0.0},"ml":30.0},{"ingredient":{"name":"Campari","role":"amaro","parent":"bitter liqueur","abv":25.0,"sugar":24.0,"acid":0.0,"flavours":{"bitter":1.0,"sweet":0.67,"citrus":0.33},"pour":30.0,"piece":0.0,"fat":0.0},"ml":30.0},{"ingredient":{"name":"sweet vermouth","role":"fortified","parent":"vermouth","abv":16.0,"sugar":16.0,"acid":0.6,"flavours":{"sweet":0.67,"herbal":0.67,"bitter":0.33,"rich":0.33},"allergens":["sulphites"],"pour":30.0,"piece":0.0,"fat":0.0},"ml":30.0}],"method":"stirred","glass":"rocks glass","garnish":"orange slice","family":"negroni"}}','{"portion":{}}','2027-01-04 15:46:42.305245');
CREATE INDEX ix_ratings_change_id ON ratings (change_id);
CREATE INDEX ix_servings_profile_id ON servings (profile_id);
CREATE INDEX ix_changes_profile_id ON changes (profile_id);
CREATE INDEX ix_receipts_handled_at ON receipts (handled_at);
CREATE INDEX ix_inbox_queue ON inbox (sender, id);
CREATE INDEX ix_buttons_profile_id ON buttons (profile_id);
CREATE INDEX ix_ratings_history ON ratings (profile_id, rated_at, id, score);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('profiles',3);
INSERT INTO "sqlite_sequence" VALUES('changes',14);
INSERT INTO "sqlite_sequence" VALUES('servings',5);
INSERT INTO "sqlite_sequence" VALUES('ratings',5);
COMMIT;
