"""The manual in the window, and the mirror."""

from PySide6.QtCore import QUrl

from discotool.gui.shell.dialogs.manual import Manual
from discotool.gui.shell.menus import WORKSPACES
from discotool.project.documents.demo import create_demo


def open_manual(app):
    app.activate()
    app.keys("Shift+F1")
    return next(one for one in app.window.findChildren(Manual) if one.isVisible())


def test_help_opens_the_page_of_each_workspace(app, no_network):
    app.open(create_demo())
    for number, title in enumerate(WORKSPACES.values(), start=1):
        app.activate()
        app.keys(f"Ctrl+{number}")
        manual = open_manual(app)
        assert title in manual.text.toPlainText() and f"(Ctrl+{number})" in manual.text.toPlainText()
        manual.close()


def test_a_link_leads_to_its_heading_and_a_search_to_its_page(app):
    manual = open_manual(app)
    manual.text.anchorClicked.emit(QUrl("formats.md#parallel-text"))
    top = manual.text.cursorForPosition(manual.text.viewport().rect().adjusted(30, 8, 0, 0).topLeft())
    assert (manual.contents.currentItem().text(), top.block().text()) == ("File formats", "Parallel text")
    app.bot.keyClicks(manual.search, "fcitx")
    assert (manual.contents.currentItem().text(), manual.text.textCursor().selectedText()) == (
        "Keys",
        "Fcitx",
    )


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
