"""Disputes are settled by part in Adjudicate, and one by one in Pairs."""

from dataclasses import replace

import pytest
from helpers import CONJUNCTION, CONTRAST, RESULT, Script, all_pairs, parallel_project, talk_of
from linked_talk import AMA, AND, SCRIPT, TEXTS, annotate_both, relation
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel
from team_helpers import opened

import discotool
from discotool.corpus.pairs.groups import Verdict
from discotool.corpus.relations.concordance import Query
from discotool.corpus.team.combining import Part
from discotool.project.file import annotators
from discotool.project.file.layers import annotations_of
from discotool.project.pairs import curating
from discotool.project.pairs.grouping import GroupedReview
from discotool.project.search import bulk_editing, searching

pytestmark = pytest.mark.usefixtures("no_network")

ADAS = replace(AND, note="Hm", sup1=((0, 4),))
BOS = relation(0, "Explicit", "and", RESULT, "sang", "Bo slept")
CEMS = replace(BOS, senses=(CONTRAST,))


@pytest.fixture
def disputed(tmp_path):
    """Three annotators differ at “and”, which the model suggests too. Ada has also annotated “ama”."""
    script = Script({"and": CONTRAST}, SCRIPT.links | {"and": "ama"}, near=False)
    with parallel_project(tmp_path, *TEXTS, script) as db:
        pass
    for name, work in {
        "Ada": ([ADAS], [AMA]),
        "Bo": ([BOS], []),
        "Cem": ([CEMS], []),
        "gold": ([], []),
    }.items():
        with opened(db.path) as db:
            annotators.work_as(db, name)
            annotate_both(db, *work)
    return db.path


def gold(app, number=1):
    (document,) = annotations_of(app.view.project, [number])
    versions, disputes = document.gold()
    return [version.relation for version in versions], len(disputes)


def texts_in(widget):
    return " ".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())


def test_parts_are_taken_by_keys_and_shown_with_the_translation_before_they_are_saved(app, disputed):
    app.open(disputed).keys("Ctrl+7")
    app.settle()
    cases = app.view.adjudicate
    translation = texts_in(cases.translation)
    assert f"Turkish  ·  Explicit  ·  {CONTRAST}" in translation and "Ali söyledi" in translation
    app.keys("Return", "W")
    assert "do not differ in their Arg2" in app.said and not cases.combined.isVisible()
    app.keys("S")
    assert "sense from Bo, Arg1 from Ada" in texts_in(cases.combined)
    app.keys("3")
    app.hit("Return")
    assert CONTRAST in texts_in(cases.combined) and gold(app) == ([], 1)
    app.keys("R")
    app.type("Both")
    app.keys("Return", "Return")
    assert gold(app) == ([replace(ADAS, senses=(CONTRAST,))], 0)
    assert cases.controller.current.case.ruling.reason == "Both"
    app.keys("Ctrl+Z")
    assert gold(app) == ([], 1)


def test_parts_are_taken_by_mouse_and_a_dropped_combination_frees_the_digits(app, disputed):
    app.open(disputed).keys("Ctrl+7")
    app.settle()
    cases = app.view.adjudicate
    app.keys("S", "Esc", "2")
    assert gold(app) == ([BOS], 0)
    version = cases.controller.current.case.versions["Ada"]
    app.bot.mouseClick(cases.cards.part_buttons[Part.SENSE, version], Qt.MouseButton.LeftButton)
    app.press(cases.combined, "Save")
    assert gold(app) == ([replace(BOS, senses=(CONJUNCTION,))], 0)


def test_enter_in_pairs_goes_to_a_dispute_and_only_its_own_keys_settle_it(app, disputed):
    app.open(disputed).settle()
    app.view.scheduler.go_by_hand()
    (in_talk,) = talk_of(app.view.project).disputes
    app.keys("N")
    assert "This is Ada's version" in app.view.pairs.inspector.origin.text()
    assert "Al sang" in texts_in(app.view.pairs.argument_list)
    # These keys act on both sides, from the counterpart.
    app.keys("Down", "S")
    app.type("contrast")
    app.keys("Return", "A", "Down", "Return")
    assert "annotators differ at “and”" in app.said
    assert (gold(app), app.pair.status) == (([], 1), "unseen")
    app.keys("A")
    assert gold(app) == ([in_talk.relation], 0)
    app.keys("Ctrl+Z", "]")
    assert gold(app) == ([replace(ADAS, signal=((33, 39),))], 0)
    app.keys("Ctrl+Z", "X")
    assert gold(app) == ([], 0)
    app.keys("Return")
    assert app.pair.id == 3


def test_accepting_a_pair_never_settles_a_dispute_under_a_suggestion(disputed):
    with opened(disputed) as db, pytest.raises(discotool.DiscotoolError, match="differ at “and”"):
        curating.accept_pair(db, all_pairs(db)[1])
    with discotool.Project(disputed) as project:
        (proposal,) = project.queue()["rows"][1]["sides"][0]["proposals"]
    assert (proposal["origin"], proposal["sense"]) == ("dispute", CONJUNCTION)


def test_a_group_or_a_bulk_edit_never_settles_a_dispute_under_a_suggestion(disputed):
    with opened(disputed) as db:
        review = GroupedReview(db)
        ((group, _),) = review.groups()
        for verdict in Verdict:
            with pytest.raises(discotool.DiscotoolError, match="differ at “and”"):
                review.decide(group, review.members(group), verdict=verdict)
        planned = bulk_editing.plan(
            db, searching.search(db, Query(connective="and")), bulk_editing.Verb.SENSE, RESULT
        )
        with pytest.raises(discotool.DiscotoolError, match="differ at “and”"):
            bulk_editing.apply(db, planned)
