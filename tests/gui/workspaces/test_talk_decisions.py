"""In Talk a key stores only what is drawn, and the faintest proposals draw no attention."""

import pytest
from helpers import CONTRAST, RESULT, Script
from PySide6.QtCore import Qt

from discotool.corpus.relations.passages import NOTHING, GapGuess
from discotool.corpus.relations.senses import brief_name, default_scheme
from discotool.gui.workspaces.talk.margin import margin_marks
from discotool.project import history
from discotool.project.file.opening import creating, set_setting
from discotool.project.importing import importing
from discotool.project.pairs import suggesting

TEXT = "It rained all day, so we left. Still the road was dry. We got home. Then Al slept."
DENIER = "Comparison.Concession.Arg2-as-denier"
TENTATIVE, FAINT = 0.17, 0.05


@pytest.fixture
def talk(app, tmp_path, no_network):
    def opened(text=TEXT, *, almost=None, doubts=()):
        with creating(tmp_path / "p.discotool") as db:
            importing.import_pasted(db, "talk", text, "en", "train")
            suggesting.suggest(db, Script({"so": RESULT}, near=False, almost=almost, doubts=doubts))
            set_setting(db, "download declined", True)
        app.window.resize(1280, 720)
        app.open(tmp_path / "p.discotool").keys("Ctrl+2")
        return app.view.talk

    return opened


def stored(workspace):
    return [item.relation for item in workspace.controller.here.talk.relations]


def focus(workspace):
    return workspace.controller.here.focus


def guess_arrives(app, types, senses=(), inserted=()):
    """The models answer for the gap in focus."""
    here = app.view.talk.controller.here
    answer = {here.focus.place: GapGuess(types, senses, inserted)}
    app.view.answers.add_guesses(here.talk.id, answer)


def offered(workspace):
    """The word beside each digit, by sense."""
    return {sense: word for sense, _, word in workspace.controller.offers()}


def digit_of(workspace, sense):
    return str(list(offered(workspace)).index(sense) + 1)


@pytest.mark.parametrize("keys", ["1", "X", "E", "Down Down W", "Right R"])
@pytest.mark.parametrize("opening", ["Quiet roads are dry", "Quiet"])
def test_undo_returns_to_the_gap_and_not_to_a_proposal_that_starts_there(app, talk, keys, opening):
    workspace = talk(f"We left. {opening}. We got home.", almost={"Quiet": TENTATIVE})
    here = workspace.controller.here
    gaps = [item for item in here.talk_side.items if item.origin == "gap"]
    workspace.controller.perform(lambda: here.go_to(gaps[0]))
    app.keys(*keys.split(), "Ctrl+Z")
    assert focus(workspace) == gaps[0]
    app.keys("Return")
    assert stored(workspace) == []


@pytest.mark.parametrize("keys", ["Return", "X", "Right R"])
def test_undo_returns_to_the_proposal_that_was_decided(app, talk, keys):
    workspace = talk(almost={"Still": TENTATIVE})
    app.keys("Tab", "Tab")
    decided = focus(workspace)
    app.keys(*keys.split(), "Ctrl+End", "Ctrl+Z")
    assert focus(workspace) == decided


def test_redo_returns_to_the_relation_and_to_no_other_item(app, talk):
    workspace = talk(almost={"Still": TENTATIVE})
    redo = app.window.actions_by_id["redo"].trigger
    app.keys("G", "1", "Ctrl+Z", "Ctrl+End")
    redo()
    assert [focus(workspace).relation] == stored(workspace)
    app.keys("Ctrl+Z", "X", "Ctrl+Z")
    redo()
    assert focus(workspace) is None


@pytest.mark.parametrize("keys", ["C", "Ctrl+U"])
def test_undoing_a_step_that_decided_no_proposal_focuses_none(app, talk, keys):
    workspace = talk(almost={"Still": TENTATIVE})
    app.keys("G", "Esc")
    if keys == "Ctrl+U":
        app.keys("Shift+Return", "Esc", "Ctrl+Home", "G", "Esc")
    app.keys(keys, "Ctrl+Z")
    assert app.said.startswith("Undone") and focus(workspace) is None


def test_a_talk_opens_again_on_the_gap_where_it_was_left(app, talk):
    workspace = talk(almost={"Still": TENTATIVE})
    app.keys("G")
    gap, path = focus(workspace), app.view.project.path
    app.window.close_project()
    assert focus(app.open(path).view.talk) == gap


def test_the_type_box_says_when_enter_records_no_relation(app, talk):
    workspace = talk()
    app.keys("G")
    guess_arrives(app, ((NOTHING, 0.8), ("Implicit", 0.2)), ((RESULT, 0.5),))
    assert workspace.inspector.type.currentText() == "No relation needed"
    app.keys("Return")
    assert (stored(workspace), app.said) == ([], "Saved: Leave the gap without a relation")
    assert workspace.inspector.type.currentText() == "Implicit"
    assert workspace.inspector.type.findText("No relation needed") < 0


def test_the_type_box_shows_the_type_that_is_called_likeliest(app, talk):
    workspace = talk("Why? It rained.")
    app.keys("G")
    guess_arrives(app, (("Implicit", 0.8),))
    assert workspace.inspector.type.currentText() == "Implicit"


@pytest.mark.parametrize("typed", ["", "however", "ergo"])
def test_each_digit_inserts_the_word_beside_it(app, talk, typed):
    workspace = talk()
    app.keys("G")
    guess_arrives(app, (("Implicit", 0.9),), ((DENIER, 0.5), (CONTRAST, 0.3)), ("in contrast", "but"))
    if typed:
        app.keys("I")
        app.type(typed)
        app.keys("Return")
    for digit in "121323":
        sense, word = list(offered(workspace).items())[int(digit) - 1]
        app.keys(digit)
        (relation,) = stored(workspace)
        assert (relation.senses, "".join(relation.inserted)) == ((sense,), word)


def test_the_words_beside_the_digits_stay_as_they_were_first_offered(app, talk):
    workspace = talk()
    app.keys("G")
    before = offered(workspace)
    for sense in before:
        app.keys(digit_of(workspace, sense))
        assert offered(workspace) == before


def test_no_two_senses_have_the_same_brief_name():
    senses = default_scheme().definitions
    assert len(set(map(brief_name, senses))) == len(senses)


def test_y_stores_no_sense_that_was_not_drawn(app, talk):
    workspace = talk(almost={"Still": TENTATIVE})
    app.keys("Y")
    assert [relation.senses for relation in stored(workspace)] == [()]
    app.keys("Return")
    assert [relation.senses for relation in stored(workspace)] == [(CONTRAST,)]


@pytest.mark.parametrize("key", ["Return", "1", "X", "Y", "E"])
def test_a_key_first_brings_back_a_proposal_that_was_scrolled_out_of_view(app, talk, key):
    workspace = talk("We left, so Al sang." + "\n\nWe got home." * 60, doubts=["so"])
    app.keys("Tab")
    bar, last_step = workspace.canvas.verticalScrollBar(), history.next_step(app.view.project)
    bar.setValue(bar.maximum())
    app.keys(key)
    assert history.next_step(app.view.project) == last_step
    assert "out of view" in app.said and bar.value() == 0
    app.keys(key)
    assert app.said.startswith("Saved")


@pytest.mark.parametrize("keys", ["1", "Ctrl+U"])
def test_a_command_that_changes_nothing_announces_no_earlier_step(app, talk, keys):
    talk()
    app.keys("Tab", "1", "?", keys)
    assert app.said == "Nothing changed."


def test_a_correction_that_changes_nothing_announces_no_earlier_step(app, talk):
    talk()
    app.keys("Tab", "1", "F2")
    app.dialog.accept()
    assert app.said == "Nothing changed."


def test_a_faint_proposal_is_drawn_only_while_it_has_the_focus(app, talk):
    workspace = talk(almost={"Still": FAINT, "Then": TENTATIVE})
    here, flow = workspace.controller.here, workspace.canvas.flow

    def marked():
        marks = margin_marks(here.talk_side, flow.blocks(0)[0], flow.rows[0][0], here.focus)
        return [TEXT[slice(*item.relation.anchor)] for _, item in marks if item.relation.signal]

    assert marked() == ["so", "Then"]
    app.keys("Tab", "Tab")
    assert marked() == ["so", "Still", "Then"]


def test_a_faint_proposal_is_listed_only_among_the_tentative(app, talk):
    lists = talk(almost={"Still": FAINT}).lists
    app.keys("Ctrl+F")
    assert [item.faint for item in lists.relations.rows] == [False]
    lists.shown.setCurrentText("Tentative")
    lists.shown.activated.emit(lists.shown.currentIndex())
    assert [item.faint for item in lists.relations.rows] == [True]


def test_a_faint_proposal_never_takes_the_focus_by_itself(app, talk):
    workspace = talk(almost={"Still": FAINT})
    canvas, start = workspace.canvas, TEXT.index("Still")
    app.bot.mouseClick(canvas.viewport(), Qt.MouseButton.LeftButton, pos=canvas.point_of(0, start).toPoint())
    assert focus(workspace) is None
    workspace.show_place((1, start, start + len("Still")), None)
    assert focus(workspace) is None
    for key in ["Space"] * 5 + ["Ctrl+Home", "Esc", "Return", "Return"]:
        app.keys(key)
        assert not (focus(workspace) and focus(workspace).faint)
    app.keys("Tab", "Shift+Tab", "Y", "Ctrl+Z")
    assert focus(workspace) is None
    app.keys("Y")
    path = app.view.project.path
    app.window.close_project()
    assert focus(app.open(path).view.talk) is None


def test_y_shows_a_faint_proposal_before_it_takes_it(app, talk):
    workspace = talk(almost={"Still": FAINT})
    app.keys("Y")
    assert focus(workspace).faint and stored(workspace) == []
    shown = workspace.controller.here.relation
    app.keys("Y")
    assert stored(workspace) == [shown]


def test_y_prefers_a_drawn_proposal_unless_the_faint_one_is_selected(app, talk):
    workspace = talk(almost={"Still": FAINT, "road": TENTATIVE})
    app.keys("G", "Y")
    assert focus(workspace).faint
    app.keys("Esc", "Ctrl+Home", "Y")
    assert [TEXT[slice(*relation.anchor)] for relation in stored(workspace)] == ["road"]


def test_an_error_leaves_when_the_models_answer(app, talk):
    talk()
    app.keys("G", "Return")
    assert "Choose a sense" in app.window.message.text()
    guess_arrives(app, (("Implicit", 0.9),), ((RESULT, 0.5),))
    assert app.window.message.text() == ""


def test_an_error_does_not_follow_to_another_workspace(app, talk):
    talk()
    app.keys("G", "Return", "Ctrl+1")
    assert app.window.message.text() == ""


def test_a_long_span_is_shortened_without_the_mark_for_a_gap(app, talk):
    talk("It rained " + "and rained " * 30 + "all day, so we left.")
    app.keys("Tab", "Return", "P", "Home", "F2")
    assert " [+283] " in app.dialog.message.text() and "…" not in app.dialog.message.text()
    app.dialog.reject()


def test_the_list_is_current_when_it_is_unfolded(app, talk):
    lists = talk().lists
    app.keys("Tab", "Return")
    assert lists.tabs.tabText(0) == "Relations (1)"
    app.keys("P")
    app.press(lists, "Show")
    assert [item.accepted for item in lists.relations.rows] == [True]
    assert lists.relations.currentIndex().row() == 0


def test_a_connective_that_was_just_accepted_is_a_precedent_for_the_next(app, talk):
    precedents = talk("It rained, so we left, so Al slept.").inspector.precedents
    app.keys("Tab", "Return")
    assert precedents.counts.text() == "Result 1"
