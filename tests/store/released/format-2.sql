-- A model-written project of format 2. Every later release must open it.
PRAGMA application_id = 1145656131;
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('2');
CREATE TABLE annotators (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, uuid TEXT DEFAULT '' NOT NULL, edits INTEGER DEFAULT '0' NOT NULL, 
	CONSTRAINT uq_annotators_name UNIQUE (name)
);
INSERT INTO "annotators" VALUES(1,'First','96e280a974df470f976d1566a2b4f237',3);
INSERT INTO "annotators" VALUES(2,'Second','1cb73dadd07e498fa0cca58f148e8916',1);
INSERT INTO "annotators" VALUES(3,'gold','e88577b91630477a9defd2c006b3d0a0',1);
CREATE TABLE assignments (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	document_id INTEGER NOT NULL, 
	annotator_id INTEGER NOT NULL, 
	via TEXT NOT NULL, 
	blind BOOLEAN NOT NULL, 
	CONSTRAINT fk_assignments_document_id FOREIGN KEY(document_id) REFERENCES documents (id) ON DELETE CASCADE, 
	CONSTRAINT fk_assignments_annotator_id FOREIGN KEY(annotator_id) REFERENCES annotators (id)
);
INSERT INTO "assignments" VALUES(1,1,2,'8532fb71f8386fcd97fa1e0dfeba6327',1);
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
	text TEXT NOT NULL, 
	CONSTRAINT fk_documents_import_id FOREIGN KEY(import_id) REFERENCES imports (id) ON DELETE CASCADE
);
INSERT INTO "documents" VALUES(1,1,'a','en','train','447fc633cab9ee8eeee984576a146627467a3589dab9abfcd64f17efe9e72868','It rained, so we left.
');
CREATE TABLE folded_texts (
	document_id INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	CONSTRAINT pk_folded_texts PRIMARY KEY (document_id), 
	CONSTRAINT fk_folded_texts_document_id FOREIGN KEY(document_id) REFERENCES documents (id) ON DELETE CASCADE
);
INSERT INTO "folded_texts" VALUES(1,'it rained, so we left.
');
CREATE TABLE imports (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	paths JSON NOT NULL, 
	finished BOOLEAN NOT NULL, 
	touched FLOAT NOT NULL
);
INSERT INTO "imports" VALUES(1,'["c"]',1,1.79827785592947530742e+09);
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
INSERT INTO "marks" VALUES(1,0,1,'so','Contingency.Cause.Result','Explicit','11..13','import',NULL,1,NULL,NULL);
CREATE TABLE merges (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	annotator_id INTEGER NOT NULL, 
	via TEXT NOT NULL, 
	edits INTEGER NOT NULL, 
	CONSTRAINT fk_merges_annotator_id FOREIGN KEY(annotator_id) REFERENCES annotators (id)
);
INSERT INTO "merges" VALUES(1,2,'8532fb71f8386fcd97fa1e0dfeba6327',2);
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
INSERT INTO "pairs" VALUES(1,1,'en',1,0,22,NULL,NULL,NULL,NULL,NULL,0,1,'reviewed',0,NULL);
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
INSERT INTO "relations" VALUES(1,1,11,13,1,'Explicit','11..13','0..9','14..21','["Contingency.Cause.Result"]','{}','',0,'import',1,1,'7ed4f011-08d6-4c87-9f9b-0108f59ddfd0',1,0,NULL,NULL);
INSERT INTO "relations" VALUES(2,1,11,13,2,'Explicit','11..13','0..9','14..21','["Comparison.Contrast"]','{}','',0,'curator',NULL,NULL,'6992b150-a960-4d66-9627-33a00758f08d',2,0,1,NULL);
INSERT INTO "relations" VALUES(3,1,11,13,3,'Explicit','11..13','0..9','14..21','["Contingency.Cause.Result"]','{}','',0,'import',1,1,'ce2cf1b6-da7f-419d-b67c-d7e4007ccbe8',1,0,NULL,NULL);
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
INSERT INTO "reviews" VALUES(1,1,0,22,1,'reviewed','all',1.79827785590437936777e+09,NULL);
INSERT INTO "reviews" VALUES(2,1,0,22,2,'reviewed','all',1.79827785617539811138e+09,'8532fb71f8386fcd97fa1e0dfeba6327');
CREATE TABLE rulings (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	document_id INTEGER NOT NULL, 
	annotator_id INTEGER NOT NULL, 
	uuid TEXT NOT NULL, 
	reason TEXT NOT NULL, gold_uuid TEXT, 
	CONSTRAINT fk_rulings_document_id FOREIGN KEY(document_id) REFERENCES documents (id) ON DELETE CASCADE, 
	CONSTRAINT fk_rulings_annotator_id FOREIGN KEY(annotator_id) REFERENCES annotators (id)
);
INSERT INTO "rulings" VALUES(1,1,1,'7ed4f011-08d6-4c87-9f9b-0108f59ddfd0','The rain is the cause.','ce2cf1b6-da7f-419d-b67c-d7e4007ccbe8');
INSERT INTO "rulings" VALUES(2,1,1,'6992b150-a960-4d66-9627-33a00758f08d','The rain is the cause.','ce2cf1b6-da7f-419d-b67c-d7e4007ccbe8');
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
CREATE TABLE settings (
	"key" TEXT NOT NULL, 
	value JSON, 
	CONSTRAINT pk_settings PRIMARY KEY ("key")
);
INSERT INTO "settings" VALUES('id','"8a7edb5001ad5a207dcf94a700a07087"');
INSERT INTO "settings" VALUES('annotator',1);
CREATE TABLE source_files (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	source_id INTEGER NOT NULL, 
	path TEXT NOT NULL, 
	content BLOB NOT NULL, 
	CONSTRAINT fk_source_files_source_id FOREIGN KEY(source_id) REFERENCES sources (id) ON DELETE CASCADE
);
INSERT INTO "source_files" VALUES(1,1,'raw/a.txt',X'4974207261696E65642C20736F207765206C6566742E0A');
INSERT INTO "source_files" VALUES(2,1,'ann/a.txt',X'4578706C696369747C31312E2E31337C7C7C7C7C7C7C436F6E74696E67656E63792E43617573652E526573756C747C7C7C7C7C7C302E2E397C7C7C7C7C7C31342E2E32317C7C7C7C7C7C7C7C7C7C7C7C7C0A');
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
INSERT INTO "sources" VALUES(1,1,1,'ann/a.txt','e9ac9d22d4e23b2363443b620b647cac86296a0b6ee72cd0a2d699d6c3e002d6','utf-8');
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
INSERT INTO "steps" VALUES(1,1,'Merge s.discotool',1.7982778561811857223e+09,NULL,NULL,0,'[[1,0,23]]','[["relations",2,null,{"deleted":false}],["relations",2,{"merged":0},{"merged":1}],["reviews",2,null,{"annotator_id":2,"start":0,"end":22,"status":"reviewed","covers":"all","changed":1798277856.175398,"document_id":1,"via":"8532fb71f8386fcd97fa1e0dfeba6327","id":2}],["merges",1,null,{"id":1,"annotator_id":2,"via":"8532fb71f8386fcd97fa1e0dfeba6327","edits":2}]]');
INSERT INTO "steps" VALUES(2,1,'Take First''s version',1.79827785621369647985e+09,NULL,NULL,0,'[[1,11,13]]','[["relations",3,null,{"deleted":false}],["rulings",1,null,{"annotator_id":1,"document_id":1,"gold_uuid":"ce2cf1b6-da7f-419d-b67c-d7e4007ccbe8","reason":"The rain is the cause.","uuid":"7ed4f011-08d6-4c87-9f9b-0108f59ddfd0","id":1}],["rulings",2,null,{"annotator_id":1,"document_id":1,"gold_uuid":"ce2cf1b6-da7f-419d-b67c-d7e4007ccbe8","reason":"The rain is the cause.","uuid":"6992b150-a960-4d66-9627-33a00758f08d","id":2}]]');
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
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('annotators',3);
INSERT INTO "sqlite_sequence" VALUES('imports',1);
INSERT INTO "sqlite_sequence" VALUES('documents',1);
INSERT INTO "sqlite_sequence" VALUES('sentences',1);
INSERT INTO "sqlite_sequence" VALUES('pairs',1);
INSERT INTO "sqlite_sequence" VALUES('sources',1);
INSERT INTO "sqlite_sequence" VALUES('source_files',2);
INSERT INTO "sqlite_sequence" VALUES('relations',3);
INSERT INTO "sqlite_sequence" VALUES('reviews',2);
INSERT INTO "sqlite_sequence" VALUES('assignments',1);
INSERT INTO "sqlite_sequence" VALUES('merges',1);
INSERT INTO "sqlite_sequence" VALUES('steps',2);
INSERT INTO "sqlite_sequence" VALUES('rulings',2);
COMMIT;
