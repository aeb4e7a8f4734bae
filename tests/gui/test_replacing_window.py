"""The window names the files that an export would delete, and deletes no others."""

from pathlib import Path

from helpers import tok, tree
from PySide6.QtCore import Qt


def test_files_go_only_after_their_names_were_shown(app, no_network, ask, write, tmp_path):
    for split in ("train", "dev", "test"):
        ask(
            "import", "p.discotool", write(f"{split}.conllu", tok(f"*So {split}", name=split)), "--lang", "en"
        )
    ask("export", "p.discotool", "p-disrpt")
    ask("documents", "p.discotool", "dev", "--remove")
    before = tree(Path("p-disrpt"))
    notice = app.open(tmp_path / "p.discotool").window.notice
    app.keys("Ctrl+E")
    app.press(app.dialog, "Export")
    app.wait(lambda: "delete 3 files" in notice.text)

    ask("documents", "p.discotool", "test", "--remove")
    app.press(notice, "Replace…")
    assert app.dialog.files.toPlainText().count("p_dev.") == 3
    app.bot.keyClick(app.dialog, Qt.Key.Key_Return)
    assert app.dialog is None and "delete 3 files" in notice.text
    app.press(notice, "Replace…")
    app.press(app.dialog, "Delete and export")
    app.wait(lambda: "delete 6 files" in notice.text)
    assert tree(Path("p-disrpt")) == before

    app.press(notice, "Replace…")
    app.press(app.dialog, "Delete and export")
    app.wait(lambda: "Wrote" in notice.text)
    assert set(tree(Path("p-disrpt"))) == {name for name in before if "train" in name}
