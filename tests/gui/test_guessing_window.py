"""The window offers to guess missing arguments, and has the worker process do it."""

from pathlib import Path

import pytest
from guessing_helpers import Guesses
from helpers import RESULT, record, table

from discotool.project.worker import Worker

RELS = Path("p-disrpt/eng.pdtb.p_train.rels")


@pytest.fixture
def notice(app, no_network, ask, write, tmp_path, monkeypatch):
    write("c/raw/talk.txt", "It rained so we left early.")
    write("c/ann/talk.txt", record("Explicit", "10..12", RESULT))
    ask("import", "p.discotool", "c", "--lang", "en")
    monkeypatch.setattr(Worker, "run", Guesses().run)
    return app.open(tmp_path / "p.discotool").window.notice


def test_the_report_has_a_button_that_exports_again_with_guesses(app, notice):
    app.keys("Ctrl+E")
    app.press(app.dialog, "Export")
    app.wait(lambda: "1 relation without both arguments" in notice.text)
    assert table(RELS) == [] and "tick" not in notice.text
    app.press(notice, "Guess the arguments of 1 relation")
    app.wait(lambda: "The model guessed the arguments of 1 relation" in notice.text)
    assert table(RELS)[0]["unit1_txt"] == "rained"


def test_the_button_asks_before_it_replaces_a_file_that_was_changed_since(app, notice):
    app.keys("Ctrl+E")
    app.press(app.dialog, "Export")
    app.wait(lambda: "Wrote" in notice.text)
    RELS.write_text("mine", encoding="utf-8")
    app.press(notice, "Guess the arguments")
    app.wait(lambda: "Nothing was written" in notice.text)
    assert RELS.read_text(encoding="utf-8") == "mine"


def test_the_dialog_has_the_option_for_formats_with_arguments(app, notice):
    app.keys("Ctrl+E")
    dialog = app.dialog
    dialog.guess.setChecked(True)
    dialog.format.setCurrentIndex(dialog.format.findData("tmx"))
    assert not dialog.guess.isVisible()
    dialog.format.setCurrentIndex(dialog.format.findData("disrpt"))
    app.press(dialog, "Export")
    app.wait(lambda: "The model guessed" in notice.text)
    assert len(table(RELS)) == 1
