-- A model-written project of format 2, with history and a model whose weights are left out.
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
INSERT INTO "annotators" VALUES(1,'Lead','d086216793a649dbad781758c55eff55',5);
INSERT INTO "annotators" VALUES(2,'Bea','d5affc1140344a70a7983babdf1517b6',1);
CREATE TABLE assignments (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	document_id INTEGER NOT NULL, 
	annotator_id INTEGER NOT NULL, 
	via TEXT NOT NULL, 
	blind BOOLEAN NOT NULL, 
	CONSTRAINT fk_assignments_document_id FOREIGN KEY(document_id) REFERENCES documents (id) ON DELETE CASCADE, 
	CONSTRAINT fk_assignments_annotator_id FOREIGN KEY(annotator_id) REFERENCES annotators (id)
);
INSERT INTO "assignments" VALUES(1,1,2,'634054a4b22b3ad84256f69b3014bf87',0);
INSERT INTO "assignments" VALUES(2,2,2,'634054a4b22b3ad84256f69b3014bf87',0);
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
INSERT INTO "documents" VALUES(1,1,'en_1-3','en','train','12a8c2beb932492381601b200bd184b5af0e99c2219a9c794b89a8dd3c4bec30','It rained, so we left.
We ran, so we won.
Bye.');
INSERT INTO "documents" VALUES(2,1,'tr_1-3','tr','train','67ed400c6d928031ffdd5c9fcd36d4aad338da425108b86c4b4c43fa84c14e70','Yağdı, yani gittik.
Koştuk, yani kazandık.
Hoşça kal.');
INSERT INTO "documents" VALUES(3,2,'d','de','train','fdb88130bb840ae79a887996903f94d1fbbc95259bea18989b3e66cf65df7f92','Anna sang blick the others stayed .
Boris sang blick the others stayed .
Clara sang blick the others stayed .
Deniz sang blick the others stayed .
Emil sang blick the others stayed .
Fatma sang blick the others stayed .
Gao sang blick the others stayed .
Hana sang blick the others stayed .
Ivan sang blick the others stayed .
Julia sang blick the others stayed .
Anna slept blick the others stayed .
Boris slept blick the others stayed .
Clara slept blick the others stayed .
Deniz slept blick the others stayed .
Emil slept blick the others stayed .
Fatma slept blick the others stayed .
Gao slept blick the others stayed .
Hana slept blick the others stayed .
Ivan slept blick the others stayed .
Julia slept blick the others stayed .
Anna laughed blick the others stayed .
Boris laughed blick the others stayed .
Clara laughed blick the others stayed .
Deniz laughed blick the others stayed .');
CREATE TABLE folded_texts (
	document_id INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	CONSTRAINT pk_folded_texts PRIMARY KEY (document_id), 
	CONSTRAINT fk_folded_texts_document_id FOREIGN KEY(document_id) REFERENCES documents (id) ON DELETE CASCADE
);
INSERT INTO "folded_texts" VALUES(1,'it rained, so we left.
we ran, so we won.
bye.');
INSERT INTO "folded_texts" VALUES(2,'yağdi, yani gittik.
koştuk, yani kazandik.
hoşça kal.');
INSERT INTO "folded_texts" VALUES(3,'anna sang blick the others stayed .
boris sang blick the others stayed .
clara sang blick the others stayed .
deniz sang blick the others stayed .
emil sang blick the others stayed .
fatma sang blick the others stayed .
gao sang blick the others stayed .
hana sang blick the others stayed .
ivan sang blick the others stayed .
julia sang blick the others stayed .
anna slept blick the others stayed .
boris slept blick the others stayed .
clara slept blick the others stayed .
deniz slept blick the others stayed .
emil slept blick the others stayed .
fatma slept blick the others stayed .
gao slept blick the others stayed .
hana slept blick the others stayed .
ivan slept blick the others stayed .
julia slept blick the others stayed .
anna laughed blick the others stayed .
boris laughed blick the others stayed .
clara laughed blick the others stayed .
deniz laughed blick the others stayed .');
CREATE TABLE imports (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	paths JSON NOT NULL, 
	finished BOOLEAN NOT NULL, 
	touched FLOAT NOT NULL
);
INSERT INTO "imports" VALUES(1,'[]',1,1.79869284517057490347e+09);
INSERT INTO "imports" VALUES(2,'[]',1,1.79869284571669077878e+09);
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
INSERT INTO "marks" VALUES(1,0,1,'so','Contingency.Cause.Result','Explicit','11..13','starter labse',NULL,1,NULL,NULL);
INSERT INTO "marks" VALUES(1,0,2,'yani','Contingency.Cause.Result','Explicit','7..11','projection',NULL,2,NULL,NULL);
INSERT INTO "marks" VALUES(2,0,1,'so','Contingency.Cause.Result','Explicit','31..33','starter labse',0.9,NULL,2,'en	tr
so	yani
Contingency.Cause.Result	Contingency.Cause.Result');
INSERT INTO "marks" VALUES(2,0,2,'yani','Contingency.Cause.Result','Explicit','28..32','projection',0.9,NULL,NULL,NULL);
INSERT INTO "marks" VALUES(4,0,3,'blick',NULL,NULL,'10..15','import',NULL,3,NULL,NULL);
INSERT INTO "marks" VALUES(5,0,3,'blick',NULL,NULL,'47..52','import',NULL,4,NULL,NULL);
INSERT INTO "marks" VALUES(6,0,3,'blick',NULL,NULL,'84..89','import',NULL,5,NULL,NULL);
INSERT INTO "marks" VALUES(7,0,3,'blick',NULL,NULL,'121..126','import',NULL,6,NULL,NULL);
INSERT INTO "marks" VALUES(8,0,3,'blick',NULL,NULL,'157..162','import',NULL,7,NULL,NULL);
INSERT INTO "marks" VALUES(9,0,3,'blick',NULL,NULL,'194..199','import',NULL,8,NULL,NULL);
INSERT INTO "marks" VALUES(10,0,3,'blick',NULL,NULL,'229..234','import',NULL,9,NULL,NULL);
INSERT INTO "marks" VALUES(11,0,3,'blick',NULL,NULL,'265..270','import',NULL,10,NULL,NULL);
INSERT INTO "marks" VALUES(12,0,3,'blick',NULL,NULL,'301..306','import',NULL,11,NULL,NULL);
INSERT INTO "marks" VALUES(13,0,3,'blick',NULL,NULL,'338..343','import',NULL,12,NULL,NULL);
INSERT INTO "marks" VALUES(14,0,3,'blick',NULL,NULL,'375..380','import',NULL,13,NULL,NULL);
INSERT INTO "marks" VALUES(15,0,3,'blick',NULL,NULL,'413..418','import',NULL,14,NULL,NULL);
INSERT INTO "marks" VALUES(16,0,3,'blick',NULL,NULL,'451..456','import',NULL,15,NULL,NULL);
INSERT INTO "marks" VALUES(17,0,3,'blick',NULL,NULL,'489..494','import',NULL,16,NULL,NULL);
INSERT INTO "marks" VALUES(18,0,3,'blick',NULL,NULL,'526..531','import',NULL,17,NULL,NULL);
INSERT INTO "marks" VALUES(19,0,3,'blick',NULL,NULL,'564..569','import',NULL,18,NULL,NULL);
INSERT INTO "marks" VALUES(20,0,3,'blick',NULL,NULL,'600..605','import',NULL,19,NULL,NULL);
INSERT INTO "marks" VALUES(21,0,3,'blick',NULL,NULL,'637..642','import',NULL,20,NULL,NULL);
INSERT INTO "marks" VALUES(22,0,3,'blick',NULL,NULL,'674..679','import',NULL,21,NULL,NULL);
INSERT INTO "marks" VALUES(23,0,3,'blick',NULL,NULL,'712..717','import',NULL,22,NULL,NULL);
INSERT INTO "marks" VALUES(24,0,3,'blick',NULL,NULL,'751..756','import',NULL,23,NULL,NULL);
INSERT INTO "marks" VALUES(25,0,3,'blick',NULL,NULL,'791..796','import',NULL,24,NULL,NULL);
INSERT INTO "marks" VALUES(26,0,3,'blick',NULL,NULL,'831..836','import',NULL,25,NULL,NULL);
INSERT INTO "marks" VALUES(27,0,3,'blick',NULL,NULL,'871..876','import',NULL,26,NULL,NULL);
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
INSERT INTO "models" VALUES(1,'de','labse',1,1,1.79869284574915027623e+09,'{"promoted":true,"trained_on":24,"comparison":"held-out","compared_on":9,"connectives":9,"before":0.0,"after":1.0,"senses":0,"senses_before":null,"senses_after":null,"arguments":0,"arguments_before":null,"arguments_after":null,"implicit":0,"implicit_before":null,"implicit_after":null,"language":"de","compared_with":"starter labse","bulk_accepted":0,"seconds":11.7}','{}',NULL);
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
INSERT INTO "pairs" VALUES(1,1,'en,tr',1,0,22,2,0,19,'labse',0.99,0,0,'reviewed',1,NULL);
INSERT INTO "pairs" VALUES(2,1,'en,tr',1,23,41,2,20,42,'labse',0.99,0,0,'unseen',8,0.9);
INSERT INTO "pairs" VALUES(3,1,'en,tr',1,42,46,2,43,53,'labse',0.99,0,0,'unseen',0,NULL);
INSERT INTO "pairs" VALUES(4,2,'de',3,0,35,NULL,NULL,NULL,NULL,NULL,0,1,'reviewed',0,NULL);
INSERT INTO "pairs" VALUES(5,2,'de',3,36,72,NULL,NULL,NULL,NULL,NULL,0,1,'reviewed',0,NULL);
INSERT INTO "pairs" VALUES(6,2,'de',3,73,109,NULL,NULL,NULL,NULL,NULL,0,1,'reviewed',0,NULL);
INSERT INTO "pairs" VALUES(7,2,'de',3,110,146,NULL,NULL,NULL,NULL,NULL,0,1,'reviewed',0,NULL);
INSERT INTO "pairs" VALUES(8,2,'de',3,147,182,NULL,NULL,NULL,NULL,NULL,0,1,'reviewed',0,NULL);
INSERT INTO "pairs" VALUES(9,2,'de',3,183,219,NULL,NULL,NULL,NULL,NULL,0,1,'reviewed',0,NULL);
INSERT INTO "pairs" VALUES(10,2,'de',3,220,254,NULL,NULL,NULL,NULL,NULL,0,1,'reviewed',0,NULL);
INSERT INTO "pairs" VALUES(11,2,'de',3,255,290,NULL,NULL,NULL,NULL,NULL,0,1,'reviewed',0,NULL);
INSERT INTO "pairs" VALUES(12,2,'de',3,291,326,NULL,NULL,NULL,NULL,NULL,0,1,'reviewed',0,NULL);
INSERT INTO "pairs" VALUES(13,2,'de',3,327,363,NULL,NULL,NULL,NULL,NULL,0,1,'reviewed',0,NULL);
INSERT INTO "pairs" VALUES(14,2,'de',3,364,400,NULL,NULL,NULL,NULL,NULL,0,1,'reviewed',0,NULL);
INSERT INTO "pairs" VALUES(15,2,'de',3,401,438,NULL,NULL,NULL,NULL,NULL,0,1,'reviewed',0,NULL);
INSERT INTO "pairs" VALUES(16,2,'de',3,439,476,NULL,NULL,NULL,NULL,NULL,0,1,'reviewed',0,NULL);
INSERT INTO "pairs" VALUES(17,2,'de',3,477,514,NULL,NULL,NULL,NULL,NULL,0,1,'reviewed',0,NULL);
INSERT INTO "pairs" VALUES(18,2,'de',3,515,551,NULL,NULL,NULL,NULL,NULL,0,1,'reviewed',0,NULL);
INSERT INTO "pairs" VALUES(19,2,'de',3,552,589,NULL,NULL,NULL,NULL,NULL,0,1,'reviewed',0,NULL);
INSERT INTO "pairs" VALUES(20,2,'de',3,590,625,NULL,NULL,NULL,NULL,NULL,0,1,'reviewed',0,NULL);
INSERT INTO "pairs" VALUES(21,2,'de',3,626,662,NULL,NULL,NULL,NULL,NULL,0,1,'reviewed',0,NULL);
INSERT INTO "pairs" VALUES(22,2,'de',3,663,699,NULL,NULL,NULL,NULL,NULL,0,1,'reviewed',0,NULL);
INSERT INTO "pairs" VALUES(23,2,'de',3,700,737,NULL,NULL,NULL,NULL,NULL,0,1,'reviewed',0,NULL);
INSERT INTO "pairs" VALUES(24,2,'de',3,738,776,NULL,NULL,NULL,NULL,NULL,0,1,'reviewed',0,NULL);
INSERT INTO "pairs" VALUES(25,2,'de',3,777,816,NULL,NULL,NULL,NULL,NULL,0,1,'reviewed',0,NULL);
INSERT INTO "pairs" VALUES(26,2,'de',3,817,856,NULL,NULL,NULL,NULL,NULL,0,1,'reviewed',0,NULL);
INSERT INTO "pairs" VALUES(27,2,'de',3,857,896,NULL,NULL,NULL,NULL,NULL,0,1,'reviewed',0,NULL);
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
INSERT INTO "relations" VALUES(1,1,11,13,1,'Explicit','11..13','','','["Contingency.Cause.Result"]','{}','',0,'starter labse',NULL,NULL,'ddc75d61-a8f0-46f5-9733-a0bcdfb00d49',1,0,NULL,NULL);
INSERT INTO "relations" VALUES(2,2,7,11,1,'Explicit','7..11','','','["Contingency.Cause.Result"]','{}','',0,'projection',NULL,NULL,'f765a138-5e43-4ae6-b36c-f58902471411',1,0,NULL,NULL);
INSERT INTO "relations" VALUES(3,3,10,15,1,NULL,'10..15','','','[]','{}','',0,'import',1,4,'e6c11891-6b31-4c46-8be2-7fe810f829eb',1,0,NULL,NULL);
INSERT INTO "relations" VALUES(4,3,47,52,1,NULL,'47..52','','','[]','{}','',0,'import',1,12,'6839c38f-66ff-4083-84e6-8f031db3a2f0',1,0,NULL,NULL);
INSERT INTO "relations" VALUES(5,3,84,89,1,NULL,'84..89','','','[]','{}','',0,'import',1,20,'d88c4952-dfd6-4561-99c0-85f8e5157b19',1,0,NULL,NULL);
INSERT INTO "relations" VALUES(6,3,121,126,1,NULL,'121..126','','','[]','{}','',0,'import',1,28,'733ae9ce-288e-4808-988b-593420539e7d',1,0,NULL,NULL);
INSERT INTO "relations" VALUES(7,3,157,162,1,NULL,'157..162','','','[]','{}','',0,'import',1,36,'fcb3c87a-a847-452c-ae83-7cc9b2297644',1,0,NULL,NULL);
INSERT INTO "relations" VALUES(8,3,194,199,1,NULL,'194..199','','','[]','{}','',0,'import',1,44,'f9710dfa-e330-47bf-92a8-9917073a0718',1,0,NULL,NULL);
INSERT INTO "relations" VALUES(9,3,229,234,1,NULL,'229..234','','','[]','{}','',0,'import',1,52,'98b040cf-45c8-4584-8604-a32ca83105bd',1,0,NULL,NULL);
INSERT INTO "relations" VALUES(10,3,265,270,1,NULL,'265..270','','','[]','{}','',0,'import',1,60,'06a745d9-537b-4309-929b-3b246253d6c4',1,0,NULL,NULL);
INSERT INTO "relations" VALUES(11,3,301,306,1,NULL,'301..306','','','[]','{}','',0,'import',1,68,'6f06f53f-95fd-4a43-b470-89fe292bdd1e',1,0,NULL,NULL);
INSERT INTO "relations" VALUES(12,3,338,343,1,NULL,'338..343','','','[]','{}','',0,'import',1,76,'00efd9c6-6526-43e8-bed8-12a9ca09a750',1,0,NULL,NULL);
INSERT INTO "relations" VALUES(13,3,375,380,1,NULL,'375..380','','','[]','{}','',0,'import',1,84,'7af6bbd9-c570-4622-a3d3-e068bd6055d2',1,0,NULL,NULL);
INSERT INTO "relations" VALUES(14,3,413,418,1,NULL,'413..418','','','[]','{}','',0,'import',1,92,'d4d73de9-77e9-47f0-b6de-6fba4c14134d',1,0,NULL,NULL);
INSERT INTO "relations" VALUES(15,3,451,456,1,NULL,'451..456','','','[]','{}','',0,'import',1,100,'a955f841-47c2-4019-9bf6-2d78fca4be8d',1,0,NULL,NULL);
INSERT INTO "relations" VALUES(16,3,489,494,1,NULL,'489..494','','','[]','{}','',0,'import',1,108,'d57a8ac2-a175-4333-a888-9e452afe34c1',1,0,NULL,NULL);
INSERT INTO "relations" VALUES(17,3,526,531,1,NULL,'526..531','','','[]','{}','',0,'import',1,116,'ac2941a4-8920-4b01-8b71-6e40cea540a1',1,0,NULL,NULL);
INSERT INTO "relations" VALUES(18,3,564,569,1,NULL,'564..569','','','[]','{}','',0,'import',1,124,'d7c2fe74-ec38-4fbc-b3f6-9b6910a32536',1,0,NULL,NULL);
INSERT INTO "relations" VALUES(19,3,600,605,1,NULL,'600..605','','','[]','{}','',0,'import',1,132,'50058767-8ad3-4ab1-bd09-593d04f9f86c',1,0,NULL,NULL);
INSERT INTO "relations" VALUES(20,3,637,642,1,NULL,'637..642','','','[]','{}','',0,'import',1,140,'fee4533c-f2dd-4fce-a769-d7417b3db8a2',1,0,NULL,NULL);
INSERT INTO "relations" VALUES(21,3,674,679,1,NULL,'674..679','','','[]','{}','',0,'import',1,148,'94cb522e-05c7-46bd-aded-d9ebfadbf7ee',1,0,NULL,NULL);
INSERT INTO "relations" VALUES(22,3,712,717,1,NULL,'712..717','','','[]','{}','',0,'import',1,156,'e468dccf-e4b1-4a07-8d04-286b886e285b',1,0,NULL,NULL);
INSERT INTO "relations" VALUES(23,3,751,756,1,NULL,'751..756','','','[]','{}','',0,'import',1,164,'4053b893-7ddc-4e50-881b-466c3dbca887',1,0,NULL,NULL);
INSERT INTO "relations" VALUES(24,3,791,796,1,NULL,'791..796','','','[]','{}','',0,'import',1,172,'17dbc373-b3dd-4ce7-b23a-652bbc533277',1,0,NULL,NULL);
INSERT INTO "relations" VALUES(25,3,831,836,1,NULL,'831..836','','','[]','{}','',0,'import',1,180,'76f93153-a390-4b3f-9e66-d1284aeb4d24',1,0,NULL,NULL);
INSERT INTO "relations" VALUES(26,3,871,876,1,NULL,'871..876','','','[]','{}','',0,'import',1,188,'742534c8-e512-4879-8ccd-4a09069a66cd',1,0,NULL,NULL);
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
INSERT INTO "reviews" VALUES(1,1,0,22,1,'reviewed','altlex',1.79869284532860183715e+09,NULL);
INSERT INTO "reviews" VALUES(2,2,0,19,1,'reviewed','altlex',1.79869284533429455753e+09,NULL);
INSERT INTO "reviews" VALUES(5,3,0,35,1,'reviewed','altlex',1.79869284568207812302e+09,NULL);
INSERT INTO "reviews" VALUES(6,3,36,72,1,'reviewed','altlex',1.79869284568207812302e+09,NULL);
INSERT INTO "reviews" VALUES(7,3,73,109,1,'reviewed','altlex',1.79869284568207812302e+09,NULL);
INSERT INTO "reviews" VALUES(8,3,110,146,1,'reviewed','altlex',1.79869284568207812302e+09,NULL);
INSERT INTO "reviews" VALUES(9,3,147,182,1,'reviewed','altlex',1.79869284568207812302e+09,NULL);
INSERT INTO "reviews" VALUES(10,3,183,219,1,'reviewed','altlex',1.79869284568207812302e+09,NULL);
INSERT INTO "reviews" VALUES(11,3,220,254,1,'reviewed','altlex',1.79869284568207812302e+09,NULL);
INSERT INTO "reviews" VALUES(12,3,255,290,1,'reviewed','altlex',1.79869284568207812302e+09,NULL);
INSERT INTO "reviews" VALUES(13,3,291,326,1,'reviewed','altlex',1.79869284568207812302e+09,NULL);
INSERT INTO "reviews" VALUES(14,3,327,363,1,'reviewed','altlex',1.79869284568207812302e+09,NULL);
INSERT INTO "reviews" VALUES(15,3,364,400,1,'reviewed','altlex',1.79869284568207812302e+09,NULL);
INSERT INTO "reviews" VALUES(16,3,401,438,1,'reviewed','altlex',1.79869284568207812302e+09,NULL);
INSERT INTO "reviews" VALUES(17,3,439,476,1,'reviewed','altlex',1.79869284568207812302e+09,NULL);
INSERT INTO "reviews" VALUES(18,3,477,514,1,'reviewed','altlex',1.79869284568207812302e+09,NULL);
INSERT INTO "reviews" VALUES(19,3,515,551,1,'reviewed','altlex',1.79869284568207812302e+09,NULL);
INSERT INTO "reviews" VALUES(20,3,552,589,1,'reviewed','altlex',1.79869284568207812302e+09,NULL);
INSERT INTO "reviews" VALUES(21,3,590,625,1,'reviewed','altlex',1.79869284568207812302e+09,NULL);
INSERT INTO "reviews" VALUES(22,3,626,662,1,'reviewed','altlex',1.79869284568207812302e+09,NULL);
INSERT INTO "reviews" VALUES(23,3,663,699,1,'reviewed','altlex',1.79869284568207812302e+09,NULL);
INSERT INTO "reviews" VALUES(24,3,700,737,1,'reviewed','altlex',1.79869284568207812302e+09,NULL);
INSERT INTO "reviews" VALUES(25,3,738,776,1,'reviewed','altlex',1.79869284568207812302e+09,NULL);
INSERT INTO "reviews" VALUES(26,3,777,816,1,'reviewed','altlex',1.79869284568207812302e+09,NULL);
INSERT INTO "reviews" VALUES(27,3,817,856,1,'reviewed','altlex',1.79869284568207812302e+09,NULL);
INSERT INTO "reviews" VALUES(28,3,857,896,1,'reviewed','altlex',1.79869284568207812302e+09,NULL);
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
INSERT INTO "sentences" VALUES(3,1,42,46,'[[42,45],[45,46]]','[]');
INSERT INTO "sentences" VALUES(4,2,0,19,'[[0,5],[5,6],[7,11],[12,18],[18,19]]','[]');
INSERT INTO "sentences" VALUES(5,2,20,42,'[[20,26],[26,27],[28,32],[33,41],[41,42]]','[]');
INSERT INTO "sentences" VALUES(6,2,43,53,'[[43,48],[49,52],[52,53]]','[]');
INSERT INTO "sentences" VALUES(7,3,0,35,'[[0,4],[5,9],[10,15],[16,19],[20,26],[27,33],[34,35]]','["1\tAnna\t_\t_\t_\t_\t_\t_\t_\tConn=O","2\tsang\t_\t_\t_\t_\t_\t_\t_\tConn=O","3\tblick\t_\t_\t_\t_\t_\t_\t_\tConn=B-conn","4\tthe\t_\t_\t_\t_\t_\t_\t_\tConn=O","5\tothers\t_\t_\t_\t_\t_\t_\t_\tConn=O","6\tstayed\t_\t_\t_\t_\t_\t_\t_\tConn=O","7\t.\t_\t_\t_\t_\t_\t_\t_\tConn=O"]');
INSERT INTO "sentences" VALUES(8,3,36,72,'[[36,41],[42,46],[47,52],[53,56],[57,63],[64,70],[71,72]]','["1\tBoris\t_\t_\t_\t_\t_\t_\t_\tConn=O","2\tsang\t_\t_\t_\t_\t_\t_\t_\tConn=O","3\tblick\t_\t_\t_\t_\t_\t_\t_\tConn=B-conn","4\tthe\t_\t_\t_\t_\t_\t_\t_\tConn=O","5\tothers\t_\t_\t_\t_\t_\t_\t_\tConn=O","6\tstayed\t_\t_\t_\t_\t_\t_\t_\tConn=O","7\t.\t_\t_\t_\t_\t_\t_\t_\tConn=O"]');
INSERT INTO "sentences" VALUES(9,3,73,109,'[[73,78],[79,83],[84,89],[90,93],[94,100],[101,107],[108,109]]','["1\tClara\t_\t_\t_\t_\t_\t_\t_\tConn=O","2\tsang\t_\t_\t_\t_\t_\t_\t_\tConn=O","3\tblick\t_\t_\t_\t_\t_\t_\t_\tConn=B-conn","4\tthe\t_\t_\t_\t_\t_\t_\t_\tConn=O","5\tothers\t_\t_\t_\t_\t_\t_\t_\tConn=O","6\tstayed\t_\t_\t_\t_\t_\t_\t_\tConn=O","7\t.\t_\t_\t_\t_\t_\t_\t_\tConn=O"]');
INSERT INTO "sentences" VALUES(10,3,110,146,'[[110,115],[116,120],[121,126],[127,130],[131,137],[138,144],[145,146]]','["1\tDeniz\t_\t_\t_\t_\t_\t_\t_\tConn=O","2\tsang\t_\t_\t_\t_\t_\t_\t_\tConn=O","3\tblick\t_\t_\t_\t_\t_\t_\t_\tConn=B-conn","4\tthe\t_\t_\t_\t_\t_\t_\t_\tConn=O","5\tothers\t_\t_\t_\t_\t_\t_\t_\tConn=O","6\tstayed\t_\t_\t_\t_\t_\t_\t_\tConn=O","7\t.\t_\t_\t_\t_\t_\t_\t_\tConn=O"]');
INSERT INTO "sentences" VALUES(11,3,147,182,'[[147,151],[152,156],[157,162],[163,166],[167,173],[174,180],[181,182]]','["1\tEmil\t_\t_\t_\t_\t_\t_\t_\tConn=O","2\tsang\t_\t_\t_\t_\t_\t_\t_\tConn=O","3\tblick\t_\t_\t_\t_\t_\t_\t_\tConn=B-conn","4\tthe\t_\t_\t_\t_\t_\t_\t_\tConn=O","5\tothers\t_\t_\t_\t_\t_\t_\t_\tConn=O","6\tstayed\t_\t_\t_\t_\t_\t_\t_\tConn=O","7\t.\t_\t_\t_\t_\t_\t_\t_\tConn=O"]');
INSERT INTO "sentences" VALUES(12,3,183,219,'[[183,188],[189,193],[194,199],[200,203],[204,210],[211,217],[218,219]]','["1\tFatma\t_\t_\t_\t_\t_\t_\t_\tConn=O","2\tsang\t_\t_\t_\t_\t_\t_\t_\tConn=O","3\tblick\t_\t_\t_\t_\t_\t_\t_\tConn=B-conn","4\tthe\t_\t_\t_\t_\t_\t_\t_\tConn=O","5\tothers\t_\t_\t_\t_\t_\t_\t_\tConn=O","6\tstayed\t_\t_\t_\t_\t_\t_\t_\tConn=O","7\t.\t_\t_\t_\t_\t_\t_\t_\tConn=O"]');
INSERT INTO "sentences" VALUES(13,3,220,254,'[[220,223],[224,228],[229,234],[235,238],[239,245],[246,252],[253,254]]','["1\tGao\t_\t_\t_\t_\t_\t_\t_\tConn=O","2\tsang\t_\t_\t_\t_\t_\t_\t_\tConn=O","3\tblick\t_\t_\t_\t_\t_\t_\t_\tConn=B-conn","4\tthe\t_\t_\t_\t_\t_\t_\t_\tConn=O","5\tothers\t_\t_\t_\t_\t_\t_\t_\tConn=O","6\tstayed\t_\t_\t_\t_\t_\t_\t_\tConn=O","7\t.\t_\t_\t_\t_\t_\t_\t_\tConn=O"]');
INSERT INTO "sentences" VALUES(14,3,255,290,'[[255,259],[260,264],[265,270],[271,274],[275,281],[282,288],[289,290]]','["1\tHana\t_\t_\t_\t_\t_\t_\t_\tConn=O","2\tsang\t_\t_\t_\t_\t_\t_\t_\tConn=O","3\tblick\t_\t_\t_\t_\t_\t_\t_\tConn=B-conn","4\tthe\t_\t_\t_\t_\t_\t_\t_\tConn=O","5\tothers\t_\t_\t_\t_\t_\t_\t_\tConn=O","6\tstayed\t_\t_\t_\t_\t_\t_\t_\tConn=O","7\t.\t_\t_\t_\t_\t_\t_\t_\tConn=O"]');
INSERT INTO "sentences" VALUES(15,3,291,326,'[[291,295],[296,300],[301,306],[307,310],[311,317],[318,324],[325,326]]','["1\tIvan\t_\t_\t_\t_\t_\t_\t_\tConn=O","2\tsang\t_\t_\t_\t_\t_\t_\t_\tConn=O","3\tblick\t_\t_\t_\t_\t_\t_\t_\tConn=B-conn","4\tthe\t_\t_\t_\t_\t_\t_\t_\tConn=O","5\tothers\t_\t_\t_\t_\t_\t_\t_\tConn=O","6\tstayed\t_\t_\t_\t_\t_\t_\t_\tConn=O","7\t.\t_\t_\t_\t_\t_\t_\t_\tConn=O"]');
INSERT INTO "sentences" VALUES(16,3,327,363,'[[327,332],[333,337],[338,343],[344,347],[348,354],[355,361],[362,363]]','["1\tJulia\t_\t_\t_\t_\t_\t_\t_\tConn=O","2\tsang\t_\t_\t_\t_\t_\t_\t_\tConn=O","3\tblick\t_\t_\t_\t_\t_\t_\t_\tConn=B-conn","4\tthe\t_\t_\t_\t_\t_\t_\t_\tConn=O","5\tothers\t_\t_\t_\t_\t_\t_\t_\tConn=O","6\tstayed\t_\t_\t_\t_\t_\t_\t_\tConn=O","7\t.\t_\t_\t_\t_\t_\t_\t_\tConn=O"]');
INSERT INTO "sentences" VALUES(17,3,364,400,'[[364,368],[369,374],[375,380],[381,384],[385,391],[392,398],[399,400]]','["1\tAnna\t_\t_\t_\t_\t_\t_\t_\tConn=O","2\tslept\t_\t_\t_\t_\t_\t_\t_\tConn=O","3\tblick\t_\t_\t_\t_\t_\t_\t_\tConn=B-conn","4\tthe\t_\t_\t_\t_\t_\t_\t_\tConn=O","5\tothers\t_\t_\t_\t_\t_\t_\t_\tConn=O","6\tstayed\t_\t_\t_\t_\t_\t_\t_\tConn=O","7\t.\t_\t_\t_\t_\t_\t_\t_\tConn=O"]');
INSERT INTO "sentences" VALUES(18,3,401,438,'[[401,406],[407,412],[413,418],[419,422],[423,429],[430,436],[437,438]]','["1\tBoris\t_\t_\t_\t_\t_\t_\t_\tConn=O","2\tslept\t_\t_\t_\t_\t_\t_\t_\tConn=O","3\tblick\t_\t_\t_\t_\t_\t_\t_\tConn=B-conn","4\tthe\t_\t_\t_\t_\t_\t_\t_\tConn=O","5\tothers\t_\t_\t_\t_\t_\t_\t_\tConn=O","6\tstayed\t_\t_\t_\t_\t_\t_\t_\tConn=O","7\t.\t_\t_\t_\t_\t_\t_\t_\tConn=O"]');
INSERT INTO "sentences" VALUES(19,3,439,476,'[[439,444],[445,450],[451,456],[457,460],[461,467],[468,474],[475,476]]','["1\tClara\t_\t_\t_\t_\t_\t_\t_\tConn=O","2\tslept\t_\t_\t_\t_\t_\t_\t_\tConn=O","3\tblick\t_\t_\t_\t_\t_\t_\t_\tConn=B-conn","4\tthe\t_\t_\t_\t_\t_\t_\t_\tConn=O","5\tothers\t_\t_\t_\t_\t_\t_\t_\tConn=O","6\tstayed\t_\t_\t_\t_\t_\t_\t_\tConn=O","7\t.\t_\t_\t_\t_\t_\t_\t_\tConn=O"]');
INSERT INTO "sentences" VALUES(20,3,477,514,'[[477,482],[483,488],[489,494],[495,498],[499,505],[506,512],[513,514]]','["1\tDeniz\t_\t_\t_\t_\t_\t_\t_\tConn=O","2\tslept\t_\t_\t_\t_\t_\t_\t_\tConn=O","3\tblick\t_\t_\t_\t_\t_\t_\t_\tConn=B-conn","4\tthe\t_\t_\t_\t_\t_\t_\t_\tConn=O","5\tothers\t_\t_\t_\t_\t_\t_\t_\tConn=O","6\tstayed\t_\t_\t_\t_\t_\t_\t_\tConn=O","7\t.\t_\t_\t_\t_\t_\t_\t_\tConn=O"]');
INSERT INTO "sentences" VALUES(21,3,515,551,'[[515,519],[520,525],[526,531],[532,535],[536,542],[543,549],[550,551]]','["1\tEmil\t_\t_\t_\t_\t_\t_\t_\tConn=O","2\tslept\t_\t_\t_\t_\t_\t_\t_\tConn=O","3\tblick\t_\t_\t_\t_\t_\t_\t_\tConn=B-conn","4\tthe\t_\t_\t_\t_\t_\t_\t_\tConn=O","5\tothers\t_\t_\t_\t_\t_\t_\t_\tConn=O","6\tstayed\t_\t_\t_\t_\t_\t_\t_\tConn=O","7\t.\t_\t_\t_\t_\t_\t_\t_\tConn=O"]');
INSERT INTO "sentences" VALUES(22,3,552,589,'[[552,557],[558,563],[564,569],[570,573],[574,580],[581,587],[588,589]]','["1\tFatma\t_\t_\t_\t_\t_\t_\t_\tConn=O","2\tslept\t_\t_\t_\t_\t_\t_\t_\tConn=O","3\tblick\t_\t_\t_\t_\t_\t_\t_\tConn=B-conn","4\tthe\t_\t_\t_\t_\t_\t_\t_\tConn=O","5\tothers\t_\t_\t_\t_\t_\t_\t_\tConn=O","6\tstayed\t_\t_\t_\t_\t_\t_\t_\tConn=O","7\t.\t_\t_\t_\t_\t_\t_\t_\tConn=O"]');
INSERT INTO "sentences" VALUES(23,3,590,625,'[[590,593],[594,599],[600,605],[606,609],[610,616],[617,623],[624,625]]','["1\tGao\t_\t_\t_\t_\t_\t_\t_\tConn=O","2\tslept\t_\t_\t_\t_\t_\t_\t_\tConn=O","3\tblick\t_\t_\t_\t_\t_\t_\t_\tConn=B-conn","4\tthe\t_\t_\t_\t_\t_\t_\t_\tConn=O","5\tothers\t_\t_\t_\t_\t_\t_\t_\tConn=O","6\tstayed\t_\t_\t_\t_\t_\t_\t_\tConn=O","7\t.\t_\t_\t_\t_\t_\t_\t_\tConn=O"]');
INSERT INTO "sentences" VALUES(24,3,626,662,'[[626,630],[631,636],[637,642],[643,646],[647,653],[654,660],[661,662]]','["1\tHana\t_\t_\t_\t_\t_\t_\t_\tConn=O","2\tslept\t_\t_\t_\t_\t_\t_\t_\tConn=O","3\tblick\t_\t_\t_\t_\t_\t_\t_\tConn=B-conn","4\tthe\t_\t_\t_\t_\t_\t_\t_\tConn=O","5\tothers\t_\t_\t_\t_\t_\t_\t_\tConn=O","6\tstayed\t_\t_\t_\t_\t_\t_\t_\tConn=O","7\t.\t_\t_\t_\t_\t_\t_\t_\tConn=O"]');
INSERT INTO "sentences" VALUES(25,3,663,699,'[[663,667],[668,673],[674,679],[680,683],[684,690],[691,697],[698,699]]','["1\tIvan\t_\t_\t_\t_\t_\t_\t_\tConn=O","2\tslept\t_\t_\t_\t_\t_\t_\t_\tConn=O","3\tblick\t_\t_\t_\t_\t_\t_\t_\tConn=B-conn","4\tthe\t_\t_\t_\t_\t_\t_\t_\tConn=O","5\tothers\t_\t_\t_\t_\t_\t_\t_\tConn=O","6\tstayed\t_\t_\t_\t_\t_\t_\t_\tConn=O","7\t.\t_\t_\t_\t_\t_\t_\t_\tConn=O"]');
INSERT INTO "sentences" VALUES(26,3,700,737,'[[700,705],[706,711],[712,717],[718,721],[722,728],[729,735],[736,737]]','["1\tJulia\t_\t_\t_\t_\t_\t_\t_\tConn=O","2\tslept\t_\t_\t_\t_\t_\t_\t_\tConn=O","3\tblick\t_\t_\t_\t_\t_\t_\t_\tConn=B-conn","4\tthe\t_\t_\t_\t_\t_\t_\t_\tConn=O","5\tothers\t_\t_\t_\t_\t_\t_\t_\tConn=O","6\tstayed\t_\t_\t_\t_\t_\t_\t_\tConn=O","7\t.\t_\t_\t_\t_\t_\t_\t_\tConn=O"]');
INSERT INTO "sentences" VALUES(27,3,738,776,'[[738,742],[743,750],[751,756],[757,760],[761,767],[768,774],[775,776]]','["1\tAnna\t_\t_\t_\t_\t_\t_\t_\tConn=O","2\tlaughed\t_\t_\t_\t_\t_\t_\t_\tConn=O","3\tblick\t_\t_\t_\t_\t_\t_\t_\tConn=B-conn","4\tthe\t_\t_\t_\t_\t_\t_\t_\tConn=O","5\tothers\t_\t_\t_\t_\t_\t_\t_\tConn=O","6\tstayed\t_\t_\t_\t_\t_\t_\t_\tConn=O","7\t.\t_\t_\t_\t_\t_\t_\t_\tConn=O"]');
INSERT INTO "sentences" VALUES(28,3,777,816,'[[777,782],[783,790],[791,796],[797,800],[801,807],[808,814],[815,816]]','["1\tBoris\t_\t_\t_\t_\t_\t_\t_\tConn=O","2\tlaughed\t_\t_\t_\t_\t_\t_\t_\tConn=O","3\tblick\t_\t_\t_\t_\t_\t_\t_\tConn=B-conn","4\tthe\t_\t_\t_\t_\t_\t_\t_\tConn=O","5\tothers\t_\t_\t_\t_\t_\t_\t_\tConn=O","6\tstayed\t_\t_\t_\t_\t_\t_\t_\tConn=O","7\t.\t_\t_\t_\t_\t_\t_\t_\tConn=O"]');
INSERT INTO "sentences" VALUES(29,3,817,856,'[[817,822],[823,830],[831,836],[837,840],[841,847],[848,854],[855,856]]','["1\tClara\t_\t_\t_\t_\t_\t_\t_\tConn=O","2\tlaughed\t_\t_\t_\t_\t_\t_\t_\tConn=O","3\tblick\t_\t_\t_\t_\t_\t_\t_\tConn=B-conn","4\tthe\t_\t_\t_\t_\t_\t_\t_\tConn=O","5\tothers\t_\t_\t_\t_\t_\t_\t_\tConn=O","6\tstayed\t_\t_\t_\t_\t_\t_\t_\tConn=O","7\t.\t_\t_\t_\t_\t_\t_\t_\tConn=O"]');
INSERT INTO "sentences" VALUES(30,3,857,896,'[[857,862],[863,870],[871,876],[877,880],[881,887],[888,894],[895,896]]','["1\tDeniz\t_\t_\t_\t_\t_\t_\t_\tConn=O","2\tlaughed\t_\t_\t_\t_\t_\t_\t_\tConn=O","3\tblick\t_\t_\t_\t_\t_\t_\t_\tConn=B-conn","4\tthe\t_\t_\t_\t_\t_\t_\t_\tConn=O","5\tothers\t_\t_\t_\t_\t_\t_\t_\tConn=O","6\tstayed\t_\t_\t_\t_\t_\t_\t_\tConn=O","7\t.\t_\t_\t_\t_\t_\t_\t_\tConn=O"]');
CREATE TABLE settings (
	"key" TEXT NOT NULL, 
	value JSON, 
	CONSTRAINT pk_settings PRIMARY KEY ("key")
);
INSERT INTO "settings" VALUES('id','"176ab996565b5038230ecfe59ee860cc"');
INSERT INTO "settings" VALUES('annotator',1);
INSERT INTO "settings" VALUES('encoder','"labse"');
INSERT INTO "settings" VALUES('workspace','"Groups"');
INSERT INTO "settings" VALUES('pairs place','{"statuses":["unseen"],"order":"least confident first","pair":2}');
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
	encoding TEXT NOT NULL, 
	CONSTRAINT fk_sources_annotator_id FOREIGN KEY(annotator_id) REFERENCES annotators (id), 
	CONSTRAINT fk_sources_document_id FOREIGN KEY(document_id) REFERENCES documents (id) ON DELETE CASCADE
);
INSERT INTO "sources" VALUES(1,3,1,'l_train.conllu','a78a8c48dee2a8e49f72d9a1b90ca64f8fb06116ce1a230996273e171fad4530','utf-8');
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
INSERT INTO "steps" VALUES(1,1,'Accept pair 1',1.79869284533502960202e+09,1,NULL,0,'[[1,0,22],[2,0,19]]','[["relations",1,null,{"id":1,"document_id":1,"start":11,"end":13,"annotator_id":1,"type":"Explicit","signal":"11..13","arg1":"","arg2":"","senses":["Contingency.Cause.Result"],"extras":{},"note":"","unsure":false,"origin":"starter labse","source_id":null,"source_line":null,"uuid":"ddc75d61-a8f0-46f5-9733-a0bcdfb00d49","revision":1,"deleted":false,"merged":null,"via":null}],["relations",2,null,{"id":2,"document_id":2,"start":7,"end":11,"annotator_id":1,"type":"Explicit","signal":"7..11","arg1":"","arg2":"","senses":["Contingency.Cause.Result"],"extras":{},"note":"","unsure":false,"origin":"projection","source_id":null,"source_line":null,"uuid":"f765a138-5e43-4ae6-b36c-f58902471411","revision":1,"deleted":false,"merged":null,"via":null}],["reviews",1,null,{"id":1,"document_id":1,"start":0,"end":22,"annotator_id":1,"status":"reviewed","covers":"altlex","changed":1798692845.3286018,"via":null}],["reviews",2,null,{"id":2,"document_id":2,"start":0,"end":19,"annotator_id":1,"status":"reviewed","covers":"altlex","changed":1798692845.3342946,"via":null}]]');
INSERT INTO "steps" VALUES(2,1,'Discard pair 3',1.79869284536233377453e+09,3,NULL,1,'[[1,42,46],[2,43,53]]','[["reviews",3,null,{"id":3,"document_id":1,"start":42,"end":46,"annotator_id":1,"status":"discarded","covers":"altlex","changed":1798692845.3611932,"via":null}],["reviews",4,null,{"id":4,"document_id":2,"start":43,"end":53,"annotator_id":1,"status":"discarded","covers":"altlex","changed":1798692845.3619268,"via":null}]]');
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
INSERT INTO "sqlite_sequence" VALUES('annotators',2);
INSERT INTO "sqlite_sequence" VALUES('imports',2);
INSERT INTO "sqlite_sequence" VALUES('documents',3);
INSERT INTO "sqlite_sequence" VALUES('sentences',30);
INSERT INTO "sqlite_sequence" VALUES('pairs',27);
INSERT INTO "sqlite_sequence" VALUES('suggestions',2);
INSERT INTO "sqlite_sequence" VALUES('relations',26);
INSERT INTO "sqlite_sequence" VALUES('reviews',28);
INSERT INTO "sqlite_sequence" VALUES('steps',2);
INSERT INTO "sqlite_sequence" VALUES('assignments',2);
INSERT INTO "sqlite_sequence" VALUES('sources',1);
INSERT INTO "sqlite_sequence" VALUES('models',1);
COMMIT;
