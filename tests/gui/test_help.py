"""The manual in the window, and the mirror."""

from PySide6.QtCore import QPoint, QUrl

from discotool.gui.actions.menus.window import WORKSPACES
from discotool.project.importing.demo import create_demo


def open_manual(app):
    app.activate()
    app.keys("Shift+F1")
    return app.window.manual


def top_line(manual):
    return manual.text.cursorForPosition(QPoint(30, 8)).block().text()


def test_help_opens_the_page_of_each_workspace(app, no_network):
    app.open(create_demo())
    for number, title in enumerate(WORKSPACES.values(), start=1):
        app.activate()
        app.keys(f"Ctrl+{number}")
        manual = open_manual(app)
        assert title in manual.text.toPlainText() and f"(Ctrl+{number})" in manual.text.toPlainText()
        manual.close()


def test_the_manual_keeps_its_place_and_stays_usable_beside_a_dialog(app):
    manual = open_manual(app)
    manual.text.anchorClicked.emit(QUrl("formats.md#parallel-text"))
    assert (manual.contents.currentItem().text(), top_line(manual)) == ("File formats", "Parallel text")
    manual.text.anchorClicked.emit(QUrl("glossary.md"))
    app.press(manual, "Back")
    assert open_manual(app) is manual
    assert (manual.contents.currentItem().text(), top_line(manual)) == ("File formats", "Parallel text")
    assert manual.windowHandle().transientParent() is None
    app.window.close()
    assert not manual.isVisible()


def test_a_search_in_the_manual_leads_to_its_page_or_says_that_there_is_none(app):
    manual = open_manual(app)
    app.bot.keyClicks(manual.search, "fcitx\r")
    assert manual.contents.currentItem().text() == "Keys"
    assert manual.text.textCursor().selectedText() == "Fcitx"
    app.bot.keyClicks(manual.search, "zz\r")
    assert manual.nothing.isVisible() and manual.text.path.name == "keys.md"


def test_the_sample_talk_is_one_click_away_and_an_export_offers_its_last_format(app, no_network, tmp_path):
    app.keys("Ctrl+I")
    dialog = app.dialog
    app.press(dialog, "Use the sample talk")
    dialog.project.edit.setText(str(tmp_path / "bees"))
    app.wait(lambda: dialog.table.rowCount() == 40)
    app.press(dialog, "Import")
    app.settle()
    app.activate()
    assert [side.language for side in app.pair.sides] == ["en", "tr"]
    app.keys("Ctrl+E")
    app.dialog.format.setCurrentText("TMX")
    app.press(app.dialog, "Export")
    app.settle()
    app.activate()
    app.keys("Ctrl+E")
    assert app.dialog.format.currentText() == "TMX"
    app.dialog.reject()


def test_a_failed_download_offers_a_mirror_and_tries_it(app, no_network):
    from huggingface_hub import constants

    notice = app.open(create_demo()).view.models_notice
    app.wait(lambda: "could not be downloaded from 127.0.0.1" in notice.text)
    app.press(notice, "Use a mirror")
    dialog = app.dialog
    app.bot.keyClicks(dialog.address, "my mirror")
    app.press(dialog, "Use it")
    assert "not a web address" in dialog.message.text()
    # The same closed port under another name.
    dialog.address.setText(constants.ENDPOINT.replace("127.0.0.1", "localhost"))
    app.press(dialog, "Use it")
    app.wait(lambda: "could not be downloaded from localhost" in notice.text)
