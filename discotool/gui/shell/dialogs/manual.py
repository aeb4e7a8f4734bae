"""The manual, which ships with the program and needs no network."""

import re
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QTextCursor
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QWidget

from discotool.corpus.bundled import README
from discotool.gui.widgets.basics import column, named, row
from discotool.gui.widgets.markdown_view import MarkdownView


def manual_pages() -> dict[str, Path]:
    """By title, the pages that the README's tables list."""
    cells = re.findall(r"^\| (\[.*?) \|", README.read_text(encoding="utf-8"), re.MULTILINE)
    links = re.findall(r"\[(.+?)\]\((.+?)\)", " ".join(cells))
    return {title: README.parent / path for title, path in links}


class Manual(QDialog):
    def __init__(self, parent: QWidget, page: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("The Manual")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._pages = manual_pages()
        self.search = named(QLineEdit(placeholderText="Find in the manual"), "Find")
        self.contents = named(QListWidget(), "Pages")
        self.contents.setProperty("role", "pages")
        self.contents.setSpacing(2)
        self.contents.addItems(list(self._pages))
        self.text = named(MarkdownView(), "Page")
        for part in (self.search, self.contents):
            part.setFixedWidth(220)
        self.setLayout(row(column(self.search, self.contents), self.text, margin=10))
        self.resize(1090, min(860, parent.screen().availableSize().height() - 70))
        self.search.textChanged.connect(self._narrow)
        self.search.returnPressed.connect(self._find_next)
        self.contents.currentTextChanged.connect(self._turn_to)
        self.text.anchorClicked.connect(self.follow)
        self.follow(QUrl.fromLocalFile(README.parent / "docs" / page))

    def follow(self, link: QUrl) -> None:
        target = self.text.source().resolved(link)
        if not (target.isLocalFile() and target.path().endswith(".md")):
            QDesktopServices.openUrl(target)
            return
        path, pages = Path(target.toLocalFile()), list(self._pages.values())
        self.text.show_page(path, target.fragment())
        self.contents.setCurrentRow(pages.index(path) if path in pages else -1)

    def _turn_to(self, title: str) -> None:
        if title and (page := QUrl.fromLocalFile(self._pages[title])) != self.text.source():
            self.follow(page)
            self._find_next()

    def _narrow(self, typed: str) -> None:
        texts = (path.read_text(encoding="utf-8").casefold() for path in self._pages.values())
        found = [number for number, text in enumerate(texts) if typed.casefold() in text]
        for number in range(self.contents.count()):
            self.contents.setRowHidden(number, number not in found)
        if found and self.contents.currentRow() not in found:
            self.contents.setCurrentRow(found[0])
        self.text.moveCursor(QTextCursor.MoveOperation.Start)
        self._find_next()

    def _find_next(self) -> None:
        if self.search.text() and not self.text.find(self.search.text()):
            self.text.moveCursor(QTextCursor.MoveOperation.Start)
            self.text.find(self.search.text())
