"""The shared parts of the window: dialogs, empty tables, concordance lines and the queue."""

import pytest
from helpers import parallel_project
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from discotool.corpus.relations.concordance import Line
from discotool.gui.widgets.basics import Table
from discotool.gui.widgets.concordance import paint_line
from discotool.gui.widgets.fields import FormDialog
from discotool.gui.widgets.placeholder import Placeholder


def test_a_dialog_is_no_larger_than_the_screen(app):
    dialog = FormDialog(app.window, "Tall", "Go")
    dialog.lay_out(Table())
    dialog.resize(3000, 3000)
    dialog.open()
    room = dialog.screen().availableSize()
    assert dialog.width() <= room.width() and dialog.height() < room.height()
    dialog.reject()


def test_a_placeholder_shows_only_while_its_table_is_empty(qtbot):
    qtbot.addWidget(table := Table())
    placeholder = Placeholder(table, "Nothing yet")
    for rows in ([], [["a"]], []):
        table.fill(["Word"], rows)
        assert placeholder.isHidden() == bool(rows)


@pytest.mark.parametrize(("text", "language"), [("mmmm " * 40, "en"), ("国" * 200, "zh")])
def test_a_concordance_line_ends_between_words(qapp, text, language):
    line = Line(text=text, start=0, span=((100, 104),), language=language)

    def ink(width):
        image = QImage(width, 30, QImage.Format.Format_ARGB32)
        image.fill(0)
        with QPainter(image) as painter:
            paint_line(painter, QRectF(image.rect()), line, qapp.font(), None, before=120 / width)
        return sum(image.pixelColor(x, y).alpha() for x in range(width) for y in range(30))

    # A few more pixels bring in a whole word or nothing, never a part of a letter.
    assert len({ink(width) for width in range(300, 308)}) <= 2


def test_the_queue_shows_the_pair_at_which_a_project_was_left(app, tmp_path, no_network):
    lines = "\n".join(f"Line {number}." for number in range(60))
    with parallel_project(tmp_path, lines, lines.replace("Line", "Satır")) as db:
        pass
    app.window.resize(1280, 720)
    app.open(db.path).keys(*["N"] * 8, "Ctrl+2")
    app.window.close_project()
    app.open(db.path).keys("Ctrl+1")
    table = app.view.pairs.queue.table
    app.settle()
    assert table.viewport().rect().contains(table.visualRect(table.model().index(8)))
