"""Arguments are selected in Pairs, by keys and mouse. No encoder is at hand."""

import pytest
from helpers import CONTRAST, RESULT, Script, mark_of, pair_of, parallel_project
from PySide6.QtCore import Qt

import discotool
from discotool.project.pairs import curating

SOURCE = "Rain fell all day.\nBut Al sang, Bo said, and Cy slept.\nIt was late, so we left."
TARGET = "Gün boyu yağmur yağdı.\nAma Ali söyledi, dedi Bo, ve Can uyudu.\nGeç oldu, böylece gittik."
WORDS = "But Ama Al Ali sang söyledi Bo Bo said dedi and ve Cy Can slept uyudu so böylece left gittik"
SCRIPT = Script(
    {"But": CONTRAST, "Ama": CONTRAST, "and": RESULT, "ve": RESULT, "so": RESULT, "böylece": RESULT},
    dict(zip(WORDS.split()[::2], WORDS.split()[1::2], strict=True)),
)


@pytest.fixture
def opened(app, tmp_path, no_network):
    """The window on the second pair, with “But” in focus."""
    with parallel_project(tmp_path, SOURCE, TARGET, SCRIPT) as db:
        pass
    app.open(db.path).settle()
    app.view.scheduler.go_by_hand()
    app.keys("N")
    return app


def stored(app, connective, number=2):
    pair = pair_of(app.view.project, number)
    mark = mark_of(pair, connective)
    return tuple(pair.sides[mark.side].text_of(span) for span in mark.arguments)


def on_screen(app, connective):
    mark = mark_of(app.pair, connective)
    (shown,) = (shown for shown in app.view.pairs.controller.shown_arguments if shown.mark.span == mark.span)
    return tuple(app.pair.sides[mark.side].text_of(span) for span in shown.arguments)


def centre(app, side, words):
    start = app.pair.sides[side].text.index(words)
    return app.view.pairs.canvas.page.boxes(side, (start, start + len(words)))[0].center().toPoint()


def test_keys_select_an_argument_in_the_sentence_before_and_the_translation_follows(opened):
    app = opened
    app.keys("Q")
    assert "Select the words of Arg1" in app.said
    app.keys("Ctrl+Up", "Q")
    # No guess for Arg2 was on screen.
    assert stored(app, "But") == ("Rain fell all day", "")
    app.keys("Ctrl+Right", "W")
    assert stored(app, "But") == ("Rain fell all day", "Al sang")
    assert on_screen(app, "Ama") == ("Gün boyu yağmur yağdı", "Ali söyledi")
    assert stored(app, "Ama") == ("", "")
    app.keys("Return")
    assert stored(app, "Ama") == ("Gün boyu yağmur yağdı", "Ali söyledi")
    app.keys("Ctrl+Z", "Ctrl+Z")
    assert stored(app, "But") == ("Rain fell all day", "")


def test_a_piece_is_added_and_removed_and_another_connective_in_it_takes_no_focus(opened):
    app = opened
    app.keys("V", "Ctrl+Right", "W")
    assert stored(app, "But") == ("Rain fell all day", "Al sang")
    app.keys("Ctrl+Right", "Ctrl+Right", "Shift+W")
    assert stored(app, "But")[1] == "Al sang…and Cy slept"
    assert not mark_of(app.pair, "and").accepted
    app.keys("Shift+W")
    assert stored(app, "But")[1] == "Al sang"


def test_the_mouse_selects_in_the_sentence_before_and_a_drag_keeps_the_focus(opened):
    app = opened
    canvas = app.view.pairs.canvas
    app.drag(canvas, centre(app, 1, "yağmur"), centre(app, 1, "yağdı"))
    app.keys("C")
    assert "outside this pair" in app.said
    app.keys("Q")
    app.drag(canvas, centre(app, 1, "ve"), centre(app, 1, "uyudu"))
    app.keys("W")
    assert stored(app, "Ama") == ("yağmur yağdı", "ve Can uyudu")
    app.bot.mouseClick(canvas, Qt.MouseButton.LeftButton, pos=centre(app, 0, "fell"))
    app.bot.mouseDClick(canvas, Qt.MouseButton.LeftButton, pos=centre(app, 0, "fell"))
    app.keys("Q")
    assert stored(app, "But")[0] == "Rain fell all day"


def test_the_next_guess_is_the_translation_even_where_arguments_are_stored(opened):
    app = opened
    app.keys("V", "A", "Shift+Tab")
    assert app.cursor.focus.span == mark_of(app.pair, "But").span
    app.keys("Right", "Shift+Right", "W", "Home", "Down", "F")
    assert on_screen(app, "Ama")[1] == "Ali söyledi" != stored(app, "Ama")[1]


def test_the_queue_lists_the_connectives_that_lack_arguments(opened, ask):
    app = opened
    db = app.view.project
    curating.accept_pair(db, pair_of(db, 3))
    (row,) = ask("queue", db.path, "--lacking-arguments")["rows"]
    assert (row["id"], row["sides"][0]["lacking_arguments"]) == (3, [{"span": [[68, 70]], "text": "so"}])
    box = app.view.pairs.queue.filters.boxes["statuses"]
    box.setCurrentIndex(box.findText("Lacking arguments"))
    box.activated.emit(box.currentIndex())
    assert (app.view.pairs.controller.queue.ids, box.currentText()) == ([3], "Lacking arguments")
    app.keys("Return")
    assert stored(app, "so", 3) == ("It was late", "we left")
    with discotool.Project(db.path) as project:
        assert project.queue(lacking_arguments=True)["rows"] == []
