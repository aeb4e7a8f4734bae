"""Folders of the CoNLL 2016 shared task go in and out, with nothing lost and each label still its maker's."""

import json
import random
from collections import Counter
from contextlib import closing
from dataclasses import replace

import pytest
from fuzzing import CONLL16, CONLL16_OUTPUT
from guessing_helpers import Guesses
from helpers import CONTRAST, REASON, RESULT, annotated_talk, query, record, span_in, talk_of, tree

from discotool.corpus.relations.relation import DEFAULT_FEATURES, RELATION_TYPES, SIGNALLED, Relation
from discotool.corpus.relations.reviews import Covers, Status
from discotool.corpus.relations.senses import default_scheme
from discotool.corpus.text.spans import span_text
from discotool.formats.conll16 import senses
from discotool.project.exporting import ExportRequest, export
from discotool.project.file.opening import creating, open_project
from discotool.project.importing.importing import import_paths
from discotool.project.importing.inputs import ImportRequest
from discotool.project.pairs import suggesting
from discotool.store.edits.annotations import Edit

RAW = "c/raw/wsj_1"
RELATIONS = "c/relations.json"
PARSES = "c/parses.json"


@pytest.fixture
def folder(write):
    for name, text in CONLL16.items():
        write(name, text)


def lines(path):
    return [json.loads(line) for line in path.read_text(encoding="ascii").splitlines()]


def loaded(path):
    with closing(open_project(path)) as db:
        return talk_of(db)


def shown(talk, items):
    relations = (item.relation for item in items)
    return [
        (relation.type, *relation.senses, *(span_text(span, talk.text) for span in relation.spans.values()))
        for relation in relations
    ]


def imported(path, source, language="en"):
    with creating(path) as db:
        import_paths(db, ImportRequest(paths=[source], languages=[language], force=True))
        return talk_of(db)


def set_status(db, piece, status):
    with db.store.write() as connection:
        edit = Edit(connection, db.store.annotator)
        edit.set_status((1, *piece), status, Covers.ALTLEX)
        edit.record("Review", [(1, *piece)])


@pytest.mark.parametrize("saved", ["as it is", "with CRLF", "with a BOM"])
def test_gold_is_read_with_its_words_and_written_back(ask, folder, write, tmp_path, saved):
    if saved != "as it is":
        write(RAW, CONLL16[RAW].replace("\n", "\r\n") if saved == "with CRLF" else "\ufeff" + CONLL16[RAW])
    report = ask("import", "p.discotool", "c", "--lang", "en")
    assert "“Expansion.Restatement” as Expansion (1)" in report["warnings"][0]
    talk = loaded(tmp_path / "p.discotool")
    assert shown(talk, talk.relations) == [
        ("Explicit", RESULT, "so", "It rained", "we left"),
        ("Implicit", "Expansion", "we left", "Al didn't"),
    ]
    assert talk.outline.sentences[1].words(talk.text) == ("Al", "did", "n't", ".")

    ask("export", "p.discotool", "out", "--format", "conll16")
    written = lines(tmp_path / "out/relations.json")
    assert [{key: value for key, value in line.items() if key != "Discotool"} for line in written] == lines(
        tmp_path / RELATIONS
    )
    (parses,) = lines(tmp_path / "out/parses.json")
    about = {"CharacterOffsetBegin": 23, "CharacterOffsetEnd": 25, "PartOfSpeech": ""}
    assert parses["wsj_1"]["sentences"][0]["words"][4] == ["we", about | {"Linkers": ["arg2_1", "arg1_2"]}]
    output = lines(tmp_path / "out/output.json")[0]
    assert [output[key]["TokenList"] for key in ("Arg1", "Connective", "Arg2")] == [[0, 1], [3], [4, 5]]


@pytest.mark.parametrize("given", ["c", RELATIONS])
def test_relations_with_only_character_offsets_need_no_parses(write, tmp_path, given):
    write(RAW, CONLL16[RAW])
    relation = json.loads(CONLL16[RELATIONS].partition("\n")[0])
    for part in ("Arg1", "Connective", "Arg2"):
        relation[part]["TokenList"] = []
    write(RELATIONS, json.dumps(relation))
    talk = imported(tmp_path / "p.discotool", tmp_path / given)
    assert shown(talk, talk.relations) == [("Explicit", RESULT, "so", "It rained", "we left")]


def test_offsets_may_count_a_windows_line_end_as_two(ask, write, tmp_path):
    write("c/raw/a.txt", "下雨了。\r\n所以我们走了。")
    parts = {"Arg1": (0, 3, "下雨了"), "Connective": (6, 8, "所以"), "Arg2": (8, 12, "我们走了")}
    line = {key: {"CharacterSpanList": [part[:2]], "RawText": part[2]} for key, part in parts.items()}
    line |= {
        "DocID": "a",
        "Type": "Explicit",
        "Sense": ["Causation"],
        "Sup1Span": [[3, 4]],
        "Punctuation": {},
    }
    write(RELATIONS, json.dumps(line))
    assert ask("import", "p.discotool", "c", "--lang", "zh")["warnings"] == [
        "Left out of the relations in c: “Punctuation”."
    ]
    talk = loaded(tmp_path / "p.discotool")
    assert shown(talk, talk.relations) == [
        ("Explicit", "Contingency.Cause", "所以", "下雨了", "我们走了", "。")
    ]


def test_a_parsers_output_comes_as_suggestions_for_the_text_that_it_was_given(ask, write, tmp_path):
    ask("import", "p.discotool", write("wsj_1.txt", "It rained, so we left.\nAl stayed."), "--lang", "en")
    ask("export", "p.discotool", "out", "--format", "conll16", "--subset", "suggested")
    report = ask("import", "p.discotool", write("out/output.json", CONLL16_OUTPUT), "--lang", "en")
    assert [report[key] for key in ("documents", "relations", "suggestions")] == [0, 0, 1]
    talk = loaded(tmp_path / "p.discotool")
    assert shown(talk, talk.imported) == [
        ("Explicit", "Temporal.Synchronous", "so", "It rained", "we…Al stayed")
    ]
    assert {review.status for review in talk.sentence_reviews} == {Status.UNSEEN}


def test_an_empty_file_of_relations_is_reported_and_reviews_nothing(ask, folder, write, tmp_path):
    write(RELATIONS, "")
    (warning,) = ask("import", "p.discotool", "c", "--lang", "en")["warnings"]
    assert "relations.json holds no relation" in warning
    assert {review.status for review in loaded(tmp_path / "p.discotool").sentence_reviews} == {Status.UNSEEN}


def test_each_sense_gets_the_most_exact_name_that_is_certain():
    for language, sense, name, back in [
        ("en", "Contingency.Cause+Belief.Reason+Belief", REASON, REASON),
        ("en", "Contingency.Cause.NegResult", "Contingency.Cause", "Contingency.Cause"),
        ("en", "Contingency.Purpose.Arg2-as-goal", "Contingency", "Contingency"),
        ("tr", "Expansion.Equivalence", "Expansion.Restatement", "Expansion"),
        ("en", "Expansion.Disjunction", "Expansion.Alternative", "Expansion.Disjunction"),
        (
            "en",
            "Expansion.Substitution",
            "Expansion.Alternative.Chosen alternative",
            "Expansion.Substitution",
        ),
        ("zh", "Comparison.Concession.Arg1-as-denier", "Contrast", "Comparison"),
        ("zh-Hant", "Contingency.Purpose.Arg2-as-goal", "Purpose", "Contingency.Purpose"),
        ("zh", "Expansion.Progression.Arg2-as-progr", "Progression", "Expansion.Progression"),
        ("zh", "Expansion.Level-of-detail", "Expansion", "Expansion"),
    ]:
        assert (senses.written([sense], language), senses.read(name, default_scheme())) == ([name], back)
    own = default_scheme().with_senses(["Expansion.Restatement"])
    assert senses.read("Expansion.Restatement", own) == "Expansion.Restatement"


def random_relation(draws, tokens):
    def span(most=2):
        edges = sorted(draws.sample(range(len(tokens)), 2 * draws.randint(1, most)))
        return tuple(
            (tokens[first][0], tokens[last][1]) for first, last in zip(edges[::2], edges[1::2], strict=True)
        )

    def sometimes(value, otherwise):
        return value if draws.random() < 0.25 else otherwise

    start, _ = draws.choice(tokens)
    relation = Relation(
        None,
        signal=sometimes(((start, start + 1),), span()),
        senses=tuple(draws.sample(list(default_scheme().definitions), draws.choice((0, 1, 1, 1, 3)))),
        arg1=span(),
        arg2=span(),
        sup1=sometimes(span(), ()),
        arg2_attribution=sometimes(span(), ()),
        features=sometimes(("Ot", *DEFAULT_FEATURES[1:]), DEFAULT_FEATURES),
        note=sometimes('İyi "mi"?\n好 🙂', ""),
        unsure=sometimes(True, False),
    ).with_type(draws.choice(RELATION_TYPES))
    if relation.type == "Implicit":
        return replace(relation, inserted=draws.choice([(), ("çünkü",), ("但是", "so")]))
    if relation.type in SIGNALLED:
        return sometimes(replace(relation, arg1=(), arg2=(), type=sometimes(None, relation.type)), relation)
    return relation


@pytest.mark.parametrize(("seed", "language"), [(1, "tr"), (2, "zh"), (3, "en")])
def test_an_export_comes_back_with_the_same_text_words_and_relations(write, tmp_path, seed, language):
    draws = random.Random(seed)
    words = [
        "İzmir'e",
        "ılık",
        "但是",
        "𠮷野家",
        "🙂",
        "e\u0301",
        "so",
        '"',
        "\\",
        ",",
        ".\r\n",
        "。\r\n\r\n",
    ]
    text = "\ufeff" * (seed == 1) + " ".join(draws.choices(words, k=120))
    write("in/ann/a b.txt", "")
    write("in/raw/a b.txt", text)
    imported(tmp_path / "p", tmp_path / "in", language)
    with closing(open_project(tmp_path / "p")) as db:
        tokens = [token for sentence in talk_of(db).outline.sentences for token in sentence.tokens]
        for _ in range(25):
            annotated_talk(db, random_relation(draws, tokens))
        export(db, ExportRequest(output=tmp_path / "out", format="conll16", subset="suggested"))
        before = talk_of(db)
    after = imported(tmp_path / "q", tmp_path / "out", language)
    assert (after.name, after.text, after.outline.sentences) == ("a b", before.text, before.outline.sentences)
    assert after.sentence_reviews == before.sentence_reviews
    relations = Counter(item.relation for item in before.relations)
    assert Counter(replace(item.relation, source_line=None) for item in after.relations) == relations
    assert relations.total() > 15
    for line in lines(tmp_path / "out/output.json"):
        assert line["Type"] in ("Explicit", "Implicit", "AltLex", "EntRel")
        assert [senses.is_scored(name, language) for name in line["Sense"]] == [True]


def test_the_report_counts_what_the_task_cannot_hold(ask, write):
    write("in/raw/a.txt", "It rained, so we left. Why? It was wet.")
    records = [
        record("AltLexC", "11..13", "Contingency.Purpose", "0..9", "14..21"),
        record("Explicit", "3..4", RESULT),
        record("Implicit", "", "", "0..21", "23..26"),
        record("NoRel", "", "", "14..21", "23..26"),
        record("Hypophora", "", "", "23..26", "28..38"),
    ]
    write("in/ann/a.txt", "\n".join(records))
    ask("import", "p.discotool", "in", "--lang", "en")
    report = ask("export", "p.discotool", "out", "--format", "conll16")
    said = " ".join(report["warnings"])
    assert report["relations"] == 1
    for part in (
        "2 relations of the types NoRel and Hypophora",
        "1 relation without both arguments",
        "1 relation without a sense",
        "Not in output.json: 1 relation",
        "1 relation of the type AltLexC",
    ):
        assert part in said


def test_a_sense_or_type_that_was_changed_in_the_file_wins_over_our_key(ask, write, tmp_path):
    write("in/raw/a.txt", "It rained, so we left.")
    write(
        "in/ann/a.txt",
        record("AltLexC", "11..13", "Contingency.Cause+Belief.Result+Belief", "0..9", "14..21"),
    )
    ask("import", "p.discotool", "in", "--lang", "en")
    ask("export", "p.discotool", "out", "--format", "conll16")
    (line,) = lines(tmp_path / "out/relations.json")
    write("out/relations.json", json.dumps(line | {"Type": "Explicit", "Sense": [CONTRAST]}))
    talk = imported(tmp_path / "q", tmp_path / "out")
    assert shown(talk, talk.relations) == [("Explicit", CONTRAST, "so", "It rained", "we left")]


@pytest.mark.parametrize("has_statuses", [True, False])
def test_labels_come_back_as_their_makers(write, tmp_path, has_statuses):
    text = "Al sang but we left early.\nBo ran yet we ate well.\nCy hid so he fell down.\nDi swam so it goes."
    imported(tmp_path / "p", write("a.txt", text))
    with closing(open_project(tmp_path / "p")) as db:
        suggesting.suggest(db, Guesses({"so": RESULT}))
        talk = talk_of(db)
        extents = [sentence.extent for sentence in talk.outline.sentences]
        arguments = span_in(talk, "Bo ran"), span_in(talk, "we ate well")
        annotated_talk(db, Relation("Explicit", span_in(talk, "but"), (CONTRAST,)))
        annotated_talk(db, Relation("Explicit", span_in(talk, "yet"), (CONTRAST,), *arguments))
        statuses = [Status.REVIEWED, Status.BULK_ACCEPTED, Status.UNSEEN, Status.DISCARDED]
        for extent, status in zip(extents, statuses, strict=True):
            set_status(db, extent, status)
        request = ExportRequest(
            output=tmp_path / "out", format="conll16", subset="suggested", guess_arguments=True
        )
        assert export(db, request, runner=Guesses()).figures["guessed_arguments"] == 2
    assert [line["Discotool"] for line in lines(tmp_path / "out/output.json")] == [
        {"origin": "person", "guessed_arguments": True},
        {"origin": "bulk-accepted"},
        {"origin": "model", "guessed_arguments": True},
    ]
    if not has_statuses:
        (tmp_path / "out/discotool.json").unlink()
        statuses = [Status.UNSEEN, Status.BULK_ACCEPTED, Status.UNSEEN, Status.UNSEEN]
    talk = imported(tmp_path / "q", tmp_path / "out")
    assert shown(talk, talk.relations) == [
        ("Explicit", CONTRAST, "but"),
        ("Explicit", CONTRAST, "yet", "Bo ran", "we ate well"),
    ]
    assert sorted(shown(talk, talk.imported)) == [
        ("Explicit", CONTRAST, "but", "sang", "we left"),
        ("Explicit", RESULT, "so", "hid", "he fell"),
    ]
    assert [review.status for review in talk.sentence_reviews] == statuses


def test_languages_and_splits_are_not_mixed_in_silence(ask, run, write, tmp_path):
    for name, text, language in (
        ("train/con.txt", "It rained.", "en"),
        ("test/CON.txt", "We left.", "en"),
        ("dev/tr.txt", "Gittik.", "tr"),
    ):
        ask("import", "p.discotool", write(name, text), "--lang", language)
    command = "export", "p.discotool", "out", "--format", "conll16", "--subset", "suggested", "--overwrite"
    assert "--lang" in run(*command).err
    assert "several splits together (train, test)" in ask(*command, "--lang", "en")["warnings"][0]
    assert sorted(tree(tmp_path / "out/raw")) == ["_CON_2", "_con"]
    assert ask("import", "q.discotool", "out", "--lang", "en")["warnings"] == []
    rows = query(tmp_path / "q.discotool", "SELECT name, split FROM documents ORDER BY split")
    assert rows == [("CON", "test"), ("con", "train")]
    # No text of the export before stays behind in raw/.
    ask(*command, "--lang", "en", "--split", "test")
    assert tree(tmp_path / "out/raw") == {"_CON": b"We left."}
    ask(*command, "--lang", "tr")
    assert tree(tmp_path / "out/raw") == {"tr": b"Gittik."}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (RAW, None, "relations.json needs its texts, in a folder raw/"),
        (RAW, CONLL16[RAW][:25], "relations.json, line 1: a span ends at 30, but"),
        (RAW, "Title " + CONLL16[RAW], "relations.json, line 1: Arg1 is “It rained”, but"),
        (RELATIONS, CONLL16[RELATIONS][:-9], "relations.json, line 2: the JSON is broken"),
        (RELATIONS, f"[{CONLL16_OUTPUT}]", "relations.json, line 1: expected a JSON object"),
        (RELATIONS, CONLL16[RELATIONS].replace("Implicit", "Implied"), "line 2: the type “Implied”"),
        (RELATIONS, CONLL16[RELATIONS].replace("wsj_1", "../a"), "line 1: the document “../a” has no text"),
        (RELATIONS, CONLL16[RELATIONS].replace("in fact", "\\ud800"), "line 2: “RawText” has an escape"),
        (
            RELATIONS,
            CONLL16_OUTPUT.replace("7, 8", "7, 11"),
            "line 1: “Arg2” has a token that is not a number from 0",
        ),
        (PARSES, CONLL16[PARSES].replace('Begin": 9', 'Begin": "9"'), "sentence 1: the word “It” should"),
        (PARSES, CONLL16[PARSES].replace('["', '["x'), "parses.json, document wsj_1, sentence 1: a word is"),
    ],
)
def test_a_wrong_file_is_named_and_nothing_is_imported(run, folder, write, tmp_path, name, content, message):
    if content is None:
        (tmp_path / name).unlink()
    else:
        write("c/raw/a", "A text that comes first.")
        write(name, content)
    outcome = run("import", "p.discotool", "c", "--lang", "en")
    assert (outcome.status, message in outcome.err) == (1, True), outcome.err
    assert not (tmp_path / "p.discotool").exists()


def test_the_window_imports_and_exports_a_folder(app, no_network, folder, tmp_path):
    app.keys("Ctrl+I")
    dialog = app.dialog
    dialog.project.edit.setText(str(tmp_path / "p"))
    dialog.source.paths = [tmp_path / RELATIONS]
    dialog.source_language.setCurrentText("English")
    app.wait(dialog.table.rowCount)
    assert dialog.message.text().startswith("1 CoNLL 2016 text, for the train split: 2 sentences")
    dialog.trust.gold.click()
    app.press(dialog, "Import")
    app.settle()
    app.activate()
    app.keys("Ctrl+E")
    app.dialog.format.setCurrentText("CoNLL 2016")
    app.press(app.dialog, "Export")
    app.settle()
    assert len(lines(tmp_path / "p-conll16/relations.json")) == 2
