"""Carried relations and unmatched rows, by the keys of Talk."""

import pytest
from helpers import CONJUNCTION, RESULT, Script, annotated_talk, parallel_project, span_in, talk_of

from discotool.corpus.relations.relation import Relation
from discotool.corpus.text.spans import span_text
from discotool.project.file.opening import set_setting

pytestmark = pytest.mark.usefixtures("no_network")


def open_translation(app, tmp_path, source, target, script=None, relations=()):
    with parallel_project(tmp_path, source, target, script, ("de", "en")) as db:
        for sense, *arguments in relations:
            arg1, arg2 = (span_in(talk_of(db), words) for words in arguments)
            annotated_talk(db, Relation("Implicit", (), (sense,), arg1, arg2))
        set_setting(db, "download declined", True)
    app.window.resize(1280, 720)
    app.open(tmp_path / "p.discotool").keys("Ctrl+2")
    return app.view.talk.controller.here


def stored(here):
    relations = (item.relation for item in here.talk.relations)
    return [
        (span_text(each.arg1, here.talk.text), span_text(each.arg2, here.talk.text)) for each in relations
    ]


def test_enter_accepts_two_relations_that_share_their_arg1(app, tmp_path):
    relations = [(RESULT, "Regen fiel", "Wege glänzten"), (RESULT, "Regen fiel", "Wir gingen")]
    texts = "Regen fiel.\nWege glänzten.\nWir gingen.", "Rain fell.\nRoads shone.\nWe left."
    script = Script({}, {"Regen": "Rain", "Wege": "Roads", "Wir": "We"})
    here = open_translation(app, tmp_path, *texts, script, relations)
    app.keys("L", "Space", "Return", "Return")
    assert stored(here) == [("Rain fell", "Roads shone"), ("Rain fell", "We left")]


def test_y_shows_the_arguments_of_a_tentative_relation_before_it_takes_them(app, tmp_path):
    texts = "Regen fiel.\nWir gingen.", "Rain fell.\nSo we left."
    script = Script({"So": RESULT}, {"Regen": "Rain", "Wir": "we"}, near=False)
    here = open_translation(app, tmp_path, *texts, script, [(CONJUNCTION, "Regen fiel", "Wir gingen")])
    app.keys("L", "Y")
    assert (stored(here), here.focus.carried, here.focus.tentative) == ([], True, True)
    app.keys("Y")
    assert stored(here) == [("Rain fell", "So we left")]


def test_two_unmatched_rows_of_one_language_can_be_merged(app, tmp_path):
    here = open_translation(app, tmp_path, "Eins.\nZwei.\nDrei.\n\nVier.", "One.\n\n\nTwo, three.\nFour.")
    app.keys("Down", "Ctrl+J")
    assert [row.extents for row in here.talk_view.rows][1] == ((6, 17), (7, 18))
