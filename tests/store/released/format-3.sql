-- A model-written project of format 3. Every later release must open it.
PRAGMA application_id = 1145656131;
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('3');
CREATE TABLE annotators (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, uuid TEXT DEFAULT '' NOT NULL, edits INTEGER DEFAULT '0' NOT NULL, 
	CONSTRAINT uq_annotators_name UNIQUE (name)
);
INSERT INTO "annotators" VALUES(1,'Lead','e6c8bea4720147de91284c1145ace100',5);
CREATE TABLE assignments (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	document_id INTEGER NOT NULL, 
	annotator_id INTEGER NOT NULL, 
	via TEXT NOT NULL, 
	blind BOOLEAN NOT NULL, 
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
	against_id INTEGER, via TEXT, 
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
INSERT INTO "documents" VALUES(1,1,'rain','en','train','625f61b71b8db8beaf0e3d6244da16f41be1b4c22f7bb0a016f5937ed1a983fe','It rained, so we left.
We ran, so we won.','ae168b7c7ba10abacc1e5922c937955f9212788fb3637aa683fc9873ea4e5c7a','text','{"speaker":"Ada"}');
INSERT INTO "documents" VALUES(2,2,'tr_1-2','tr','train','5c7ac475cd83ab1956813212e4cf827a9472a89209bda63debf147d486a717ed','Yağdı, yani gittik.
Koştuk, yani kazandık.','ca69b0005bb70c5c5506f3e611eba1bf8c8fd65e405b872302a20eae64922ae2','text','{}');
CREATE TABLE folded_texts (
	document_id INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	CONSTRAINT pk_folded_texts PRIMARY KEY (document_id), 
	CONSTRAINT fk_folded_texts_document_id FOREIGN KEY(document_id) REFERENCES documents (id) ON DELETE CASCADE
);
INSERT INTO "folded_texts" VALUES(1,'it rained, so we left.
we ran, so we won.');
INSERT INTO "folded_texts" VALUES(2,'yağdi, yani gittik.
koştuk, yani kazandik.');
CREATE TABLE imports (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	paths JSON NOT NULL, 
	finished BOOLEAN NOT NULL, 
	touched FLOAT NOT NULL
, step_id INTEGER);
INSERT INTO "imports" VALUES(1,'[]',1,1.79869292939001274109e+09,1);
INSERT INTO "imports" VALUES(2,'[]',0,1.79869292954534435273e+09,4);
INSERT INTO "imports" VALUES(3,'[]',1,1.79869292955096125603e+09,4);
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
INSERT INTO "links" VALUES(1,'[[11,13,7,11]]');
INSERT INTO "links" VALUES(2,'[[31,33,28,32]]');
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
INSERT INTO "marks" VALUES(1,0,1,'so','Contingency.Cause.Result','Explicit','11..13','starter labse',NULL,1,NULL,NULL,0);
INSERT INTO "marks" VALUES(1,0,2,'yani','Contingency.Cause.Result','Explicit','7..11','projection',NULL,2,NULL,NULL,0);
INSERT INTO "marks" VALUES(2,0,1,'so','Contingency.Cause.Result','Explicit','31..33','starter labse',0.76,NULL,2,'en	tr
so	yani
Contingency.Cause.Result	Contingency.Cause.Result',0);
INSERT INTO "marks" VALUES(2,0,2,'yani','Contingency.Cause.Result','Explicit','28..32','projection',0.76,NULL,NULL,NULL,0);
INSERT INTO "marks" VALUES(3,0,1,'so','Contingency.Cause.Result','Explicit','11..13','starter labse',NULL,1,NULL,NULL,0);
INSERT INTO "marks" VALUES(4,0,1,'so','Contingency.Cause.Result','Explicit','31..33','starter labse',0.9,NULL,2,'en
so
Contingency.Cause.Result',0);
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
INSERT INTO "pairs" VALUES(1,2,'en,tr',1,0,22,2,0,19,'labse',0.99,0,0,'reviewed',1,NULL);
INSERT INTO "pairs" VALUES(2,2,'en,tr',1,23,41,2,20,42,'labse',0.99,0,0,'unseen',8,0.9);
INSERT INTO "pairs" VALUES(3,3,'en',1,0,22,NULL,NULL,NULL,NULL,NULL,0,0,'reviewed',0,NULL);
INSERT INTO "pairs" VALUES(4,3,'en',1,23,41,NULL,NULL,NULL,NULL,NULL,0,0,'unseen',0,0.9);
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
	deleted BOOLEAN NOT NULL, merged INTEGER, via TEXT, 
	CONSTRAINT fk_relations_annotator_id FOREIGN KEY(annotator_id) REFERENCES annotators (id), 
	CONSTRAINT fk_relations_document_id FOREIGN KEY(document_id) REFERENCES documents (id) ON DELETE CASCADE, 
	CONSTRAINT fk_relations_source_id FOREIGN KEY(source_id) REFERENCES sources (id)
);
INSERT INTO "relations" VALUES(1,1,11,13,1,'Explicit','11..13','','','["Contingency.Cause.Result"]','{}','',0,'starter labse',NULL,NULL,'8a31e119-f6e5-450a-9155-43ae71898e34',1,0,NULL,NULL);
INSERT INTO "relations" VALUES(2,2,7,11,1,'Explicit','7..11','','','["Contingency.Cause.Result"]','{}','',0,'projection',NULL,NULL,'b8fda0c5-fecc-486c-a153-adcab61ed9da',1,0,NULL,NULL);
CREATE TABLE reviews (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	document_id INTEGER NOT NULL, 
	start INTEGER NOT NULL, 
	"end" INTEGER NOT NULL, 
	annotator_id INTEGER NOT NULL, 
	status TEXT NOT NULL, 
	covers TEXT NOT NULL, 
	changed FLOAT NOT NULL, via TEXT, 
	CONSTRAINT fk_reviews_annotator_id FOREIGN KEY(annotator_id) REFERENCES annotators (id), 
	CONSTRAINT fk_reviews_document_id FOREIGN KEY(document_id) REFERENCES documents (id) ON DELETE CASCADE
);
INSERT INTO "reviews" VALUES(1,1,0,22,1,'reviewed','altlex',1.79869292948697519305e+09,NULL);
INSERT INTO "reviews" VALUES(2,2,0,19,1,'reviewed','altlex',1.79869292948805332187e+09,NULL);
CREATE TABLE rulings (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	document_id INTEGER NOT NULL, 
	annotator_id INTEGER NOT NULL, 
	uuid TEXT NOT NULL, 
	reason TEXT NOT NULL, gold_uuid TEXT, 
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
INSERT INTO "sentences" VALUES(1,1,0,22,'[[0,2],[3,9],[9,10],[11,13],[14,16],[17,21],[21,22]]','[]');
INSERT INTO "sentences" VALUES(2,1,23,41,'[[23,25],[26,29],[29,30],[31,33],[34,36],[37,40],[40,41]]','[]');
INSERT INTO "sentences" VALUES(3,2,0,19,'[[0,5],[5,6],[7,11],[12,18],[18,19]]','[]');
INSERT INTO "sentences" VALUES(4,2,20,42,'[[20,26],[26,27],[28,32],[33,41],[41,42]]','[]');
CREATE TABLE settings (
	"key" TEXT NOT NULL, 
	value JSON, 
	CONSTRAINT pk_settings PRIMARY KEY ("key")
);
INSERT INTO "settings" VALUES('id','"622f6d17ff1ad9a1e6a209cbdd18b7ab"');
INSERT INTO "settings" VALUES('annotator',1);
INSERT INTO "settings" VALUES('recuts',3);
INSERT INTO "settings" VALUES('encoder','"labse"');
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
INSERT INTO "steps" VALUES(1,1,'Import en.txt and tr.txt',1.79869292939822316172e+09,NULL,NULL,0,'[]','[["imports",1,{"finished":false},{"finished":true}]]');
INSERT INTO "steps" VALUES(2,1,'Accept pair 1',1.79869292948938107488e+09,1,NULL,0,'[[1,0,22],[2,0,19]]','[["relations",1,null,{"deleted":false}],["relations",2,null,{"deleted":false}],["reviews",1,null,{"id":1,"document_id":1,"start":0,"end":22,"annotator_id":1,"status":"reviewed","covers":"altlex","changed":1798692929.4869752,"via":null}],["reviews",2,null,{"id":2,"document_id":2,"start":0,"end":19,"annotator_id":1,"status":"reviewed","covers":"altlex","changed":1798692929.4880533,"via":null}]]');
INSERT INTO "steps" VALUES(3,1,'Change en_1-2',1.7986929295113301277e+09,NULL,NULL,0,'[]','[["documents",1,{"name":"en_1-2"},{"name":"rain"}],["documents",1,{"metadata":{}},{"metadata":{"speaker":"Ada"}}]]');
INSERT INTO "steps" VALUES(4,1,'Remove tr_1-2',1.79869292956729054456e+09,NULL,NULL,0,'[]','[["homes",2,{"documents":[[1,[2]]],"pairs":[[1,[1,2]]]},{"documents":[[2,[2]]],"pairs":[[2,[1,2]]]}],["imports",3,{"finished":false},{"finished":true}]]');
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
INSERT INTO "suggestions" VALUES(2,1,31,33,'Explicit','31..33','','','[]','{}','',0,'starter labse',NULL,NULL,'[["Contingency.Cause.Result",0.8],["Expansion.Conjunction",0.1]]',0.9);
CREATE TABLE word_chances (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	document_id INTEGER NOT NULL, 
	start INTEGER NOT NULL, 
	"end" INTEGER NOT NULL, 
	chance FLOAT NOT NULL, 
	CONSTRAINT fk_word_chances_document_id FOREIGN KEY(document_id) REFERENCES documents (id) ON DELETE CASCADE
);
INSERT INTO "word_chances" VALUES(1,1,0,2,0.99);
INSERT INTO "word_chances" VALUES(2,1,3,9,0.99);
INSERT INTO "word_chances" VALUES(3,1,9,10,0.99);
INSERT INTO "word_chances" VALUES(4,1,11,13,0.99);
INSERT INTO "word_chances" VALUES(5,1,14,16,0.99);
INSERT INTO "word_chances" VALUES(6,1,17,21,0.99);
INSERT INTO "word_chances" VALUES(7,1,21,22,0.99);
INSERT INTO "word_chances" VALUES(8,2,0,5,0.99);
INSERT INTO "word_chances" VALUES(9,2,5,6,0.99);
INSERT INTO "word_chances" VALUES(10,2,7,11,0.99);
INSERT INTO "word_chances" VALUES(11,2,12,18,0.99);
INSERT INTO "word_chances" VALUES(12,2,18,19,0.99);
INSERT INTO "word_chances" VALUES(13,1,23,25,0.99);
INSERT INTO "word_chances" VALUES(14,1,26,29,0.99);
INSERT INTO "word_chances" VALUES(15,1,29,30,0.99);
INSERT INTO "word_chances" VALUES(16,1,31,33,0.99);
INSERT INTO "word_chances" VALUES(17,1,34,36,0.99);
INSERT INTO "word_chances" VALUES(18,1,37,40,0.99);
INSERT INTO "word_chances" VALUES(19,1,40,41,0.99);
INSERT INTO "word_chances" VALUES(20,2,20,26,0.99);
INSERT INTO "word_chances" VALUES(21,2,26,27,0.99);
INSERT INTO "word_chances" VALUES(22,2,28,32,0.99);
INSERT INTO "word_chances" VALUES(23,2,33,41,0.99);
INSERT INTO "word_chances" VALUES(24,2,41,42,0.99);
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
INSERT INTO "wordings" VALUES(2,'tr so','yani',NULL,2,'28..32',0.76,0);
INSERT INTO "wordings" VALUES(1,'tr so','yani',1,NULL,NULL,NULL,NULL);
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
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('annotators',1);
INSERT INTO "sqlite_sequence" VALUES('imports',3);
INSERT INTO "sqlite_sequence" VALUES('documents',2);
INSERT INTO "sqlite_sequence" VALUES('sentences',4);
INSERT INTO "sqlite_sequence" VALUES('pairs',4);
INSERT INTO "sqlite_sequence" VALUES('steps',4);
INSERT INTO "sqlite_sequence" VALUES('suggestions',2);
INSERT INTO "sqlite_sequence" VALUES('word_chances',24);
INSERT INTO "sqlite_sequence" VALUES('relations',2);
INSERT INTO "sqlite_sequence" VALUES('reviews',2);
COMMIT;
