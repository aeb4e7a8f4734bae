"""Senses by their fixed keys and by their connectives, edges by their letters, and attributions."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from helpers import CONTRAST, REASON, RESULT, Script, parallel_project
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication

from discotool import Project
from discotool.corpus.relations.senses import default_scheme, presets
from discotool.corpus.text.spans import parse_span, span_text
from discotool.gui.actions import keys
from discotool.gui.actions.guard import TOO_SOON
from discotool.project.file.opening import creating, open_project, set_setting
from discotool.project.file.schemes import project_scheme, set_scheme
from discotool.project.importing import importing
from discotool.project.pairs import suggesting

pytestmark = pytest.mark.usefixtures("no_network")

TEXT = "Al said it rained all day, so Bo thinks we left. The road was wet, and long. We got home. Al slept."
EQUIVALENCE = "Expansion.Equivalence"


@pytest.fixture
def talk(app, tmp_path):
    with creating(tmp_path / "p.discotool") as db:
        importing.import_pasted(db, "talk", TEXT, "en", "train")
        suggesting.suggest(db, Script({"so": RESULT}, near=False))
        set_setting(db, "download declined", True)
    app.window.resize(1280, 720)
    app.open(db.path).keys("Ctrl+2")
    return app.view.talk


def stored(talk):
    return [item.relation for item in talk.controller.here.talk.relations]


def labels(talk):
    return [(*relation.senses, *relation.inserted) for relation in stored(talk)]


def click(app, parent, text):
    app.look()
    found = next(
        button
        for button in parent.findChildren(QAbstractButton)
        if button.isVisible() and button.text() == text
    )
    app.bot.mouseClick(found, Qt.MouseButton.LeftButton)


def test_no_preset_gives_a_sense_the_key_of_an_action():
    for scheme in presets().values():
        keys.require_free_of_actions(scheme)
        assert keys.working_keys(scheme) == scheme.sense_keys


def test_a_gap_takes_its_sense_and_a_word_from_a_fixed_key_or_a_click(app, talk):
    app.keys("G", "Shift+Y")
    assert labels(talk) == [(REASON, "because")]
    app.keys("Z", "Q")
    assert labels(talk) == [(EQUIVALENCE, "in other words")]
    app.keys("Shift+Z", "Shift+V", "4")
    assert stored(talk)[0].senses == (EQUIVALENCE, CONTRAST)
    click(app, talk.inspector, "Reason")
    assert stored(talk)[0].senses == (REASON, CONTRAST)
    app.keys("Ctrl+Z")
    assert stored(talk)[0].senses == (EQUIVALENCE, CONTRAST)


def test_the_keys_are_the_same_in_pairs_and_groups(app, tmp_path):
    script = Script({"so": RESULT, "yani": RESULT}, {"so": "yani"})
    with parallel_project(tmp_path, "a so x\nb so y\nc", "a yani x\nb yani y\nc", script) as db:
        app.open(db.path)
    for typed, sense in ((["Shift+V"], CONTRAST), (["Z", "Q"], EQUIVALENCE)):
        app.keys("Ctrl+1", *typed)
        assert [mark.sense for mark in app.cursor.marks] == [sense, sense]
        app.keys("Ctrl+3", *typed)
        assert app.view.groups.controller.sense == sense
    # Without a connective, the D after Z must not discard the pair.
    app.keys("Ctrl+1", "N", "N", "Z", "D")
    assert (app.pair.status, app.said[:25]) == ("unseen", "No connective is in focus")


@pytest.mark.parametrize("typed", ["Shift+V", "Z X"])
def test_a_sense_key_waits_until_the_place_could_be_seen(app, talk, typed):
    app.keys("G")
    app.keys(*typed.split(), pause=0.02)
    assert (stored(talk), app.window.message.text()) == ([], TOO_SOON)
    assert talk.controller.here.focus and talk.canvas.hasFocus()


def test_going_on_after_a_sense_is_remembered(app, talk):
    app.keys("G")
    talk.inspector.go_on.click()
    path = app.view.project.path
    app.window.close_project()
    talk = app.open(path).view.talk
    app.keys("Shift+Y", "E", "1")
    assert [relation.type for relation in stored(talk)] == ["Implicit", "EntRel", "Implicit"]


def test_a_team_changes_a_key_and_a_clash_is_refused_by_name(app, talk, tmp_path):
    app.window.actions_by_id["scheme"].trigger()
    dialog = app.dialog
    cell = dialog.table.item(list(default_scheme().definitions).index(EQUIVALENCE), 4)
    for typed, named in (("Shift+V", CONTRAST), ("4", "Case 4” in Groups"), ("J", "Piece")):
        cell.setText(typed)
        dialog.accept()
        assert named in dialog.message.text() and EQUIVALENCE in dialog.message.text()
    cell.setText("Shift+N")
    dialog.accept()
    app.activate()
    app.keys("G", "Shift+N")
    assert stored(talk)[0].senses == (EQUIVALENCE,)


def test_the_keys_travel_in_a_hand_out(ask, write):
    ask("import", "p.discotool", write("talk.txt", TEXT), "--lang", "en")
    with closing(open_project(Path("p.discotool"))) as db:
        set_scheme(db, replace(default_scheme(), keys={EQUIVALENCE: "Shift+N"}))
    ask("handout", "p.discotool", "al.discotool", "--annotator", "Al")
    with closing(open_project(Path("al.discotool"))) as db:
        assert str(project_scheme(db).sense_keys[EQUIVALENCE]) == "Shift+N"


def test_an_action_cannot_be_given_the_key_of_a_sense_and_one_that_had_it_keeps_it(app, talk, request):
    request.addfinalizer(keys.reset_all)
    app.keys("F1")
    dialog = app.dialog
    dialog.search.setText("Swap")
    app.press(dialog, "Change the key")
    app.bot.keyClick(dialog.tree, Qt.Key.Key_V, Qt.KeyboardModifier.ShiftModifier)
    assert CONTRAST in dialog.message.text() and keys.keys_of("talk.swap") == ["V"]
    dialog.accept()
    app.activate()
    keys.rebind("talk.entrel", ["Shift+V"])
    app.keys("G", "Shift+V")
    assert stored(talk)[0].type == "EntRel"
    app.keys("Z", "Shift+V")
    assert stored(talk)[0].senses == (CONTRAST,)


def test_a_connective_gives_its_sense_with_a_choice_where_it_has_several(app, talk):
    def insert(typed, *keys):
        app.keys("I")
        app.type(typed)
        app.keys(*keys, "Return")
        return labels(talk)[0]

    app.keys("G", "Shift+V")
    assert insert("because") == (REASON, "because")
    assert insert("in fact") == ("Expansion.Level-of-detail.Arg2-as-detail", "in fact")
    assert insert("", "Down") == ("Expansion.Conjunction", "in fact")
    assert insert("in oth", "Down") == (EQUIVALENCE, "in other words")
    assert insert("ergo") == (EQUIVALENCE, "ergo")
    assert insert("so; in contrast") == (RESULT, CONTRAST, "so", "in contrast")
    assert insert("then", "Down", "Esc", "I") == (RESULT, CONTRAST, "so", "in contrast")


def move_edge(app, talk, role, words, *, start):
    app.keys("D")
    offset = TEXT.index(words) + (0 if start else len(words))
    stops = talk.edge_marks.stops.items()
    app.keys(
        next(key for key, stop in stops if (stop.role, stop.is_start, stop.offset) == (role, start, offset))
    )
    return [span_text(span, TEXT) for span in stored(talk)[0].arguments]


def test_a_letter_moves_any_of_the_four_edges(app, talk):
    app.keys("G")
    assert (
        move_edge(app, talk, "arg2", "got home", start=False)[1] == "The road was wet, and long. We got home"
    )
    assert move_edge(app, talk, "arg2", "and long", start=True)[1] == "and long. We got home"
    assert move_edge(app, talk, "arg1", "all day", start=False)[0] == "Al said it rained all day"
    assert move_edge(app, talk, "arg1", "it rained", start=True)[0] == "it rained all day"


def test_no_letter_empties_an_argument_or_makes_the_two_overlap(app, talk):
    app.keys("G")
    for relation in (talk.controller.here.relation, talk.controller.here.relation.swapped()):
        stops = talk.edge_marks.stops_for(relation)
        assert len(stops) > 10
        for stop in stops:
            ((a, b),), ((c, d),) = stop.applied_to(relation).arguments
            assert a < b <= c < d


def test_a_letter_does_nothing_before_it_could_be_seen_and_esc_leaves(app, talk):
    app.keys("G", "D")
    app.keys("A", pause=0.02)
    app.keys("Esc")
    assert stored(talk) == [] and talk.controller.here.focus and QApplication.focusWidget() is talk.canvas


def test_each_argument_gets_an_attribution_that_reaches_the_pdtb_export(app, talk, tmp_path):
    app.keys("Tab")
    for words, key in (("Al said", "Alt+1"), ("Bo thinks", "Alt+2"), ("road", "B"), ("We got", None)):
        start = TEXT.index(words)
        app.look()
        ends = (talk.canvas.point_of(0, offset).toPoint() for offset in (start, start + len(words) - 1))
        app.drag(talk.canvas.viewport(), *ends)
        if key:
            app.keys(key)
        else:
            click(app, talk.inspector, "Arg2")
    app.keys("Shift+B")
    app.dialog.boxes[4].setCurrentText("Ot")
    app.dialog.accept()
    assert talk.inspector.attribution.features.text() == "Arg1: Ot."
    path = app.view.project.path
    app.window.close_project()
    with Project(path) as project:
        project.export(tmp_path / "out", format="pdtb")
    (record,) = (path.read_text() for path in (tmp_path / "out" / "ann").rglob("*") if path.is_file())
    fields = record.split("|")
    marked = [span_text(parse_span(fields[index]), TEXT) for index in (6, 19, 25)]
    assert (marked, fields[15]) == (["road", "Al said", "Bo thinks…We got"], "Ot")
