-- A model-written project of format 4. Every later release must open it.
PRAGMA application_id = 1145656131;
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('4');
CREATE TABLE annotators (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, uuid TEXT DEFAULT '' NOT NULL, edits INTEGER DEFAULT '0' NOT NULL, 
	CONSTRAINT uq_annotators_name UNIQUE (name)
);
INSERT INTO "annotators" VALUES(1,'First','bb89db73e83046f4bd8bc1a2a747f127',4);
CREATE TABLE assignments (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	document_id INTEGER NOT NULL, 
	annotator_id INTEGER NOT NULL, 
	via TEXT NOT NULL, 
	blind BOOLEAN NOT NULL, checks BOOLEAN DEFAULT '0' NOT NULL, 
	CONSTRAINT fk_assignments_document_id FOREIGN KEY(document_id) REFERENCES documents (id) ON DELETE CASCADE, 
	CONSTRAINT fk_assignments_annotator_id FOREIGN KEY(annotator_id) REFERENCES annotators (id)
);
CREATE TABLE audits (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	subset TEXT NOT NULL, 
	language TEXT NOT NULL, 
	population INTEGER NOT NULL, 
	seed INTEGER NOT NULL, 
	sample JSON NOT NULL
);
CREATE TABLE checks (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	pair_id INTEGER NOT NULL, 
	annotator_id INTEGER NOT NULL, 
	language TEXT NOT NULL, 
	picked TEXT NOT NULL, 
	population INTEGER NOT NULL, 
	model TEXT NOT NULL, 
	words INTEGER NOT NULL, 
	pieces JSON NOT NULL, 
	wrong FLOAT NOT NULL, 
	missed FLOAT NOT NULL, 
	CONSTRAINT fk_checks_pair_id FOREIGN KEY(pair_id) REFERENCES pairs (id) ON DELETE CASCADE, 
	CONSTRAINT fk_checks_annotator_id FOREIGN KEY(annotator_id) REFERENCES annotators (id)
);
INSERT INTO "checks" VALUES(1,2,1,'en','',1,'starter labse',3,'[[0,1]]',9.99999999999999777955e-02,0.3);
INSERT INTO "checks" VALUES(2,3,1,'en','',1,'starter labse',3,'[[0,1]]',6.8999999999999950262e-02,0.0);
INSERT INTO "checks" VALUES(3,1,1,'en','',1,'starter labse',3,'[[0,1]]',6.8999999999999950262e-02,0.0);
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
	against_id INTEGER, via TEXT, stamp TEXT DEFAULT '' NOT NULL, lent_to INTEGER, 
	CONSTRAINT fk_decisions_against_id FOREIGN KEY(against_id) REFERENCES documents (id) ON DELETE CASCADE, 
	CONSTRAINT fk_decisions_annotator_id FOREIGN KEY(annotator_id) REFERENCES annotators (id), 
	CONSTRAINT fk_decisions_document_id FOREIGN KEY(document_id) REFERENCES documents (id) ON DELETE CASCADE
);
CREATE TABLE documents (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	import_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	language TEXT NOT NULL, 
	split TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	text TEXT NOT NULL, letters TEXT DEFAULT '' NOT NULL, origin TEXT DEFAULT 'text' NOT NULL, metadata JSON DEFAULT '{}' NOT NULL, 
	CONSTRAINT fk_documents_import_id FOREIGN KEY(import_id) REFERENCES imports (id) ON DELETE CASCADE
);
INSERT INTO "documents" VALUES(1,1,'en_1-3','en','train','bbe1fb4a7866bbe3ddf0c03f2e1925f76b747037ea0afadd2949df4aea8a9b15','so we left
to be yet
so it is','f4b15e3476c5e5b72f909632f6f8a93a95f33340a5ee62b50d95db1c33fccc40','text','{}');
INSERT INTO "documents" VALUES(2,1,'tr_1-3','tr','train','0deeae15e6adc744845af7792e1cb99e1688e1b42cca137fa21f7a81e538fc5b','yani gittik
olmak
yani öyle','24f3973b16b9348f85b24b43f17d6f3400aac4b7878bb3cd916108662df708c7','text','{}');
CREATE TABLE examples (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	sense TEXT NOT NULL, 
	language TEXT NOT NULL, 
	text TEXT NOT NULL, 
	source TEXT NOT NULL, 
	relation JSON NOT NULL, 
	document_id INTEGER
);
CREATE TABLE folded_texts (
	document_id INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	CONSTRAINT pk_folded_texts PRIMARY KEY (document_id), 
	CONSTRAINT fk_folded_texts_document_id FOREIGN KEY(document_id) REFERENCES documents (id) ON DELETE CASCADE
);
INSERT INTO "folded_texts" VALUES(1,'so we left
to be yet
so it is');
INSERT INTO "folded_texts" VALUES(2,'yani gittik
olmak
yani öyle');
CREATE TABLE guidelines (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	sense TEXT NOT NULL, 
	text TEXT NOT NULL
);
CREATE TABLE imports (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	paths JSON NOT NULL, 
	finished BOOLEAN NOT NULL, 
	touched FLOAT NOT NULL
, step_id INTEGER);
INSERT INTO "imports" VALUES(1,'["en.txt","tr.txt"]',1,1.7987056719132657051e+09,1);
CREATE TABLE lexicon (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	language TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	text TEXT NOT NULL, 
	word TEXT NOT NULL, 
	category TEXT NOT NULL, 
	senses TEXT NOT NULL, 
	never BOOLEAN NOT NULL, 
	default_sense TEXT
);
INSERT INTO "lexicon" VALUES(1,'en','to','to','','','',1,NULL);
CREATE TABLE link_edits (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	pair_id INTEGER NOT NULL, 
	annotator_id INTEGER NOT NULL, 
	link JSON NOT NULL, 
	present BOOLEAN NOT NULL, stamp TEXT DEFAULT '' NOT NULL, 
	CONSTRAINT fk_link_edits_annotator_id FOREIGN KEY(annotator_id) REFERENCES annotators (id), 
	CONSTRAINT fk_link_edits_pair_id FOREIGN KEY(pair_id) REFERENCES pairs (id) ON DELETE CASCADE
);
CREATE TABLE links (
	pair_id INTEGER NOT NULL, 
	links JSON NOT NULL, 
	CONSTRAINT pk_links PRIMARY KEY (pair_id), 
	CONSTRAINT fk_links_pair_id FOREIGN KEY(pair_id) REFERENCES pairs (id) ON DELETE CASCADE
);
INSERT INTO "links" VALUES(1,'[[0,2,0,4]]');
INSERT INTO "links" VALUES(2,'[]');
INSERT INTO "links" VALUES(3,'[[21,23,18,22]]');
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
	likeness TEXT, tentative BOOLEAN DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_marks PRIMARY KEY (pair_id, number, document_id), 
	CONSTRAINT fk_marks_pair_id FOREIGN KEY(pair_id) REFERENCES pairs (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "marks" VALUES(1,0,1,'so','Contingency.Cause.Result','Explicit','0..2','starter labse',NULL,1,NULL,NULL,0);
INSERT INTO "marks" VALUES(1,0,2,'yani','Contingency.Cause.Result','Explicit','0..4','starter labse',NULL,2,NULL,NULL,0);
INSERT INTO "marks" VALUES(2,0,1,'yet','Comparison.Contrast','Explicit','17..20','near miss',NULL,NULL,NULL,NULL,1);
INSERT INTO "marks" VALUES(3,0,1,'so','Contingency.Cause.Result','Explicit','21..23','starter labse',0.931,NULL,4,'en	tr
so	yani
Contingency.Cause.Result	Contingency.Cause.Result',0);
INSERT INTO "marks" VALUES(3,0,2,'yani','Contingency.Cause.Result','Explicit','18..22','starter labse',0.931,NULL,5,NULL,0);
CREATE TABLE merged_texts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	document_id INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	CONSTRAINT fk_merged_texts_document_id FOREIGN KEY(document_id) REFERENCES documents (id) ON DELETE CASCADE
);
CREATE TABLE merges (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	annotator_id INTEGER NOT NULL, 
	via TEXT NOT NULL, 
	edits INTEGER NOT NULL, 
	CONSTRAINT fk_merges_annotator_id FOREIGN KEY(annotator_id) REFERENCES annotators (id)
);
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
INSERT INTO "pairs" VALUES(1,1,'en,tr',1,0,10,2,0,11,'labse',0.99,0,0,'reviewed',1,NULL);
INSERT INTO "pairs" VALUES(2,1,'en,tr',1,11,20,2,12,17,'labse',0.99,0,0,'unseen',384,NULL);
INSERT INTO "pairs" VALUES(3,1,'en,tr',1,21,29,2,18,27,'labse',0.99,0,0,'unseen',1,0.931);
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
	deleted BOOLEAN NOT NULL, merged INTEGER, via TEXT, lineage TEXT DEFAULT '1' NOT NULL, lent_to INTEGER, 
	CONSTRAINT fk_relations_annotator_id FOREIGN KEY(annotator_id) REFERENCES annotators (id), 
	CONSTRAINT fk_relations_document_id FOREIGN KEY(document_id) REFERENCES documents (id) ON DELETE CASCADE, 
	CONSTRAINT fk_relations_source_id FOREIGN KEY(source_id) REFERENCES sources (id)
);
INSERT INTO "relations" VALUES(1,1,0,2,1,'Explicit','0..2','','','["Contingency.Cause.Result"]','{}','',0,'starter labse',NULL,NULL,'45c7e9ef-3086-470e-80f9-42f416658959',1,0,NULL,NULL,'1',NULL);
INSERT INTO "relations" VALUES(2,2,0,4,1,'Explicit','0..4','','','["Contingency.Cause.Result"]','{}','',0,'starter labse',NULL,NULL,'48232664-6e18-457e-93d3-e2741eeb804a',1,0,NULL,NULL,'1',NULL);
CREATE TABLE reviews (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	document_id INTEGER NOT NULL, 
	start INTEGER NOT NULL, 
	"end" INTEGER NOT NULL, 
	annotator_id INTEGER NOT NULL, 
	status TEXT NOT NULL, 
	covers TEXT NOT NULL, 
	changed FLOAT NOT NULL, via TEXT, stamp TEXT DEFAULT '' NOT NULL, lent_to INTEGER, 
	CONSTRAINT fk_reviews_annotator_id FOREIGN KEY(annotator_id) REFERENCES annotators (id), 
	CONSTRAINT fk_reviews_document_id FOREIGN KEY(document_id) REFERENCES documents (id) ON DELETE CASCADE
);
INSERT INTO "reviews" VALUES(1,1,0,10,1,'reviewed','altlex',1.79870567229944467542e+09,NULL,'e24fea4694061b79',NULL);
INSERT INTO "reviews" VALUES(2,2,0,11,1,'reviewed','altlex',1.79870567230186700824e+09,NULL,'2e80305ea3e775bf',NULL);
CREATE TABLE risks (
	pair_id INTEGER NOT NULL, 
	language TEXT NOT NULL, 
	document_id INTEGER NOT NULL, 
	start INTEGER NOT NULL, 
	status TEXT NOT NULL, 
	pieces INTEGER NOT NULL, 
	wrong FLOAT NOT NULL, 
	missed FLOAT NOT NULL, 
	found_wrong INTEGER, 
	found_missed INTEGER, 
	CONSTRAINT pk_risks PRIMARY KEY (pair_id, language, document_id), 
	CONSTRAINT fk_risks_pair_id FOREIGN KEY(pair_id) REFERENCES pairs (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "risks" VALUES(1,'en',1,0,'reviewed',1,6.8999999999999950262e-02,0.0,0,0);
INSERT INTO "risks" VALUES(1,'tr',2,0,'reviewed',1,6.8999999999999950262e-02,0.0,0,0);
INSERT INTO "risks" VALUES(2,'en',1,11,'unseen',0,0.0,0.3,NULL,NULL);
INSERT INTO "risks" VALUES(2,'tr',2,12,'unseen',0,0.0,0.0,NULL,NULL);
INSERT INTO "risks" VALUES(3,'en',1,21,'unseen',1,6.8999999999999950262e-02,0.0,NULL,NULL);
INSERT INTO "risks" VALUES(3,'tr',2,18,'unseen',1,6.8999999999999950262e-02,0.0,NULL,NULL);
CREATE TABLE rulings (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	document_id INTEGER NOT NULL, 
	annotator_id INTEGER NOT NULL, 
	uuid TEXT NOT NULL, 
	reason TEXT NOT NULL, gold_uuid TEXT, challenged BOOLEAN DEFAULT '0' NOT NULL, 
	CONSTRAINT fk_rulings_document_id FOREIGN KEY(document_id) REFERENCES documents (id) ON DELETE CASCADE, 
	CONSTRAINT fk_rulings_annotator_id FOREIGN KEY(annotator_id) REFERENCES annotators (id)
);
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
INSERT INTO "sentences" VALUES(1,1,0,10,'[[0,2],[3,5],[6,10]]','[]');
INSERT INTO "sentences" VALUES(2,1,11,20,'[[11,13],[14,16],[17,20]]','[]');
INSERT INTO "sentences" VALUES(3,1,21,29,'[[21,23],[24,26],[27,29]]','[]');
INSERT INTO "sentences" VALUES(4,2,0,11,'[[0,4],[5,11]]','[]');
INSERT INTO "sentences" VALUES(5,2,12,17,'[[12,17]]','[]');
INSERT INTO "sentences" VALUES(6,2,18,27,'[[18,22],[23,27]]','[]');
CREATE TABLE settings (
	"key" TEXT NOT NULL, 
	value JSON, 
	CONSTRAINT pk_settings PRIMARY KEY ("key")
);
INSERT INTO "settings" VALUES('id','"c1e62b4c1e22b7f3003724ce08cfe490"');
INSERT INTO "settings" VALUES('annotator',1);
INSERT INTO "settings" VALUES('recuts',1);
INSERT INTO "settings" VALUES('encoder','"labse"');
INSERT INTO "settings" VALUES('goal','{"language":"en","target":0.9,"picked":""}');
CREATE TABLE source_files (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	source_id INTEGER NOT NULL, 
	path TEXT NOT NULL, 
	content BLOB NOT NULL, 
	CONSTRAINT fk_source_files_source_id FOREIGN KEY(source_id) REFERENCES sources (id) ON DELETE CASCADE
);
CREATE TABLE sources (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	document_id INTEGER NOT NULL, 
	annotator_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	encoding TEXT NOT NULL, import_id INTEGER DEFAULT '0' NOT NULL, repeats JSON DEFAULT '[]' NOT NULL, 
	CONSTRAINT fk_sources_annotator_id FOREIGN KEY(annotator_id) REFERENCES annotators (id), 
	CONSTRAINT fk_sources_document_id FOREIGN KEY(document_id) REFERENCES documents (id) ON DELETE CASCADE
);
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
INSERT INTO "steps" VALUES(1,1,'Import en.txt and tr.txt',1.79870567192435765269e+09,NULL,NULL,0,'[]','[["imports",1,{"finished":false},{"finished":true}]]');
INSERT INTO "steps" VALUES(2,1,'Accept pair 1',1.79870567230323553085e+09,1,NULL,0,'[[1,0,10],[2,0,11]]','[["relations",1,null,{"deleted":false}],["relations",2,null,{"deleted":false}],["reviews",1,null,{"id":1,"document_id":1,"start":0,"end":10,"annotator_id":1,"status":"reviewed","covers":"altlex","changed":1798705672.2994447,"via":null,"stamp":"e24fea4694061b79","lent_to":null}],["reviews",2,null,{"id":2,"document_id":2,"start":0,"end":11,"annotator_id":1,"status":"reviewed","covers":"altlex","changed":1798705672.301867,"via":null,"stamp":"2e80305ea3e775bf","lent_to":null}]]');
INSERT INTO "steps" VALUES(3,1,'Never propose “to”',1.7987056723148319721e+09,NULL,NULL,0,'[]','[["lexicon",1,null,{"text":"to","word":"","category":"","senses":"","never":true,"default_sense":null,"language":"en","key":"to","id":1}]]');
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
INSERT INTO "suggestions" VALUES(1,1,0,2,'Explicit','0..2','','','[]','{}','',0,'starter labse',NULL,NULL,'[["Contingency.Cause.Result",0.8],["Expansion.Conjunction",0.1]]',0.931);
INSERT INTO "suggestions" VALUES(2,2,0,4,'Explicit','0..4','','','[]','{}','',0,'starter labse',NULL,NULL,'[["Contingency.Cause.Result",0.8],["Expansion.Conjunction",0.1]]',0.931);
INSERT INTO "suggestions" VALUES(3,1,11,13,'Explicit','11..13','','','[]','{}','',0,'starter labse',NULL,NULL,'[["Contingency.Cause.Reason",0.8],["Expansion.Conjunction",0.1]]',0.9);
INSERT INTO "suggestions" VALUES(4,1,21,23,'Explicit','21..23','','','[]','{}','',0,'starter labse',NULL,NULL,'[["Contingency.Cause.Result",0.8],["Expansion.Conjunction",0.1]]',0.931);
INSERT INTO "suggestions" VALUES(5,2,18,22,'Explicit','18..22','','','[]','{}','',0,'starter labse',NULL,NULL,'[["Contingency.Cause.Result",0.8],["Expansion.Conjunction",0.1]]',0.931);
CREATE TABLE turns (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	annotator_id INTEGER NOT NULL, 
	stamp TEXT NOT NULL, 
	count INTEGER NOT NULL, 
	CONSTRAINT fk_turns_annotator_id FOREIGN KEY(annotator_id) REFERENCES annotators (id)
);
CREATE TABLE word_chances (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	document_id INTEGER NOT NULL, 
	start INTEGER NOT NULL, 
	"end" INTEGER NOT NULL, 
	chance FLOAT NOT NULL, near_miss JSON, 
	CONSTRAINT fk_word_chances_document_id FOREIGN KEY(document_id) REFERENCES documents (id) ON DELETE CASCADE
);
INSERT INTO "word_chances" VALUES(1,1,0,2,0.0,NULL);
INSERT INTO "word_chances" VALUES(2,1,3,5,0.0,NULL);
INSERT INTO "word_chances" VALUES(3,1,6,10,0.0,NULL);
INSERT INTO "word_chances" VALUES(4,2,0,4,0.0,NULL);
INSERT INTO "word_chances" VALUES(5,2,5,11,0.0,NULL);
INSERT INTO "word_chances" VALUES(6,1,11,13,0.0,NULL);
INSERT INTO "word_chances" VALUES(7,1,14,16,0.0,NULL);
INSERT INTO "word_chances" VALUES(8,1,17,20,0.3,'[1, "Explicit", 0.3, [["Comparison.Contrast", 0.7]]]');
INSERT INTO "word_chances" VALUES(9,2,12,17,0.0,NULL);
INSERT INTO "word_chances" VALUES(10,1,21,23,0.0,NULL);
INSERT INTO "word_chances" VALUES(11,1,24,26,0.0,NULL);
INSERT INTO "word_chances" VALUES(12,1,27,29,0.0,NULL);
INSERT INTO "word_chances" VALUES(13,2,18,22,0.0,NULL);
INSERT INTO "word_chances" VALUES(14,2,23,27,0.0,NULL);
CREATE TABLE wordings (
	pair_id INTEGER NOT NULL, 
	source TEXT NOT NULL, 
	target TEXT NOT NULL, 
	kept BOOLEAN, 
	document_id INTEGER, 
	signal TEXT, 
	estimate FLOAT, 
	tentative BOOLEAN, 
	CONSTRAINT fk_wordings_pair_id FOREIGN KEY(pair_id) REFERENCES pairs (id) ON DELETE CASCADE
);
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
CREATE INDEX ix_assignments_document_id ON assignments (document_id);
CREATE INDEX ix_rulings_document_id ON rulings (document_id);
CREATE INDEX ix_word_chances_document_id_start_end ON word_chances (document_id, start, "end");
CREATE INDEX ix_wordings_pair_id ON wordings (pair_id);
CREATE INDEX ix_wordings_source_target_kept_pair_id ON wordings (source, target, kept, pair_id) WHERE kept IS NOT NULL;
CREATE INDEX ix_wordings_target_source_tentative_estimate ON wordings (target, source, tentative, estimate) WHERE kept IS NULL;
CREATE INDEX ix_documents_letters_language ON documents (letters, language);
CREATE UNIQUE INDEX ix_turns_annotator_id_stamp ON turns (annotator_id, stamp);
CREATE INDEX ix_merged_texts_document_id ON merged_texts (document_id);
CREATE INDEX ix_marks_text ON marks (text) WHERE relation_id IS NOT NULL;
CREATE UNIQUE INDEX ix_lexicon_language_key ON lexicon (language, "key");
CREATE INDEX ix_risks_language ON risks (language) WHERE found_wrong IS NOT NULL;
CREATE INDEX ix_checks_pair_id ON checks (pair_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('annotators',1);
INSERT INTO "sqlite_sequence" VALUES('imports',1);
INSERT INTO "sqlite_sequence" VALUES('documents',2);
INSERT INTO "sqlite_sequence" VALUES('sentences',6);
INSERT INTO "sqlite_sequence" VALUES('pairs',3);
INSERT INTO "sqlite_sequence" VALUES('steps',3);
INSERT INTO "sqlite_sequence" VALUES('suggestions',5);
INSERT INTO "sqlite_sequence" VALUES('word_chances',14);
INSERT INTO "sqlite_sequence" VALUES('checks',3);
INSERT INTO "sqlite_sequence" VALUES('relations',2);
INSERT INTO "sqlite_sequence" VALUES('reviews',2);
INSERT INTO "sqlite_sequence" VALUES('lexicon',1);
COMMIT;
