"""The palette, the keys, dropped files, the demo's hints, names for screen readers, and starting up."""

import os
import subprocess
import sys

import pytest
from helpers import RESULT, Script, pair_of, parallel_project, sample
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QHeaderView, QPushButton, QWidget
from window import Driver

from discotool.cli import launching
from discotool.gui import preferences
from discotool.gui.actions import keys
from discotool.gui.widgets import theme
from discotool.gui.widgets.accessibility import FIELDS
from discotool.project.importing.demo import create_demo
from discotool.project.pairs import curating

pytestmark = pytest.mark.usefixtures("no_network")

MARKUP = "<b>so</b> & <img src=x>"


@pytest.fixture
def opened(app, tmp_path):
    source, target = (f"{MARKUP} {word} x\nb {word} y\nc" for word in ("so", "yani"))
    with parallel_project(tmp_path, source, target, Script({"so": RESULT}, {"so": "yani"})) as db:
        app.open(db.path)
    yield app
    keys.reset_all()


def drop(widget, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    about = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier(0)
    # Qt 6.8 takes only whole coordinates for a drag.
    for kind, place in ((QDragEnterEvent, QPoint(5, 5)), (QDropEvent, QPointF(5, 5))):
        QApplication.sendEvent(widget, kind(place, *about))


def every_view(app):
    """Shows each page and dialog in turn."""
    for number in range(1, 8):
        app.keys(f"Ctrl+{number}")
        paged = {5: app.view.models, 6: app.view.statistics}.get(number)
        for page in range(paged.list.count() if paged else 1):
            if paged:
                paged.list.setCurrentRow(page)
            app.settle()
            yield app.window
    dialogs = "import paste goal export restore scheme tag score hand_out merge annotator palette"
    for id_ in (*dialogs.split(), "shortcuts"):
        app.window.actions_by_id[id_].trigger()
        yield app.dialog
        app.dialog.reject()
        app.activate()


def test_the_palette_finds_what_is_possible_here_and_does_it(opened):
    opened.keys("Ctrl+Shift+P")
    opened.wait(opened.dialog.isActiveWindow)
    field, table = opened.dialog.field, opened.dialog.table
    opened.bot.keyClicks(field, "swap")
    assert table.item(0, 0).text() == "No such command here"
    field.clear()
    opened.bot.keyClicks(field, "pair go on")
    assert [table.item(row, 2).text() for row in range(table.rowCount())] == ["Enter", "D"]
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
        opened.bot.keyClick(field, key)
    opened.bot.waitUntil(lambda: pair_of(opened.view.project).status == "discarded", timeout=20_000)


def test_a_rebound_key_works_shows_everywhere_and_is_remembered(opened):
    opened.keys("F1")
    sheet = opened.dialog
    opened.wait(sheet.isActiveWindow)
    opened.bot.keyClicks(sheet.search, "reject this side")
    opened.press(sheet, "Change the key")
    opened.bot.keyClick(sheet.tree, Qt.Key.Key_D)
    assert "taken from Discard the Pair" in sheet.message.text()
    sheet.accept()
    opened.activate()
    assert "Reject (D)" in [one.text() for one in opened.view.pairs.findChildren(QPushButton)]
    before = len(opened.cursor.marks)
    opened.keys("X")
    assert len(opened.cursor.marks) == before
    opened.keys("D")
    assert (opened.pair.id, len(opened.cursor.marks) < before) == (1, True)
    assert preferences.keys() == {"reject": ["D"], "discard_pair": []}
    assert Driver(opened.bot).window.actions_by_id["reject"].shortcut() == "D"
    keys.reset_all()
    assert opened.window.actions_by_id["discard_pair"].shortcut() == "D"


def test_dropped_files_are_offered_for_import_and_a_dropped_project_opens(app, tmp_path):
    drop(app.window, sample("tr"), sample("en"))
    dialog = app.dialog
    assert (dialog.source.path, dialog.target_language.tag) == (sample("en"), "tr")
    drop(dialog.target, sample("zh"))
    app.wait(lambda: dialog.table.rowCount() and dialog.table.horizontalHeaderItem(1).text() == "Chinese")
    dialog.reject()
    drop(app.window, create_demo(tmp_path / "dropped.discotool"))
    assert app.view.project.path.name == "dropped.discotool"


def test_the_demos_hints_follow_the_keys_and_end_for_good(app):
    path = create_demo()
    tour = app.open(path).view.tour
    assert tour.isVisible() and "Enter accepts" in tour.text.text()
    app.keys("N")
    assert "Enter accepts" in tour.text.text()
    app.keys("Return")
    app.press(tour, "Next")
    app.keys("C")
    assert "no Save" in tour.text.text()
    app.press(tour, "No more hints")
    app.window.close_project()
    assert not app.open(path).view.tour.isVisible()


def test_the_colours_can_be_chosen(opened):
    for look, expected in (("dark", theme.DARK), ("system", theme.LIGHT)):
        opened.window.actions_by_id[f"look_{look}"].trigger()
        assert opened.view.pairs.canvas.palette().base().color().name() == expected.paper
    QApplication.instance().setStyleSheet("")


@pytest.mark.slow
def test_every_field_has_a_name_and_markup_stays_text_in_every_view(opened):
    curating.add(opened.view.project, opened.pair, 0, (0, len(MARKUP)))
    opened.keys("Ctrl+4")
    opened.type("so")
    unnamed = set()
    for view in every_view(opened):
        for widget in (one for one in view.findChildren(QWidget) if one.isVisible()):
            assert "<img" not in widget.toolTip()
            if widget.inherits("QLabel") and "<img" in widget.text():
                assert widget.textFormat() == Qt.TextFormat.PlainText
            is_part = isinstance(widget.parent(), FIELDS) or isinstance(widget, QHeaderView)
            name = widget.accessibleName() or (isinstance(widget, QAbstractButton) and widget.text())
            if isinstance(widget, (*FIELDS, QPushButton)) and not is_part and not name:
                unnamed.add((type(widget.parent()).__name__, type(widget).__name__))
    assert unnamed == set()


@pytest.mark.parametrize(
    ("library", "package"),
    [("libxcb-cursor.so.0", "libxcb-cursor0"), ("libEGL.so.1", "libegl1"), ("libdbus-1.so.3", "libdbus-1-3")],
)
@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere Qt brings all that it needs")
def test_a_missing_system_library_is_named_with_its_package(run, monkeypatch, library, package):
    def load(path):
        raise OSError(f"{library}: cannot open shared object file: No such file or directory")

    monkeypatch.setattr(launching.ctypes, "CDLL", load)
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setenv("DISPLAY", "unused")
    assert f"sudo apt install {package}." in run("demo").err


@pytest.mark.parametrize(("platform", "message"), [("xcb", "needs a display"), ("none", "No window could")])
@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
@pytest.mark.slow
def test_without_a_display_the_window_says_so(platform, message):
    settings = os.environ | {"QT_QPA_PLATFORM": platform, "DISPLAY": ""}
    outcome = subprocess.run(
        [sys.executable, "-m", "discotool"], env=settings, capture_output=True, text=True
    )
    assert (outcome.returncode, message in outcome.stderr) == (1, True)
