"""Where things stand in Talk in a window of 1280x720. No encoder is at hand."""

from itertools import combinations

import pytest
from helpers import RESULT, Script
from PySide6.QtCore import Qt

from discotool.gui.workspaces.talk.flow import MARGIN
from discotool.gui.workspaces.talk.margin import margin_marks
from discotool.project.file.opening import creating, set_setting
from discotool.project.importing import importing
from discotool.project.pairs import suggesting

RAIN = "\n\n".join(f"It rained on day {day}, so we left." for day in range(30))


@pytest.fixture
def talk(app, tmp_path, no_network):
    def opened(text=RAIN):
        with creating(tmp_path / "p.discotool") as db:
            importing.import_pasted(db, "talk", text, "en", "train")
            suggesting.suggest(db, Script({"so": RESULT}))
            set_setting(db, "download declined", True)
        app.window.resize(1280, 720)
        app.open(tmp_path / "p.discotool").keys("Ctrl+2")
        app.view.models_notice.hide()
        # The workspace takes the room of the notice at the next turn of the event loop.
        page = app.view.talk.parentWidget()
        app.wait(lambda: page.geometry().bottom() == app.view.rect().bottom())
        return app.view.talk

    return opened


@pytest.mark.parametrize("count", [6, 14])
def test_the_marks_of_a_line_stand_apart_in_the_margin(talk, count):
    workspace = talk("We go" + " so we" * count + ".")
    block, talk_side = workspace.canvas.flow.blocks(0)[0], workspace.controller.here.talk_side
    boxes = [box for box, _ in margin_marks(talk_side, block, (0, len(talk_side.talk.text)))]
    assert len(boxes) == count
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
    margin = block.area.adjusted(block.area.width(), 0, MARGIN, 0)
    assert all(map(margin.contains, boxes))


def test_the_text_has_most_of_the_height_until_a_list_is_wanted(app, talk):
    workspace = talk()
    assert workspace.canvas.height() > 0.62 * app.window.height()
    app.keys("Ctrl+F")
    assert workspace.lists.relations.isVisible() and workspace.lists.filter.hasFocus()
    app.press(workspace.lists, "Hide")
    assert not workspace.lists.relations.isVisible() and workspace.canvas.hasFocus()


def test_there_is_always_text_to_read_below_the_focus(app, talk):
    workspace = talk()
    canvas = workspace.canvas
    for _ in range(30):
        app.keys("Tab")
        y = canvas.point_of(0, workspace.controller.here.selection.piece[0]).y()
        assert 0 < y < 0.72 * canvas.viewport().height()


def test_two_senses_are_named_first_and_second(app, talk):
    inspector = talk().inspector
    app.keys("Tab", "Shift+S")
    app.type("conjunction")
    app.keys("Return")
    chosen = [one for one in (*inspector.offered, *inspector.chosen) if one.isVisible() and one.isChecked()]
    assert {one.sense: one.accessibleDescription() for one in chosen} == {
        RESULT: "first sense",
        "Expansion.Conjunction": "second sense",
    }


def test_a_click_low_in_the_view_does_not_move_the_text(app, talk):
    workspace = talk()
    canvas, talk_side = workspace.canvas, workspace.controller.here.talk_side
    row = canvas.flow.row_at(canvas.viewport().height() * 0.85)
    box, item = next(margin_marks(talk_side, canvas.flow.blocks(row)[0], canvas.flow.rows[row][0]))
    point = box.translated(0, canvas.flow.tops[row]).center().toPoint()
    app.bot.mouseClick(canvas.viewport(), Qt.MouseButton.LeftButton, pos=point)
    assert (workspace.controller.here.focus.key, canvas.verticalScrollBar().value()) == (item.key, 0)
