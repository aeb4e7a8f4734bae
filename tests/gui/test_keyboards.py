"""Keys on other keyboard layouts, and keys that belong to a menu or a field."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from itertools import takewhile

import key_recorder
import pytest
from helpers import RESULT, Script, pair_of, parallel_project
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from discotool.corpus.relations.senses import default_scheme
from discotool.gui.actions import keys

pytestmark = pytest.mark.usefixtures("no_network")

# X11's numbers for the physical keys. 50 is Shift, and 108 is AltGr.
LETTERS = {
    letter: str(first + place)
    for first, row in ((10, "1234567890"), (24, "QWERTYUIOP"), (38, "ASDFGHJKL"), (52, "ZXCVBNM"))
    for place, letter in enumerate(row)
}
NAMED = {"Ctrl": "37", "Shift": "50", "Alt": "64", "Enter": "104", "Del": "Delete", "Esc": "Escape"}
NAMED |= {"PgUp": "Prior", "PgDown": "Next", "Space": "space", "Backspace": "BackSpace"}
SIGNS = "[]{}:?/,.|_+-="
LAYOUTS = {
    "us": "34 35 50+34 50+35 50+47 50+61 61 59 60 50+51 50+20 50+21 20 21",
    "tr": "108+17 108+18 108+16 108+19 50+61 50+20 50+16 51 61 108+21 50+21 50+13 21 50+19",
    "de": "108+17 108+18 108+16 108+19 50+60 50+20 50+16 59 60 108+94 50+61 35 61 50+19",
    "pt": "108+17 108+18 108+16 108+19 50+60 50+20 50+16 59 60 50+49 50+61 34 61 50+19",
    "ru": "34 35 50+34 50+35 50+15 50+16 50+51 50+61 61 50+94 50+20 50+21 20 21",
}
MOVED = {"de": {"Y": "52", "Z": "29"}, "tr": {"I": "48"}}


def strokes(key, layout):
    # On Arabic and Hebrew layouts, the signs count by their place too.
    signs = LAYOUTS.get(layout, LAYOUTS["us"]).split()
    places = LETTERS | NAMED | dict(zip(SIGNS, signs, strict=True)) | MOVED.get(layout, {})
    parts = re.findall(r"(\w+|.)\+?", key)
    return "+".join(places.get(part, part) for part in parts)


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield (line.strip() for line in process.stdout)
        finally:
            process.terminate()


@contextmanager
def keyboard(layout, *options):
    """Gives a function that presses keys, in each workspace in turn, and returns the actions fired."""
    if not all(map(shutil.which, ("Xvfb", "setxkbmap", "xdotool"))):
        pytest.skip("needs Xvfb, setxkbmap and xdotool")
    with running("Xvfb", "-displayfd", "1", "-noreset") as numbers:
        settings = os.environ | {"DISPLAY": f":{next(numbers)}", "QT_QPA_PLATFORM": "xcb"}
        subprocess.run(["setxkbmap", layout], env=settings, check=True)
        with running(sys.executable, key_recorder.__file__, *options, env=settings) as fired:

            def press(*physical):
                subprocess.run(["xdotool", "key", "--delay", "2", *physical, "F12"], env=settings, check=True)
                return list(takewhile("--".__ne__, fired))

            assert next(fired) == "ready"
            # A first letter shows which way the layout writes. No workspace is on yet, so it does nothing.
            press(LETTERS["G"])
            yield press


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_key_fires_its_own_action_on_a_real_layout(layout):
    with keyboard(layout) as press:
        for workspace in key_recorder.WORKSPACES:
            specs = key_recorder.specs_in(workspace)
            # The full-width colon comes from an input method, and is on no key.
            declared = [(spec.id, key) for spec in specs for key in spec.keys if key.isascii()]
            assert press(*(strokes(key, layout) for _, key in declared)) == [id_ for id_, _ in declared]


@pytest.mark.slow
@pytest.mark.parametrize("layout", [*LAYOUTS, "ara", "il"])
def test_every_sense_is_chosen_by_its_key_on_a_real_layout(layout):
    sense_keys = default_scheme().sense_keys
    typed = [stroke for key in sense_keys.values() for stroke in str(key).split()]
    # A key that works alone works after Z too.
    direct = [sense for sense, key in sense_keys.items() if key.is_direct]
    typed += [stroke for sense in direct for stroke in ("Z", sense_keys[sense].stroke)]
    with keyboard(layout, "senses") as press:
        fired = press(*(strokes(stroke, layout) for stroke in typed))
    assert [name for name in fired if name != "talk.all_senses"] == [*sense_keys, *direct]


@pytest.mark.slow
@pytest.mark.parametrize("layout", ["us,tr", "us,de", "us,pt"])
def test_altgr_in_a_second_layout_gives_its_sign_and_not_the_digit(layout):
    # xdotool takes each sign from the first key that has it, which is a digit's key in the second layout.
    with keyboard(layout) as press:
        for prefix in ("", "talk."):
            edges = [prefix + name for name in ("grow_start", "grow_end", "shrink_start", "shrink_end")]
            assert press("bracketleft", "bracketright", "braceleft", "braceright", "EuroSign") == edges


@pytest.fixture
def opened(app, tmp_path):
    with parallel_project(tmp_path, "a so x\nb", "a yani x\nb", Script({"so": RESULT}, {"so": "yani"})) as db:
        app.open(db.path).look()
    yield app
    keys.reset_all()


def press_russian(letter, place, modifiers=Qt.KeyboardModifier.NoModifier):
    scan_code = {"win32": int(LETTERS[place]) - 8}.get(sys.platform, int(LETTERS[place]))
    mac_code = {"D": 2, "Z": 6, "A": 0}[place]
    about = ord(letter.upper()), modifiers, scan_code, mac_code, 0, "" if modifiers.value else letter
    QApplication.sendEvent(QApplication.focusWidget(), QKeyEvent(QEvent.Type.KeyPress, *about))


def test_russian_keys_act_in_the_text_and_type_russian_in_a_field(opened):
    press_russian("в", "D")
    assert pair_of(opened.view.project).status == "discarded"
    press_russian("я", "Z", Qt.KeyboardModifier.ControlModifier)
    assert pair_of(opened.view.project).status == "unseen"
    opened.keys("M")
    press_russian("в", "D")
    press_russian("ф", "A", Qt.KeyboardModifier.ControlModifier)
    assert QApplication.focusWidget().selectedText() == "в"
    assert pair_of(opened.view.project).status == "unseen"


def test_a_russian_letter_that_the_user_has_bound_keeps_its_action(opened):
    keys.rebind("next_pair", ["В"])
    press_russian("в", "D")
    assert (opened.pair.id, pair_of(opened.view.project).status) == (2, "unseen")


def test_keys_in_the_menu_bar_leave_the_text_alone(opened):
    performed = []
    opened.window.actions_by_id.performed.connect(performed.append)
    opened.window.menuBar().setFocus()
    opened.keys("Right", "Left", "D")
    assert performed == []


@pytest.mark.parametrize("workspace", ["Ctrl+1", "Ctrl+2"])
@pytest.mark.parametrize("name", ["Return", "Tab", "Down", "Up"])
def test_a_field_claims_the_keys_that_the_menu_bar_of_macos_would_take(opened, workspace, name):
    opened.keys(workspace, "Tab", "S")
    field = QApplication.focusWidget()
    assert field.inherits("QLineEdit")
    offer = QKeyEvent(QEvent.Type.ShortcutOverride, Qt.Key[f"Key_{name}"], Qt.KeyboardModifier.NoModifier)
    offer.ignore()
    QApplication.sendEvent(field, offer)
    assert offer.isAccepted()
