-- A model-written project of format 1. Every later release must open it.
PRAGMA application_id = 1145656131;
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('1');
CREATE TABLE annotators (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, 
	CONSTRAINT uq_annotators_name UNIQUE (name)
);
INSERT INTO "annotators" VALUES(1,'curator');
CREATE TABLE audits (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	subset TEXT NOT NULL, 
	language TEXT NOT NULL, 
	population INTEGER NOT NULL, 
	seed INTEGER NOT NULL, 
	sample JSON NOT NULL
);
CREATE TABLE cues (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	document_id INTEGER NOT NULL, 
	start INTEGER NOT NULL, 
	"end" INTEGER NOT NULL, 
	shown INTEGER NOT NULL, 
	hidden INTEGER NOT NULL, 
	CONSTRAINT fk_cues_document_id FOREIGN KEY(document_id) REFERENCES documents (id) ON DELETE CASCADE
);
CREATE TABLE decisions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	document_id INTEGER NOT NULL, 
	start INTEGER NOT NULL, 
	"end" INTEGER NOT NULL, 
	annotator_id INTEGER NOT NULL, 
	signal TEXT NOT NULL, 
	verdict TEXT NOT NULL, 
	against_id INTEGER, 
	CONSTRAINT fk_decisions_against_id FOREIGN KEY(against_id) REFERENCES documents (id) ON DELETE CASCADE, 
	CONSTRAINT fk_decisions_annotator_id FOREIGN KEY(annotator_id) REFERENCES annotators (id), 
	CONSTRAINT fk_decisions_document_id FOREIGN KEY(document_id) REFERENCES documents (id) ON DELETE CASCADE
);
INSERT INTO "decisions" VALUES(1,2,5,7,1,'5..7','rejected',NULL);
CREATE TABLE documents (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	import_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	language TEXT NOT NULL, 
	split TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	text TEXT NOT NULL, 
	CONSTRAINT fk_documents_import_id FOREIGN KEY(import_id) REFERENCES imports (id) ON DELETE CASCADE
);
INSERT INTO "documents" VALUES(1,1,'en_1-3','en','train','05271f6232e561cbb3c316a2d465a3d5e8d5c2dad734e92db63cacf66c42db6d','It rained, so we stayed.
But it was fine.
Thank you.');
INSERT INTO "documents" VALUES(2,1,'zh_1-3','zh','train','7a009bcd228945f8d27d3c7b001cde87b25863d2bff2caaebb282cba2f86fd13','因为下雨，所以我们留下了。
还好。
猫在睡觉。');
INSERT INTO "documents" VALUES(3,2,'talk','tr','train','51ad95a22057573461ae15aae7f8ffeeb19648c3bc6c44d727958ef726e95799','Ama uzak.');
CREATE TABLE folded_texts (
	document_id INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	CONSTRAINT pk_folded_texts PRIMARY KEY (document_id), 
	CONSTRAINT fk_folded_texts_document_id FOREIGN KEY(document_id) REFERENCES documents (id) ON DELETE CASCADE
);
INSERT INTO "folded_texts" VALUES(1,'it rained, so we stayed.
but it was fine.
thank you.');
INSERT INTO "folded_texts" VALUES(2,'因为下雨，所以我们留下了。
还好。
猫在睡觉。');
INSERT INTO "folded_texts" VALUES(3,'ama uzak.');
CREATE TABLE imports (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	paths JSON NOT NULL, 
	finished BOOLEAN NOT NULL, 
	touched FLOAT NOT NULL
);
INSERT INTO "imports" VALUES(1,'["en.txt","zh.txt"]',1,1.79826192705432462695e+09);
INSERT INTO "imports" VALUES(2,'["pdtb"]',1,1.79826192727027082442e+09);
CREATE TABLE link_edits (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	pair_id INTEGER NOT NULL, 
	annotator_id INTEGER NOT NULL, 
	link JSON NOT NULL, 
	present BOOLEAN NOT NULL, 
	CONSTRAINT fk_link_edits_annotator_id FOREIGN KEY(annotator_id) REFERENCES annotators (id), 
	CONSTRAINT fk_link_edits_pair_id FOREIGN KEY(pair_id) REFERENCES pairs (id) ON DELETE CASCADE
);
CREATE TABLE links (
	pair_id INTEGER NOT NULL, 
	links JSON NOT NULL, 
	CONSTRAINT pk_links PRIMARY KEY (pair_id), 
	CONSTRAINT fk_links_pair_id FOREIGN KEY(pair_id) REFERENCES pairs (id) ON DELETE CASCADE
);
INSERT INTO "links" VALUES(1,'[[11,13,5,7]]');
INSERT INTO "links" VALUES(2,'[]');
INSERT INTO "links" VALUES(3,'[]');
CREATE TABLE marks (
	pair_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	document_id INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	sense TEXT, 
	type TEXT, 
	signal TEXT NOT NULL, 
	origin TEXT NOT NULL, 
	confidence FLOAT, 
	relation_id INTEGER, 
	suggestion_id INTEGER, 
	likeness TEXT, 
	CONSTRAINT pk_marks PRIMARY KEY (pair_id, number, document_id), 
	CONSTRAINT fk_marks_pair_id FOREIGN KEY(pair_id) REFERENCES pairs (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "marks" VALUES(1,0,1,'so','Contingency.Cause.Result','Explicit','11..13','starter labse',NULL,2,NULL,NULL);
INSERT INTO "marks" VALUES(1,0,2,'因为…所以','Contingency.Cause.Result','Explicit','0..2;5..7','starter labse',NULL,1,NULL,NULL);
INSERT INTO "marks" VALUES(2,0,1,'but','Comparison.Contrast','Explicit','25..28','starter labse',0.9,NULL,3,'en	zh
but	
Comparison.Contrast	');
INSERT INTO "marks" VALUES(4,0,3,'ama','Comparison.Contrast','Explicit','0..3','import',NULL,3,NULL,NULL);
CREATE TABLE models (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	language TEXT NOT NULL, 
	encoder TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	active BOOLEAN NOT NULL, 
	made FLOAT NOT NULL, 
	report JSON NOT NULL, 
	parts JSON NOT NULL, 
	weights BLOB
);
CREATE TABLE pairs (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	import_id INTEGER NOT NULL, 
	languages TEXT NOT NULL, 
	source_id INTEGER NOT NULL, 
	source_start INTEGER NOT NULL, 
	source_end INTEGER NOT NULL, 
	target_id INTEGER, 
	target_start INTEGER, 
	target_end INTEGER, 
	aligner TEXT, 
	score FLOAT, 
	weak BOOLEAN NOT NULL, 
	stale BOOLEAN NOT NULL, 
	status TEXT NOT NULL, 
	flags INTEGER NOT NULL, 
	confidence FLOAT, 
	CONSTRAINT fk_pairs_import_id FOREIGN KEY(import_id) REFERENCES imports (id) ON DELETE CASCADE, 
	CONSTRAINT fk_pairs_source_id FOREIGN KEY(source_id) REFERENCES documents (id) ON DELETE CASCADE, 
	CONSTRAINT fk_pairs_target_id FOREIGN KEY(target_id) REFERENCES documents (id) ON DELETE CASCADE
);
INSERT INTO "pairs" VALUES(1,1,'en,zh',1,0,24,2,0,13,'labse',0.99,0,0,'reviewed',1,NULL);
INSERT INTO "pairs" VALUES(2,1,'en,zh',1,25,41,2,14,17,'labse',0.99,0,0,'unseen',16,0.9);
INSERT INTO "pairs" VALUES(3,1,'en,zh',1,42,52,2,18,23,'labse',0.99,0,0,'discarded',0,NULL);
INSERT INTO "pairs" VALUES(4,2,'tr',3,0,9,NULL,NULL,NULL,NULL,NULL,0,1,'reviewed',0,NULL);
CREATE TABLE picks (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, 
	pair_id INTEGER NOT NULL, 
	CONSTRAINT fk_picks_pair_id FOREIGN KEY(pair_id) REFERENCES pairs (id) ON DELETE CASCADE
);
CREATE TABLE relations (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	document_id INTEGER NOT NULL, 
	start INTEGER NOT NULL, 
	"end" INTEGER NOT NULL, 
	annotator_id INTEGER NOT NULL, 
	type TEXT, 
	signal TEXT NOT NULL, 
	arg1 TEXT NOT NULL, 
	arg2 TEXT NOT NULL, 
	senses JSON NOT NULL, 
	extras JSON NOT NULL, 
	note TEXT NOT NULL, 
	unsure BOOLEAN NOT NULL, 
	origin TEXT NOT NULL, 
	source_id INTEGER, 
	source_line INTEGER, 
	uuid TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	deleted BOOLEAN NOT NULL, 
	CONSTRAINT fk_relations_annotator_id FOREIGN KEY(annotator_id) REFERENCES annotators (id), 
	CONSTRAINT fk_relations_document_id FOREIGN KEY(document_id) REFERENCES documents (id) ON DELETE CASCADE, 
	CONSTRAINT fk_relations_source_id FOREIGN KEY(source_id) REFERENCES sources (id)
);
INSERT INTO "relations" VALUES(1,2,0,7,1,'Explicit','0..2;5..7','','','["Contingency.Cause.Result"]','{}','',0,'starter labse',NULL,NULL,'45f78f40-b3af-4f97-9f1b-39cffdc14954',1,0);
INSERT INTO "relations" VALUES(2,1,11,13,1,'Explicit','11..13','','','["Contingency.Cause.Result"]','{}','',0,'starter labse',NULL,NULL,'40330e04-ed0d-470b-9e82-734774fdb6c7',1,0);
INSERT INTO "relations" VALUES(3,3,0,3,1,'Explicit','0..3','','4..8','["Comparison.Contrast"]','{}','',0,'import',1,1,'d40909b3-77ca-4b45-a9dd-a7fe6af7cc00',1,0);
CREATE TABLE reviews (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	document_id INTEGER NOT NULL, 
	start INTEGER NOT NULL, 
	"end" INTEGER NOT NULL, 
	annotator_id INTEGER NOT NULL, 
	status TEXT NOT NULL, 
	covers TEXT NOT NULL, 
	changed FLOAT NOT NULL, 
	CONSTRAINT fk_reviews_annotator_id FOREIGN KEY(annotator_id) REFERENCES annotators (id), 
	CONSTRAINT fk_reviews_document_id FOREIGN KEY(document_id) REFERENCES documents (id) ON DELETE CASCADE
);
INSERT INTO "reviews" VALUES(1,1,0,24,1,'reviewed','altlex',1.79826192720893979076e+09);
INSERT INTO "reviews" VALUES(2,2,0,13,1,'reviewed','altlex',1.79826192721068501469e+09);
INSERT INTO "reviews" VALUES(3,3,0,9,1,'reviewed','all',1.79826192725623273853e+09);
INSERT INTO "reviews" VALUES(4,1,42,52,1,'discarded','altlex',1.79826192728958249092e+09);
INSERT INTO "reviews" VALUES(5,2,18,23,1,'discarded','altlex',1.79826192729033827776e+09);
CREATE TABLE schemes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	data JSON NOT NULL
);
CREATE TABLE sentences (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	document_id INTEGER NOT NULL, 
	start INTEGER NOT NULL, 
	"end" INTEGER NOT NULL, 
	tokens JSON NOT NULL, 
	lines JSON NOT NULL, 
	CONSTRAINT fk_sentences_document_id FOREIGN KEY(document_id) REFERENCES documents (id) ON DELETE CASCADE
);
INSERT INTO "sentences" VALUES(1,1,0,24,'[[0,2],[3,9],[9,10],[11,13],[14,16],[17,23],[23,24]]','[]');
INSERT INTO "sentences" VALUES(2,1,25,41,'[[25,28],[29,31],[32,35],[36,40],[40,41]]','[]');
INSERT INTO "sentences" VALUES(3,1,42,52,'[[42,47],[48,51],[51,52]]','[]');
INSERT INTO "sentences" VALUES(4,2,0,13,'[[0,2],[2,4],[4,5],[5,7],[7,9],[9,11],[11,12],[12,13]]','[]');
INSERT INTO "sentences" VALUES(5,2,14,17,'[[14,16],[16,17]]','[]');
INSERT INTO "sentences" VALUES(6,2,18,23,'[[18,19],[19,20],[20,22],[22,23]]','[]');
INSERT INTO "sentences" VALUES(7,3,0,9,'[[0,3],[4,8],[8,9]]','[]');
CREATE TABLE settings (
	"key" TEXT NOT NULL, 
	value JSON, 
	CONSTRAINT pk_settings PRIMARY KEY ("key")
);
INSERT INTO "settings" VALUES('annotator',1);
INSERT INTO "settings" VALUES('encoder','"labse"');
CREATE TABLE source_files (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	source_id INTEGER NOT NULL, 
	path TEXT NOT NULL, 
	content BLOB NOT NULL, 
	CONSTRAINT fk_source_files_source_id FOREIGN KEY(source_id) REFERENCES sources (id) ON DELETE CASCADE
);
INSERT INTO "source_files" VALUES(1,1,'raw/talk',X'416D6120757A616B2E');
INSERT INTO "source_files" VALUES(2,1,'ann/talk',X'4578706C696369747C302E2E337C7C7C7C7C7C7C436F6D70617269736F6E2E436F6E74726173747C7C7C7C7C7C7C7C7C7C7C7C342E2E387C7C7C7C7C7C7C7C7C7C7C7C7C0A');
CREATE TABLE sources (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	document_id INTEGER NOT NULL, 
	annotator_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	encoding TEXT NOT NULL, 
	CONSTRAINT fk_sources_annotator_id FOREIGN KEY(annotator_id) REFERENCES annotators (id), 
	CONSTRAINT fk_sources_document_id FOREIGN KEY(document_id) REFERENCES documents (id) ON DELETE CASCADE
);
INSERT INTO "sources" VALUES(1,3,1,'ann/talk','812cf43e177bddc1e9ccb97a1ef8823e9a380b13275611e935337ccd176c0452','utf-8');
CREATE TABLE steps (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	annotator_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	made FLOAT NOT NULL, 
	pair_id INTEGER, 
	relation_id INTEGER, 
	undone BOOLEAN NOT NULL, 
	places JSON NOT NULL, 
	changes JSON NOT NULL, 
	CONSTRAINT fk_steps_annotator_id FOREIGN KEY(annotator_id) REFERENCES annotators (id)
);
INSERT INTO "steps" VALUES(1,1,'Add the piece “因为”',1.79826192717786860464e+09,1,NULL,0,'[[1,0,24],[2,0,13]]','[["relations",1,null,{"id":1,"document_id":2,"start":0,"end":7,"annotator_id":1,"type":"Explicit","signal":"0..2;5..7","arg1":"","arg2":"","senses":["Contingency.Cause.Result"],"extras":{},"note":"","unsure":false,"origin":"starter labse","source_id":null,"source_line":null,"uuid":"45f78f40-b3af-4f97-9f1b-39cffdc14954","revision":1,"deleted":false}],["decisions",1,null,{"id":1,"document_id":2,"start":5,"end":7,"annotator_id":1,"signal":"5..7","verdict":"rejected","against_id":null}]]');
INSERT INTO "steps" VALUES(2,1,'Accept pair 1',1.79826192721096944811e+09,1,NULL,0,'[[1,0,24],[2,0,13]]','[["relations",2,null,{"id":2,"document_id":1,"start":11,"end":13,"annotator_id":1,"type":"Explicit","signal":"11..13","arg1":"","arg2":"","senses":["Contingency.Cause.Result"],"extras":{},"note":"","unsure":false,"origin":"starter labse","source_id":null,"source_line":null,"uuid":"40330e04-ed0d-470b-9e82-734774fdb6c7","revision":1,"deleted":false}],["reviews",1,null,{"id":1,"document_id":1,"start":0,"end":24,"annotator_id":1,"status":"reviewed","covers":"altlex","changed":1798261927.2089398}],["reviews",2,null,{"id":2,"document_id":2,"start":0,"end":13,"annotator_id":1,"status":"reviewed","covers":"altlex","changed":1798261927.210685}]]');
INSERT INTO "steps" VALUES(3,1,'Discard pair 3',1.79826192729059433934e+09,3,NULL,0,'[[1,42,52],[2,18,23]]','[["reviews",4,null,{"id":4,"document_id":1,"start":42,"end":52,"annotator_id":1,"status":"discarded","covers":"altlex","changed":1798261927.2895825}],["reviews",5,null,{"id":5,"document_id":2,"start":18,"end":23,"annotator_id":1,"status":"discarded","covers":"altlex","changed":1798261927.2903383}]]');
CREATE TABLE suggestions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	document_id INTEGER NOT NULL, 
	start INTEGER NOT NULL, 
	"end" INTEGER NOT NULL, 
	type TEXT, 
	signal TEXT NOT NULL, 
	arg1 TEXT NOT NULL, 
	arg2 TEXT NOT NULL, 
	senses JSON NOT NULL, 
	extras JSON NOT NULL, 
	note TEXT NOT NULL, 
	unsure BOOLEAN NOT NULL, 
	origin TEXT NOT NULL, 
	source_id INTEGER, 
	source_line INTEGER, 
	ranking JSON NOT NULL, 
	confidence FLOAT, 
	CONSTRAINT fk_suggestions_document_id FOREIGN KEY(document_id) REFERENCES documents (id) ON DELETE CASCADE, 
	CONSTRAINT fk_suggestions_source_id FOREIGN KEY(source_id) REFERENCES sources (id)
);
INSERT INTO "suggestions" VALUES(1,1,11,13,'Explicit','11..13','','','[]','{}','',0,'starter labse',NULL,NULL,'[["Contingency.Cause.Result",0.8],["Expansion.Conjunction",0.1]]',0.9);
INSERT INTO "suggestions" VALUES(2,2,5,7,'Explicit','5..7','','','[]','{}','',0,'starter labse',NULL,NULL,'[["Contingency.Cause.Result",0.8],["Expansion.Conjunction",0.1]]',0.9);
INSERT INTO "suggestions" VALUES(3,1,25,28,'Explicit','25..28','','','[]','{}','',0,'starter labse',NULL,NULL,'[["Comparison.Contrast",0.8],["Expansion.Conjunction",0.1]]',0.9);
CREATE INDEX ix_documents_digest_language ON documents (digest, language);
CREATE INDEX ix_documents_import_id ON documents (import_id);
CREATE INDEX ix_documents_language_split_import_id ON documents (language, split, import_id);
CREATE INDEX ix_documents_name ON documents (name);
CREATE INDEX ix_steps_undone ON steps (undone);
CREATE INDEX ix_cues_document_id_start_end ON cues (document_id, start, "end");
CREATE INDEX ix_decisions_against_id ON decisions (against_id);
CREATE INDEX ix_decisions_document_id_start_end ON decisions (document_id, start, "end");
CREATE INDEX ix_pairs_import_id ON pairs (import_id);
CREATE INDEX ix_pairs_languages_status_flags_import_id ON pairs (languages, status, flags, import_id);
CREATE INDEX ix_pairs_source_id_source_start_source_end ON pairs (source_id, source_start, source_end);
CREATE INDEX ix_pairs_target_id_target_start_target_end ON pairs (target_id, target_start, target_end);
CREATE INDEX ix_pairs_waiting ON pairs (id, import_id) WHERE (stale AND status = 'unseen' OR (target_id IS NOT NULL AND score IS NULL AND status != 'discarded'));
CREATE INDEX ix_reviews_document_id_start_end ON reviews (document_id, start, "end");
CREATE INDEX ix_reviews_status_document_id_start_changed ON reviews (status, document_id, start, changed);
CREATE INDEX ix_sentences_document_id_start_end ON sentences (document_id, start, "end");
CREATE INDEX ix_sources_document_id ON sources (document_id);
CREATE INDEX ix_link_edits_pair_id ON link_edits (pair_id);
CREATE INDEX ix_marks_likeness_confidence ON marks (likeness, confidence) WHERE likeness IS NOT NULL;
CREATE INDEX ix_picks_name_pair_id ON picks (name, pair_id);
CREATE INDEX ix_picks_pair_id ON picks (pair_id);
CREATE INDEX ix_relations_document_id_start_end ON relations (document_id, start, "end");
CREATE INDEX ix_relations_source_id ON relations (source_id);
CREATE INDEX ix_source_files_source_id ON source_files (source_id);
CREATE INDEX ix_suggestions_document_id_start_end ON suggestions (document_id, start, "end");
CREATE INDEX ix_suggestions_source_id ON suggestions (source_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('annotators',1);
INSERT INTO "sqlite_sequence" VALUES('imports',2);
INSERT INTO "sqlite_sequence" VALUES('documents',3);
INSERT INTO "sqlite_sequence" VALUES('sentences',7);
INSERT INTO "sqlite_sequence" VALUES('pairs',4);
INSERT INTO "sqlite_sequence" VALUES('suggestions',3);
INSERT INTO "sqlite_sequence" VALUES('relations',3);
INSERT INTO "sqlite_sequence" VALUES('decisions',1);
INSERT INTO "sqlite_sequence" VALUES('steps',3);
INSERT INTO "sqlite_sequence" VALUES('reviews',5);
INSERT INTO "sqlite_sequence" VALUES('sources',1);
INSERT INTO "sqlite_sequence" VALUES('source_files',2);
COMMIT;
