-- A model-written project of format 4, whose rules are for several spellings of one word.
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
INSERT INTO "annotators" VALUES(1,'Lead','74b9b5ca1fa84e618768116a40c4caaa',10);
INSERT INTO "annotators" VALUES(2,'Ada','8108ca3129dd4ded886757d7a26a62ae',0);
CREATE TABLE assignments (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	document_id INTEGER NOT NULL, 
	annotator_id INTEGER NOT NULL, 
	via TEXT NOT NULL, 
	blind BOOLEAN NOT NULL, checks BOOLEAN DEFAULT '0' NOT NULL, 
	CONSTRAINT fk_assignments_document_id FOREIGN KEY(document_id) REFERENCES documents (id) ON DELETE CASCADE, 
	CONSTRAINT fk_assignments_annotator_id FOREIGN KEY(annotator_id) REFERENCES annotators (id)
);
INSERT INTO "assignments" VALUES(1,1,2,'b29f073eb69fa8097ee87073f15d1c28',0,0);
INSERT INTO "assignments" VALUES(2,2,2,'b29f073eb69fa8097ee87073f15d1c28',0,0);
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
INSERT INTO "documents" VALUES(1,1,'fa','fa','train','620058200e2571fe7b4e41dd3101ce35c97d80156a8fb94965993e44a2dccd77','هوا سرد بود ولي آمدیم. راه دور بود ولی رسیدیم.','3814d859942c514f0b4dda970d7b64d69fba55691115c4768dead949958a3f0f','text','{}');
INSERT INTO "documents" VALUES(2,2,'tr','tr','train','afa0f475466dfffd234ee74168dda2ecccf1e8b54024e88bed00c178acfef04d','Ayrıca evin yanı boş, yani geniş.','38708ba6286e19adb2f6121d382e1251c55e515736e935c74681b6941acef44d','text','{}');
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
INSERT INTO "folded_texts" VALUES(1,'هوا سرد بود ولي آمدیم. راه دور بود ولی رسیدیم.');
INSERT INTO "folded_texts" VALUES(2,'ayrica evin yani boş, yani geniş.');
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
INSERT INTO "imports" VALUES(1,'["fa.txt"]',1,1.79890636245862817763e+09,1);
INSERT INTO "imports" VALUES(2,'["tr.txt"]',1,1.79890636268747091297e+09,2);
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
INSERT INTO "lexicon" VALUES(1,'fa','ولي','ولي','','','',0,'Comparison.Contrast');
INSERT INTO "lexicon" VALUES(2,'fa','ولی','ولی','','','',1,NULL);
INSERT INTO "lexicon" VALUES(3,'fa','ليكن','ليكن','','','',1,NULL);
INSERT INTO "lexicon" VALUES(4,'fa','زیرا','زیرا','زیرا','','Contingency.Cause.Reason',0,NULL);
INSERT INTO "lexicon" VALUES(5,'fa','زيرا','زيرا','زيرا','','Contingency.Cause.Result',0,NULL);
INSERT INTO "lexicon" VALUES(6,'tr','ayrica','ayrica','','','',1,NULL);
INSERT INTO "lexicon" VALUES(7,'tr','yani','yanı','','','',1,NULL);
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
INSERT INTO "pairs" VALUES(1,1,'fa',1,0,22,NULL,NULL,NULL,NULL,NULL,0,1,'unseen',0,NULL);
INSERT INTO "pairs" VALUES(2,1,'fa',1,23,46,NULL,NULL,NULL,NULL,NULL,0,1,'unseen',0,NULL);
INSERT INTO "pairs" VALUES(3,2,'tr',2,0,33,NULL,NULL,NULL,NULL,NULL,0,1,'unseen',0,NULL);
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
INSERT INTO "risks" VALUES(1,'fa',1,0,'unseen',0,0.0,0.0,NULL,NULL);
INSERT INTO "risks" VALUES(2,'fa',1,23,'unseen',0,0.0,0.0,NULL,NULL);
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
INSERT INTO "sentences" VALUES(1,1,0,22,'[[0,3],[4,7],[8,11],[12,15],[16,21],[21,22]]','[]');
INSERT INTO "sentences" VALUES(2,1,23,46,'[[23,26],[27,30],[31,34],[35,38],[39,45],[45,46]]','[]');
INSERT INTO "sentences" VALUES(3,2,0,33,'[[0,6],[7,11],[12,16],[17,20],[20,21],[22,26],[27,32],[32,33]]','[]');
CREATE TABLE settings (
	"key" TEXT NOT NULL, 
	value JSON, 
	CONSTRAINT pk_settings PRIMARY KEY ("key")
);
INSERT INTO "settings" VALUES('id','"d1c30bf171f06ad2f7b7b0af8b670237"');
INSERT INTO "settings" VALUES('annotator',1);
INSERT INTO "settings" VALUES('recuts',2);
INSERT INTO "settings" VALUES('connectives tr','{"added":[],"removed":["ayrica"]}');
INSERT INTO "settings" VALUES('listed tr','["ama","amaciyla","ancak","ancak,","ardindan","aslinda","aynizamanda","aynizamandada","beri","birlikte","bununlabirlikte","bununyerine","buyüzden","böylece","da","dahasonra","de","derken","diğeryandan","durumunda","ettikten","eğer","fakat","hatta","hemde","ise","için","işte","kadar","ki","kisacasi","nede","neden","nedeniyle","olsaydi","olursa","oysa","ozaman","rağmen","sebebiyle","sonra","sonrada","sonradan","sonrasinda","sürece","ve","vede","veya","yada","yani","yapildiktan","yinede","yoksa","zaman","çünkü","önce","örneğin","öteyandan","ötürü","özelliklede","üstelik","üzerine"]');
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
INSERT INTO "steps" VALUES(1,1,'Import fa.txt',1.79890636247602176672e+09,NULL,NULL,0,'[]','[["imports",1,{"finished":false},{"finished":true}]]');
INSERT INTO "steps" VALUES(2,1,'Import tr.txt',1.79890636271116137502e+09,NULL,NULL,0,'[]','[["imports",2,{"finished":false},{"finished":true}]]');
INSERT INTO "steps" VALUES(3,1,'Make “ولي” Contrast by default',1.79890636283722138398e+09,NULL,NULL,0,'[]','[["lexicon",1,null,{"text":"ولي","word":"","category":"","senses":"","never":false,"default_sense":"Comparison.Contrast","language":"fa","key":"ولي","id":1}]]');
INSERT INTO "steps" VALUES(4,1,'Never propose “ولی”',1.7989063629213919639e+09,NULL,NULL,0,'[]','[["lexicon",2,null,{"text":"ولی","word":"","category":"","senses":"","never":true,"default_sense":null,"language":"fa","key":"ولی","id":2}]]');
INSERT INTO "steps" VALUES(5,1,'Never propose “ليكن”',1.79890636300514101977e+09,NULL,NULL,0,'[]','[["lexicon",3,null,{"text":"ليكن","word":"","category":"","senses":"","never":true,"default_sense":null,"language":"fa","key":"ليكن","id":3}]]');
INSERT INTO "steps" VALUES(6,1,'Read the lexicon a.xml',1.79890636308998918537e+09,NULL,NULL,0,'[]','[["lexicon",4,null,{"text":"زیرا","word":"زیرا","category":"","senses":"Contingency.Cause.Reason","never":false,"default_sense":null,"language":"fa","key":"زیرا","id":4}],["lexicon",5,null,{"text":"زيرا","word":"زيرا","category":"","senses":"Contingency.Cause.Result","never":false,"default_sense":null,"language":"fa","key":"زيرا","id":5}]]');
INSERT INTO "steps" VALUES(7,1,'Never propose “ayrica”',1.79890636325019335744e+09,NULL,NULL,0,'[]','[["lexicon",6,null,{"text":"ayrica","word":"","category":"","senses":"","never":true,"default_sense":null,"language":"tr","key":"ayrica","id":6}]]');
INSERT INTO "steps" VALUES(8,1,'Never propose “yanı”',1.79890636335163354875e+09,NULL,NULL,0,'[]','[["lexicon",7,null,{"text":"yanı","word":"","category":"","senses":"","never":true,"default_sense":null,"language":"tr","key":"yani","id":7}]]');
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
INSERT INTO "sqlite_sequence" VALUES('annotators',2);
INSERT INTO "sqlite_sequence" VALUES('imports',2);
INSERT INTO "sqlite_sequence" VALUES('documents',2);
INSERT INTO "sqlite_sequence" VALUES('sentences',3);
INSERT INTO "sqlite_sequence" VALUES('pairs',3);
INSERT INTO "sqlite_sequence" VALUES('steps',8);
INSERT INTO "sqlite_sequence" VALUES('lexicon',7);
INSERT INTO "sqlite_sequence" VALUES('assignments',2);
COMMIT;
