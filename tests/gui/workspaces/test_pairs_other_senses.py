"""A sense that is chosen in Pairs leaves no counterpart with its old one in silence."""

from dataclasses import replace

import pytest
from helpers import CONTRAST, RESULT, talk_of
from linked_talk import AMA, AND, BIZ, SCRIPT, SO, annotate_both, linked_project, relation

from discotool.corpus.relations.origins import State
from discotool.corpus.relations.relation import Relation
from discotool.corpus.talks.talk import Item
from discotool.project.importing.importing import import_paths
from discotool.project.importing.inputs import ImportRequest
from discotool.project.pairs import suggesting
from discotool.project.talks import annotating

pytestmark = pytest.mark.usefixtures("no_network")


def choose(app, typed):
    app.keys("S")
    app.type(typed)
    app.keys("Return")


def first_relation(app, number):
    return talk_of(app.view.project, number).relations[0].relation


def test_an_implicit_counterpart_is_offered_the_sense_and_its_word_follows(app, tmp_path):
    with linked_project(tmp_path, [SO], [replace(BIZ, inserted=("bu yüzden",))]) as db:
        pass
    app.open(db.path).settle()
    choose(app, "contrast")
    assert "Turkish keeps another sense" in app.said
    assert first_relation(app, 2).senses == (RESULT,)
    app.keys("+")
    changed = first_relation(app, 2)
    assert (changed.senses, changed.inserted != ("bu yüzden",)) == ((CONTRAST,), True)
    assert not app.view.pairs.inspector.other_senses.isVisible()
    app.keys("Ctrl+Z")
    assert (first_relation(app, 1).senses, first_relation(app, 2).senses) == ((CONTRAST,), (RESULT,))


def test_a_counterpart_with_swapped_arguments_is_offered_the_opposite_sense(app, tmp_path):
    swapped = relation(1, "Explicit", "ama", CONTRAST, "Can uyudu", "Ali söyledi")
    with linked_project(tmp_path, [AND], [swapped]) as db:
        pass
    app.open(db.path).settle()
    app.keys("N")
    choose(app, "cause.result")
    assert app.view.pairs.inspector.other_senses.text().endswith("keeps Contrast, not Reason.")
    app.keys("N", "+")
    assert first_relation(app, 2) == swapped


def test_a_counterpart_in_a_third_language_is_offered_the_sense(app, tmp_path, write):
    german = "Yağmur yağdı also biz kaldık.\nEins.\nZwei.\nDrei."
    with linked_project(tmp_path, [], []) as db:
        paths = [tmp_path / "en.txt", write("de.txt", german)]
        import_paths(db, ImportRequest(paths=paths, languages=["en", "de"], force=True))
        suggesting.suggest(db, SCRIPT)
        annotate_both(db, [SO], [BIZ, AMA])
        also = Relation("Explicit", ((13, 17),), (RESULT,), ((0, 12),), ((18, 28),))
        annotating.save(db, talk_of(db, 3), Item(also, State.SUGGESTED, "curator"), also, "Add")
    app.open(db.path).settle()
    choose(app, "contrast")
    assert "Do it again" in app.said
    choose(app, "contrast")
    assert "Turkish and German" in app.said
    app.keys("+")
    assert [first_relation(app, number).senses for number in (1, 2, 3)] == [(CONTRAST,)] * 3
