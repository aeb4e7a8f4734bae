"""No key decides what nobody could have seen: not a held key, a doubled one, or one that had to wait."""

import pytest
from helpers import CONTRAST, REASON, RESULT, Script, all_pairs, pair_of, parallel_project, record, talk_of
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication
from team_helpers import folder_with

from discotool.gui.actions.menus.window import SPECS
from discotool.project import history
from discotool.project.pairs import suggesting

pytestmark = pytest.mark.usefixtures("no_network")

SCRIPT = Script({"but": CONTRAST, "ama": CONTRAST}, {"but": "ama"})


@pytest.fixture
def opened(app, tmp_path):
    lines = ("\n".join(f"{n} {words}" for n in range(70)) for words in ("sad, but true", "üzücü, ama doğru"))
    with parallel_project(tmp_path, *lines, SCRIPT) as db:
        pass
    app.open(db.path).settle()
    return app


@pytest.fixture
def with_arguments(app, write, ask, tmp_path):
    """A relation with arguments, which X deletes only after a warning."""
    write("c/raw/t", "It rained, so we left.")
    write("c/ann/t", record("Explicit", "11..13", RESULT, "0..9", "14..21"))
    ask("import", "p.discotool", "c", "--lang", "en")
    app.open(tmp_path / "p.discotool").settle()
    app.view.pairs.controller.reread(1)
    return app


def decided(app):
    return [pair.id for pair in all_pairs(app.view.project) if pair.status != "unseen"]


def send(name, *, held=False, stamp=0, kind=QEvent.Type.KeyPress):
    """A key event as the system sends it, with the time at which it happened."""
    key = QKeySequence(name)[0]
    event = QKeyEvent(kind, key.key(), key.keyboardModifiers(), "", held)
    event.setTimestamp(stamp)
    QApplication.sendEvent(QApplication.focusWidget(), event)


def hold(app, name):
    for count in range(4):
        app.look()
        send(name, held=count > 0)


def test_a_held_x_stops_at_its_warning(with_arguments):
    app = with_arguments
    hold(app, "X")
    assert "has arguments" in app.window.message.text() and pair_of(app.view.project).sides[0].accepted
    app.keys("X")
    assert not pair_of(app.view.project).sides[0].accepted


def test_a_doubled_x_stops_at_its_warning(with_arguments):
    app = with_arguments
    app.keys("X")
    app.keys("X", pause=0.09)
    assert "has arguments" in app.window.message.text() and pair_of(app.view.project).sides[0].accepted


def test_a_held_key_moves_on_but_decides_once(opened):
    hold(opened, "N")
    hold(opened, "Return")
    assert decided(opened) == [5]
    hold(opened, "T")
    assert opened.cursor.focus.type == "AltLex"


def test_a_held_key_is_known_by_its_timing_where_qt_misses_it(opened):
    """X11 repeats a key as a release and a press at the same moment. Qt does not always pair them."""
    for start, name in ((1000, "N"), (5000, "Return")):
        opened.look()
        send(name, stamp=start)
        for stamp in (start + 660, start + 900):
            opened.look()
            send(name, stamp=stamp, kind=QEvent.Type.KeyRelease)
            send(name, stamp=stamp)
    assert decided(opened) == [4]


def test_no_action_that_decides_repeats():
    assert [spec.id for spec in SPECS.values() if spec.decides and spec.repeats] == []


@pytest.mark.parametrize("first", [(), ("V",)])
@pytest.mark.parametrize("key", ["Return", "D"])
def test_a_doubled_key_leaves_the_next_pair_alone(opened, first, key):
    opened.keys(*first, key)
    opened.keys(key, pause=0.1)
    assert (decided(opened), opened.pair.id) == ([1], 2)
    assert not pair_of(opened.view.project, 2).sides[0].accepted
    assert "before you could see" in opened.window.message.text()
    opened.keys(key)
    assert decided(opened) == [1, 2] and opened.window.message.text().startswith("Saved")


def test_a_doubled_enter_leaves_the_next_screenful_alone(opened):
    opened.keys("Ctrl+3", "Return")
    first = decided(opened)
    opened.keys("Return", "Shift+Return", pause=0.05)
    assert first and decided(opened) == first


def test_a_double_click_accepts_one_screenful(opened):
    opened.keys("Ctrl+3")
    opened.look()
    button, screenful = opened.view.groups.accept, len(opened.view.groups.controller.cases)
    opened.bot.mouseClick(button, Qt.MouseButton.LeftButton)
    opened.look(0.2)
    opened.bot.mouseDClick(button, Qt.MouseButton.LeftButton)
    opened.bot.mouseRelease(button, Qt.MouseButton.LeftButton)
    assert len(decided(opened)) == screenful


def test_a_doubled_enter_leaves_a_random_check_unread(opened):
    opened.press(opened.view.pairs.queue.goal, "When can I stop")
    opened.press(opened.dialog, "Read riskiest")
    controller = opened.view.pairs.controller
    opened.wait(lambda: any(map(controller.is_check, controller.queue.ids[:9])))
    opened.activate()
    while not controller.is_check(controller.queue.ids[controller.row + 1]):
        opened.keys("N")
    opened.keys("Return")
    check = opened.pair.id
    opened.keys("Return", pause=0.08)
    assert controller.is_check(check) and check not in decided(opened)


def test_a_doubled_enter_opens_a_hit_and_does_not_accept_it(opened):
    opened.keys("Ctrl+4")
    opened.type("but")
    opened.keys("Return")
    opened.settle()
    opened.keys("Down", "Return")
    opened.keys("Return", pause=0.08)
    assert opened.view.pairs.isVisible() and decided(opened) == []


def test_a_bulk_edit_is_not_applied_before_its_preview_was_seen(opened):
    opened.keys("Ctrl+4")
    opened.type("but")
    opened.keys("Return")
    opened.settle()
    before = history.next_step(opened.view.project)
    opened.keys("Ctrl+Shift+H")
    dialog = opened.dialog
    dialog.verb.setCurrentText("Remove")
    opened.bot.waitUntil(lambda: dialog.plan is not None, timeout=60_000)
    dialog.accept()
    assert history.next_step(opened.view.project) == before
    opened.look()
    dialog.accept()
    assert opened.said == "Saved: Remove (70 hits)"


def test_a_fast_curator_is_never_held_back(opened):
    opened.look()
    for _ in range(5):
        opened.hit("Return")
        # Of 130 ms from key to key, the window needs 50.
        opened.now += 0.05
        opened.look(0.08)
    # A correction brings nothing new to read, so Enter may follow it at once.
    opened.hit("2")
    opened.hit("Return")
    assert decided(opened) == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("is_painted", [False, True])
def test_time_before_the_paint_does_not_count_as_seen(opened, is_painted):
    opened.keys("Return")
    opened.now += 3
    if is_painted:
        opened.look(0.01)
    opened.hit("Return")
    assert decided(opened) == [1]


def test_a_key_that_waited_for_a_busy_window_is_timed_from_when_it_was_pressed(opened):
    opened.look()
    send("Return", stamp=5000)
    opened.look(0.9)
    send("Return", stamp=5070)
    assert decided(opened) == [1]
    send("Return", stamp=5900)
    assert decided(opened) == [1, 2]


def test_suggestions_that_arrive_just_before_enter_are_not_accepted(app, tmp_path):
    with parallel_project(tmp_path, "sad, but true", "üzücü, ama doğru") as db:
        pass
    app.open(db.path).settle()
    suggesting.suggest(app.view.project, SCRIPT)
    app.keys("Return", pause=0.05)
    assert app.cursor.marks and decided(app) == []
    app.keys("Return")
    assert decided(app) == [1]


def test_a_doubled_enter_accepts_one_relation_in_talk(opened):
    opened.keys("Ctrl+2", "Tab", "Return")
    opened.keys("Return", pause=0.1)
    assert (
        len(talk_of(opened.view.project).relations) == 1
        and "before you could see" in opened.window.message.text()
    )


def test_a_doubled_digit_rules_on_one_case(app, ask, write, tmp_path):
    for name, sense in (("Ada", RESULT), ("Bo", REASON)):
        ask(
            "import",
            "p.discotool",
            folder_with(write, name, [sense] * 3),
            "--lang",
            "en",
            "--annotator",
            name,
        )
    app.open(tmp_path / "p.discotool").keys("Ctrl+7")
    app.settle()
    app.keys("1")
    app.keys("1", pause=0.1)
    assert ask("adjudicate", "p.discotool")["settled"] == 1
