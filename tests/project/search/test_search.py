"""Keyword in context, edits to many hits, and tables as spreadsheets."""

import csv

import pytest
from helpers import (
    CONJUNCTION,
    CONTRAST,
    REASON,
    RESULT,
    Script,
    all_pairs,
    annotated_talk,
    mark_of,
    pair_of,
    parallel_project,
    shown,
    span_in,
    talk_of,
    tok,
)
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook
from PySide6.QtWidgets import QFileDialog

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.concordance import SUGGESTED, Query
from discotool.corpus.relations.relation import Relation
from discotool.corpus.text.keywords import Keyword, SearchCopy
from discotool.project import history
from discotool.project.importing.importing import import_paths
from discotool.project.importing.inputs import ImportRequest
from discotool.project.pairs import curating
from discotool.project.search import bulk_editing, searching
from discotool.project.search.bulk_editing import Verb

SCRIPT = Script({"so": RESULT, "but": CONTRAST, "ama": CONTRAST}, {"so": "yani", "but": "ama"})
SOURCE = "Here is İzmir, but far.\nIt rained so we left.\n=SUM(A1) but <b>why</b>\nAlso for you, then."
TARGET = "İşte İzmir, ama uzak.\nYağdı yani zamanında gittik.\nToplam ama neden\nAyrıca senin için."


@pytest.fixture
def db(tmp_path):
    with parallel_project(tmp_path, SOURCE, TARGET, SCRIPT) as opened:
        curating.accept_pair(opened, pair_of(opened, 1))
        yield opened


def found(db, **query):
    return [result.line.parts[1] for result in searching.results(db, searching.search(db, Query(**query)))]


def edit(db, verb, value="", **query):
    plan = bulk_editing.plan(db, searching.search(db, Query(**query)), verb, value)
    bulk_editing.apply(db, plan)
    return plan


def test_turkish_is_found_whatever_its_case_and_at_the_right_offsets(db):
    assert searching.search(db, Query(text="ama"))[0].span == ((12, 15),)
    assert [found(db, text=text) for text in ("İÇİN", "AYRICA", "işte")] == [["için"], ["Ayrıca"], ["İşte"]]


def test_words_match_whole_unless_starred_and_signs_are_plain_text(db):
    assert found(db, text="so") == ["so"]
    assert found(db, text="*ama*") == ["ama", "zamanında", "ama"]
    assert found(db, text="rained  SO") == ["rained so"]
    assert [found(db, text=text) for text in ("=sum(", "%", "'; --", "[a")] == [["=SUM("], [], [], []]


def test_one_chinese_character_is_found_inside_words_and_beside_latin(tmp_path):
    with parallel_project(
        tmp_path, "a\nb", "𠮷野来了，但是TED走了。\n不但 是 这样", languages=("en", "zh")
    ) as db:
        assert [hit.span for hit in searching.search(db, Query(text="但"))] == [((5, 6),), ((15, 16),)]
        assert (found(db, text="但是"), found(db, text="ted")) == (["但是", "但 是"], ["TED"])


# Characters that change their length or their neighbour.
AWKWARD = "İIıΣßﬁ aηάеا\u0301\u0307\u0323\u0654\u064e\u0640\u055e\u200d\u200f\u00ad"
AWKWARD += "न\u093c\u094dര\u0d4d\u1100\u1161ｶﾞﻻ"


@settings(derandomize=True, max_examples=200)
@given(st.text(st.one_of(st.characters(), st.sampled_from(AWKWARD), st.sampled_from(AWKWARD))))
def test_a_word_is_found_at_its_offsets_whatever_is_before_it(text):
    copy = SearchCopy.of(f"{text} \u200fWORD\u200f {text}")
    assert list(Keyword("word", "en").places(copy)) == [(len(text) + 2, len(text) + 6)]


def test_annotations_are_found_by_each_field(db):
    assert found(db, connective="AMA") == ["ama", "ama"]
    assert found(db, sense="Contingency") == ["so", "yani"]
    assert found(db, sense="Comparison", annotator=SUGGESTED, language="en") == ["but"]
    assert found(db, annotator=searching.annotators(db)[0]) == found(db, status="reviewed") == ["but", "ama"]
    assert found(db, type="Explicit", text="rained") == ["so"]
    assert (found(db, type="AltLex"), found(db, text="ama", status="unseen")) == ([], ["ama"])


def test_a_bulk_edit_is_previewed_and_undone_in_one_step(db):
    before = all_pairs(db)
    plan = bulk_editing.plan(db, searching.search(db, Query(text="*ama*")), Verb.SENSE, CONJUNCTION)
    assert plan.summary == "2 hits will change. Left alone: 1 with no connective."
    assert all_pairs(db) == before
    bulk_editing.apply(db, plan)
    assert [mark_of(pair_of(db, n), "ama").sense for n in (1, 3)] == [CONJUNCTION] * 2
    history.undo(db)
    assert all_pairs(db) == before


def test_hits_are_marked_retyped_and_removed(db):
    edit(db, Verb.MARK, CONJUNCTION, text="also")
    edit(db, Verb.TYPE, "AltLex", connective="also")
    assert (mark_of(pair_of(db, 4), "Also").type, mark_of(pair_of(db, 4), "Also").sense) == (
        "AltLex",
        CONJUNCTION,
    )
    edit(db, Verb.REMOVE, connective="ama")
    assert [shown(pair_of(db, n)) for n in (1, 3)] == [[("but", None, "unlinked")]] * 2


def test_a_bulk_edit_changes_the_sense_that_was_searched_for_and_keeps_the_rest(db):
    talk = talk_of(db)
    annotated_talk(
        db, Relation("Implicit", (), (CONJUNCTION, REASON), span_in(talk, "Also"), span_in(talk, "for you"))
    )
    edit(db, Verb.SENSE, RESULT, sense=REASON)
    relation = talk_of(db).relations[-1].relation
    assert (relation.senses, relation.arg2) == ((CONJUNCTION, RESULT), span_in(talk, "for you"))


def test_an_outdated_preview_and_other_annotators_work_are_left_alone(db, write):
    import_paths(
        db, ImportRequest(paths=[write("a.conllu", tok("*Ama geç"))], languages=["tr"], annotator="guest")
    )
    plan = bulk_editing.plan(db, searching.search(db, Query(connective="ama")), Verb.REMOVE)
    assert plan.skipped == {"by another annotator": 1}
    curating.accept_pair(db, pair_of(db, 3))
    with pytest.raises(DiscotoolError, match="changed since the preview"):
        bulk_editing.apply(db, plan)


def test_the_xlsx_export_has_a_row_per_relation_and_no_formula(db, ask, tmp_path):
    report = ask("export", db.path, "en.xlsx", "--format", "xlsx", "--lang", "en", "--subset", "suggested")
    header, *rows = load_workbook(tmp_path / "en.xlsx").active.rows
    table = [{title.value: cell for title, cell in zip(header, row, strict=True)} for row in rows]
    assert [(row["Signal"].value, row["Accepted"].value) for row in table] == [
        *(("but", "yes"), ("so", "no"), ("but", "no"), (None, None))
    ]
    assert [row["Senses"].value for row in table[:2]] == [CONTRAST, RESULT]
    assert (table[2]["Sentence"].value[:8], table[2]["Sentence"].data_type) == ("=SUM(A1)", "s")
    assert report["relations"] == 3


@pytest.fixture
def opened(app, db, no_network):
    app.open(db.path).keys("Ctrl+4")
    app.type("but")
    app.keys("Return")
    app.settle()
    return app


def test_a_search_is_edited_and_opened_by_keyboard(opened):
    app = opened
    app.keys("Ctrl+Shift+H")
    app.dialog.verb.setCurrentText("Remove")
    app.settle()
    assert [hit.note for hit in app.dialog.table.hits] == ["deleted", "rejected"]
    app.dialog.accept()
    app.activate()
    assert not app.view.search.table.result(0).hit.origin
    app.keys("Down", "Ctrl+Z")
    assert app.view.search.table.result(0).hit.sense == CONTRAST
    app.keys("Down", "Return")
    assert (app.view.pairs.isVisible(), app.pair.id) == (True, 3)
    app.keys("Ctrl+4", "T")
    assert app.view.talk.isVisible()


def test_any_table_is_saved_with_its_text_as_text(opened, tmp_path, monkeypatch):
    def saved(name, *keys):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / name), "CSV (*.csv)"))
        opened.keys(*keys, "Ctrl+Shift+E")
        return tmp_path / name

    rows = list(csv.DictReader(saved("hits.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [(row["Before"], row["Keyword"]) for row in rows] == [
        ("Here is İzmir, ", "but"),
        ("'=SUM(A1) ", "but"),
    ]
    cell = load_workbook(saved("queue.xlsx", "Ctrl+1")).active["E3"]
    assert (cell.value, cell.data_type) == ("=SUM(A1) but <b>why</b>", "s")
    assert list(load_workbook(saved("counts.xlsx", "Ctrl+6")).active.values)[1] == (CONTRAST, 2, "100.0%")
