"""What the window says and draws is what its keys save, and it draws no more than that needs."""

import pytest
from helpers import (
    CONJUNCTION,
    CONTRAST,
    RESULT,
    Script,
    mark_of,
    pair_of,
    parallel_project,
    piece_of,
    record,
    talk_of,
)
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QLabel, QTableView

import discotool
from discotool.corpus.errors import DiscotoolError
from discotool.gui.widgets.shortening import Keep, paint_fitted
from discotool.gui.workspaces.pairs.badges import pair_badges
from discotool.gui.workspaces.pairs.queue_panel import QueuePanel
from discotool.project.file import backing_up
from discotool.project.pairs import curating, suggesting

pytestmark = pytest.mark.usefixtures("no_network")

DENIERS = {f"Comparison.Concession.Arg{n}-as-denier": f"Arg{n}-as-denier" for n in (1, 2)}
BOTH = Script({"but": CONTRAST, "ama": CONTRAST, "so": RESULT}, {"but": "ama"}, near=False)


@pytest.fixture
def opened(app, tmp_path):
    def project(source, target, script=BOTH):
        with parallel_project(tmp_path, source, target, script, force=True) as db:
            pass
        app.window.resize(1280, 720)
        app.open(db.path).settle()
        return app.view.project

    return project


def accepted(db, number=1):
    return [side.text_of(mark.span) for side in pair_of(db, number).sides for mark in side.accepted]


def captions(app):
    return [caption.text for caption in app.view.pairs.canvas.page.captions(app.cursor)]


def focused(app):
    mark = app.cursor.focus
    return mark and app.pair.sides[mark.side].text_of(mark.span)


def search(app, text):
    app.keys("Ctrl+4")
    app.type(text)
    app.keys("Return")
    app.settle()


def whole_cells(table, column):
    """The column's cells that have room for all their text."""
    texts = (table.model().index(row, column).data() for row in range(table.model().rowCount()))
    return [t for t in texts if table.fontMetrics().horizontalAdvance(t) + 12 <= table.columnWidth(column)]


def test_a_key_that_changes_nothing_announces_no_earlier_step(app, opened):
    opened("We left.\nWe stayed.", "Gittik.\nKaldık.")
    app.keys("C")
    assert app.said == "Saved: Add “We”"
    app.keys("N", "U")
    assert app.said == "Nothing changed."
    app.keys("Return", "Return")
    assert app.said == "Nothing changed. That was the last pair in this list."
    app.keys("Ctrl+2", "Ctrl+U")
    assert app.said == "Nothing changed."


def test_y_takes_both_sides_of_a_linked_couple(app, opened):
    script = Script(BOTH.tags, BOTH.links, near=False, doubts=("but", "ama"))
    db = opened("sad but true", "üzücü ama doğru", script)
    assert [mark.tentative for mark in app.cursor.marks] == [True, True]
    app.keys("Y", "Return")
    assert accepted(db) == ["but", "ama"]


@pytest.mark.parametrize("leaving", [(), ("N",)])
@pytest.mark.parametrize("key", ["2", "X", "]"])
def test_undo_and_redo_return_to_the_connective_of_the_step(app, opened, key, leaving):
    opened("sad but true so we left\nThe end", "üzücü ama doğru\nSon")
    while focused(app) != "ama":
        app.keys("Tab" if focused(app) != "but" else "Down")
    app.keys(key, "Tab", *leaving, "Ctrl+Z")
    assert (app.pair.id, focused(app)) == (1, "ama")
    app.keys("Tab", *leaving, "Ctrl+Shift+Z")
    assert (app.pair.id, app.cursor.side) == (1, 1)
    assert app.cursor.selection.piece[0] == piece_of(app.pair, 1, "ama")[0]


def test_the_lexicon_puts_what_was_typed_first_though_it_lacks_it(app, opened):
    opened("the same applied to us", "bize de", Script({"the same applied to": CONJUNCTION}))
    app.keys("Ctrl+9")
    app.settle()
    app.keys("Ctrl+F")
    app.type("to")
    app.keys("Return", "X")
    assert app.said == "Saved: Never propose “to”"


def test_the_direction_of_a_sense_shows_wherever_it_is_accepted(app, opened):
    opened("a though b\nc though d yet e", "x\ny", Script(dict(zip(("though", "yet"), DENIERS, strict=True))))
    app.keys("N")
    assert captions(app) == list(DENIERS.values())
    app.keys("Ctrl+3")
    assert whole_cells(app.view.groups.table, 2) == list(DENIERS.values())
    assert "Arg1-as-denier" in app.view.groups.about.text()
    search(app, "yet")
    assert whole_cells(app.view.search.table, 2) == ["Arg2-as-denier"]
    app.keys("Ctrl+Shift+H")
    app.dialog.verb.setCurrentText("Accept suggestions")
    app.settle()
    assert whole_cells(app.dialog.table, 5) == ["Arg2-as-denier, accepted"]
    app.dialog.reject()


@pytest.fixture
def imported(app, ask, write, tmp_path):
    def suggestion(kind, second_sense=""):
        fields = record(kind, "11..13", RESULT).split("|")
        fields[9] = second_sense
        write("c/raw/t", "It rained, so we left.")
        write("c/ann/t", "|".join(fields))
        ask("import", "p.discotool", "c", "--lang", "en", "--as-suggestions")
        app.open(tmp_path / "p.discotool").settle()
        return app.view.project

    return suggestion


@pytest.mark.parametrize("workspace", ["groups", "search"])
def test_a_second_sense_that_is_not_drawn_is_not_accepted(app, imported, workspace):
    db = imported("Explicit", CONJUNCTION)
    if workspace == "groups":
        app.keys("Ctrl+3", "Return")
    else:
        search(app, "so")
        app.keys("Ctrl+Shift+H")
        app.dialog.verb.setCurrentText("Accept suggestions")
        app.settle()
        app.dialog.accept()
    assert [item.relation.senses for item in talk_of(db).relations] == [(RESULT,)]


def test_a_group_shows_that_a_case_is_an_altlex(app, imported):
    imported("AltLex")
    app.keys("Ctrl+3")
    assert [case.sides[0].type for case in app.view.groups.controller.cases] == ["AltLex"]


FAINT = Script({"so": RESULT}, near=False, almost={"Yet": 0.06})


def test_a_faint_proposal_has_no_label_and_no_focus_until_tab_goes_to_it(app, opened):
    opened("Yet we left", "Gittik", FAINT)
    assert mark_of(app.pair, "Yet").faint
    assert (focused(app), captions(app), app.view.pairs.inspector.title.text()) == (None, [], "No connective")
    assert "to check" not in [word for _, _, word in pair_badges(app.pair)]
    app.keys("Tab")
    assert (focused(app), captions(app)) == ("Yet", ["Contrast?"])


@pytest.mark.parametrize("key", ["A", "X"])
def test_a_decision_does_not_pass_the_focus_to_a_faint_proposal_but_y_takes_it(app, opened, key):
    db = opened("It rained so we left. Yet why", "Gittik", FAINT)
    app.keys(key)
    assert focused(app) != "Yet" and "as Contrast" in app.view.pairs.inspector.tentative.text()
    app.keys("Y")
    assert "Yet" in accepted(db)


def test_an_error_leaves_the_status_bar_at_the_next_key_or_click(app, opened):
    opened("We left.\nWe stayed.", "Gittik.\nKaldık.")
    table = app.view.pairs.queue.table
    second = table.visualRect(table.model().index(1)).center()
    for go_on in (
        lambda: app.keys("Right"),
        lambda: app.bot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=second),
        lambda: app.keys("Ctrl+3"),
    ):
        app.keys("K")
        app.look()
        assert "no colon" in app.window.message.text()
        go_on()
        app.look()
        assert app.window.message.text() == ""


def test_the_refusal_of_an_unread_pair_leaves_when_the_models_have_read_it(app, opened):
    db = opened("We left.", "Gittik.", None)
    app.view.scheduler.available = True
    app.view.scheduler.look_ahead = lambda ids: None
    app.keys("Return")
    app.look()
    assert "had not read" in app.window.message.text()
    app.view.scheduler.available = False
    suggesting.suggest(db, BOTH)
    app.look()
    assert app.window.message.text() == ""


def test_the_notice_of_a_refused_command_leaves_with_the_next_command(app, opened):
    opened("We left.", "Gittik.")
    app.keys("Ctrl+4", "Ctrl+Shift+H")
    assert "Search first" in app.window.notice.text
    app.keys("Ctrl+F")
    assert app.window.notice.text == ""


def test_the_notice_of_a_failed_backup_stays_until_one_succeeds(app, opened, monkeypatch):
    db = opened("We left.", "Gittik.")
    curating.discard_pair(db, pair_of(db))

    def fail(*_):
        raise DiscotoolError("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(backing_up, "back_up", fail)
        app.view.file_monitor.timer.start(0)
        app.settle()
    app.keys("Right")
    assert app.window.notice.text == "The disk is full."
    app.view.file_monitor.timer.start(0)
    app.settle()
    assert app.window.notice.text == ""


def test_an_ellipsis_stands_only_for_a_gap_in_a_span(app, opened):
    clause = "the old keepers of the northern valley moved their hives uphill " * 4
    opened(f"{clause}, but {clause}\n{clause}", "üzücü, ama doğru\nSon")
    app.keys("V")
    lines = [line.text() for line in app.view.pairs.argument_list.findChildren(QLabel)]
    assert "Arg1" in lines[0] and not {"…", "⋯"} & set("".join(lines))
    app.window.resize(900, 600)
    app.keys("Ctrl+3")
    app.settle()
    assert not [text for label in app.view.groups.findChildren(QLabel) if "…" in (text := label.text())]


@pytest.mark.parametrize(
    ("letter", "keep", "faded"),
    [("m", Keep.START, 2), ("m", Keep.END, 0), ("m", Keep.BOTH_ENDS, 1), ("ש", Keep.START, 0)],
)
def test_shortened_text_fades_where_it_is_cut(qapp, letter, keep, faded):
    image = QImage(300, 30, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        paint_fitted(painter, QRectF(image.rect()), letter * 100, keep)
    columns = (range(10), range(140, 160), range(290, 300))
    inks = [max(image.pixelColor(x, y).alpha() for x in xs for y in range(30)) for xs in columns]
    assert [ink < 128 for ink in inks] == [place == faded for place in range(3)]


@pytest.mark.parametrize("page", ["pairs", "groups", "search", "talk", "documents"])
def test_a_page_is_painted_while_its_text_is_being_taken_away(app, opened, page):
    """A step in a thread or in another program is saved a moment before the window learns of it."""
    source, target = ("\n".join(f"{n} {word} x" for n in range(90)) for word in ("but", "ama"))
    db = opened(source, target)
    app.window.actions_by_id[f"show_{page}"].trigger()
    if page == "search":
        app.view.search.fields["text"].setText("x")
        app.view.search.start()
    app.settle()
    with discotool.Project(db.path) as other:
        other.undo()
    for table in app.view.findChildren(QTableView):
        table.scrollToBottom()
        model = table.model()
        model.data(model.index(model.rowCount() - 1, 0), Qt.ItemDataRole.AccessibleTextRole)
    assert not app.window.grab().isNull()
    if page == "pairs":
        rows = app.view.findChild(QueuePanel).table.viewport()
        app.bot.mouseClick(rows, Qt.MouseButton.LeftButton)
    app.bot.waitUntil(lambda: not app.view.pairs.controller.queue.ids)
