"""The Pairs workspace by keys and mouse. The models' answers are set, and no encoder is at hand."""

from collections import Counter

import pytest
from helpers import CONJUNCTION, RESULT, Script, mark_of, parallel_project, piece_of, shown
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QLabel

from discotool.gui.actions.menus.window import MENUS, SPECS, WORKSPACES
from discotool.project.importing.importing import import_paths
from discotool.project.importing.inputs import ImportRequest

SCRIPT = Script({"so": RESULT, "but": CONJUNCTION, "ama": CONJUNCTION}, {"so": "bu yüzden", "but": "ama"})
SOURCE = "It rained, so we stayed.\nI ran but I fell.\nEither we go or we stay."
TARGET = "Yağmur yağdı, bu yüzden kaldık.\nKoştum ama düştüm.\nYa gideriz ya kalırız."


@pytest.fixture
def opened(app, tmp_path, no_network):
    def project(source=SOURCE, target=TARGET, languages=("en", "tr")):
        with parallel_project(tmp_path, source, target, SCRIPT, languages) as db:
            pass
        return app.open(db.path)

    return project


def centre(app, side, text):
    return app.view.pairs.canvas.page.blocks[side].boxes(piece_of(app.pair, side, text))[0].center().toPoint()


def test_one_key_accepts_a_pair_and_undo_goes_back_to_it(opened):
    app = opened()
    assert shown(app.pair) == [("so", "bu yüzden", "projected")]
    app.keys("Return")
    assert app.pair.id == 2
    app.keys("Ctrl+Z")
    assert (app.pair.id, app.pair.status) == (1, "unseen")
    app.keys("Ctrl+Shift+Z")
    assert (app.pair.status, shown(app.pair)) == ("reviewed", [("so", "bu yüzden", "agree")])


def test_senses_are_picked_by_digit_or_by_typing(opened):
    app = opened()
    app.keys("2")
    assert mark_of(app.pair, "so").sense == CONJUNCTION
    app.keys("S")
    app.type("progr 2")
    app.keys("Return")
    assert {mark.sense for mark in app.cursor.marks} == {"Expansion.Progression.Arg2-as-progr"}
    assert app.view.pairs.canvas.hasFocus()


def test_spans_are_resized_rejected_and_left_without_counterpart(opened):
    app = opened()
    app.keys("]")
    assert shown(app.pair)[0][1] == "bu yüzden kaldık"
    app.keys("{", "}")
    assert shown(app.pair)[0][1] == "yüzden"
    app.keys("N", "O")
    assert shown(app.pair) == [("but", None, "unlinked"), (None, "ama", "target only")]
    app.keys("X", "Tab", "X")
    assert shown(app.pair) == []


def test_a_connective_in_two_pieces_is_marked_by_keys(opened):
    app = opened()
    app.keys("N", "N", "C", "Right", "Right", "Right", "J")
    assert shown(app.pair) == [("Either…or", None, "unlinked")]


def test_a_dragged_link_brings_a_projection_and_a_second_drag_takes_it_away(opened):
    app = opened()
    app.keys("N", "N", "C")
    ends = app.view.pairs.canvas, centre(app, 0, "Either"), centre(app, 1, "Ya")
    app.drag(*ends)
    assert shown(app.pair) == [("Either", "Ya", "projected")]
    app.drag(*ends)
    assert shown(app.pair) == [("Either", None, "unlinked")]


def test_the_mouse_selects_code_points_after_a_character_outside_the_bmp(opened):
    app = opened("He came, yet left.", "𠮷野来了，但是走了。", ("en", "zh"))
    app.drag(app.view.pairs.canvas, centre(app, 1, "但"), centre(app, 1, "是"))
    app.keys("C")
    assert mark_of(app.pair, "但是").span == ((5, 7),)


def test_one_key_makes_a_full_width_colon_an_altlex(opened):
    app = opened("One tip, bring a lamp.", "一个建议：带盏灯。", ("en", "zh"))
    app.keys(":")
    mark = mark_of(app.pair, "：")
    assert (mark.type, mark.sense) == ("AltLex", "Expansion.Level-of-detail.Arg2-as-detail")


def test_marking_right_to_left_text_moves_no_word(opened):
    app = opened("I was tired yet finished TED 2020", "تعبت لكن أكملت TED 2020", ("en", "ar"))
    words = ("2020", "TED", "أكملت", "لكن", "تعبت")
    before = [centre(app, 1, word).x() for word in words]
    app.bot.mouseClick(app.view.pairs.canvas, Qt.MouseButton.LeftButton, pos=centre(app, 1, "لكن"))
    app.keys("C")
    assert mark_of(app.pair, "لكن").accepted
    assert [centre(app, 1, word).x() for word in words] == before
    assert before[1:] == sorted(before[1:])


def test_markup_stays_text(opened):
    app = opened("<b>so</b> & <img src=x>", "=SUM(A1)")
    app.keys("X", "Home", *["Shift+Right"] * 7, "C")
    holding = [label for label in app.window.findChildren(QLabel) if "<b>" in label.text()]
    assert holding
    assert {label.textFormat() for label in holding} == {Qt.TextFormat.PlainText}


def test_the_queue_is_filtered_by_flag_and_reopens_where_it_was_left(opened):
    app = opened()
    box = app.view.pairs.queue.filters.boxes["flags"]
    box.showPopup()
    box.hidePopup()
    box.setCurrentIndex(box.findText("Agree (1)"))
    box.activated.emit(box.currentIndex())
    assert (app.view.pairs.controller.queue.ids, app.pair.id) == ([2], 2)
    path = app.view.project.path
    app.keys("Ctrl+W")
    assert app.view is None
    app.open(path)
    assert (app.view.pairs.controller.queue.ids, app.pair.id) == ([2], 2)


def test_no_key_is_bound_twice_and_every_action_does_something(opened):
    for workspace in WORKSPACES:
        specs = (spec for menu in MENUS if menu.workspace in ("", workspace) for spec in menu.specs())
        keys = Counter(QKeySequence(key).toString() for spec in specs for key in spec.keys)
        assert [key for key, count in keys.items() if count > 1 or not key] == []
    app = opened()
    assert set(SPECS) == {*app.view.commands, *app.window.commands}


def test_talk_opens_beside_the_translation_that_the_pair_has(app, tmp_path, write, no_network):
    with parallel_project(tmp_path, "It rained.", "Yağmur yağdı.", Script()) as db:
        paths = [tmp_path / "en.txt", write("de.txt", "Es regnete.")]
        import_paths(db, ImportRequest(paths=paths, languages=["en", "de"], force=True))
    app.open(db.path).settle()
    app.keys("N", "E")
    assert app.view.talk.controller.cursor.talk_view.documents == (1, 3)
