"""The manual, which ships with the program and needs no network."""

import re
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QKeySequence, QShortcut, QTextCursor
from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from discotool.corpus.bundled import README
from discotool.gui.widgets.basics import button, column, label, named, row
from discotool.gui.widgets.markdown_view import MarkdownView

WALK = "first-corpus.md"
PAGE_OF_WORKSPACE = {
    "pairs": "pairs.md",
    "talk": "talks.md",
    "groups": "corpora.md",
    "search": "search.md",
    "models": "retraining.md",
    "statistics": "statistics.md",
    "adjudicate": "team.md",
    "documents": "documents.md",
    "lexicon": "lexicon.md",
}


def manual_pages() -> dict[str, Path]:
    """By title, the pages that the README's tables list."""
    cells = re.findall(r"^\| (\[.*?) \|", README.read_text(encoding="utf-8"), re.MULTILINE)
    links = re.findall(r"\[(.+?)\]\((.+?)\)", " ".join(cells))
    return {title: README.parent / path for title, path in links}


def _searchable(page: Path) -> str:
    return " ".join(page.read_text(encoding="utf-8").split()).casefold()


class Manual(QWidget):
    """It has no parent. Else it would stay in front of the text, and every dialog would freeze it."""

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("The Manual")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self._pages = manual_pages()
        self._texts = [_searchable(path) for path in self._pages.values()]
        self._history: list[Path] = []
        self.search = named(QLineEdit(placeholderText="Find in the manual"), "Find")
        self.nothing = label("No page has these words.", "quiet")
        self.nothing.hide()
        self.contents = named(QListWidget(), "Pages")
        self.contents.setProperty("role", "pages")
        self.contents.setSpacing(2)
        self.contents.addItems(list(self._pages))
        self.back = button("Back", self._go_back)
        self.text = named(MarkdownView(), "Page")
        for part in (self.search, self.contents):
            part.setFixedWidth(220)
        self.setLayout(row(column(self.search, self.nothing, self.contents, self.back), self.text, margin=10))
        self.resize(1090, min(860, self.screen().availableSize().height() - 70))
        self.search.setFocus()
        self.search.textChanged.connect(self._narrow)
        self.search.returnPressed.connect(self._find_next)
        self.contents.currentTextChanged.connect(self._turn_to)
        self.text.anchorClicked.connect(self._follow)
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)
        QShortcut(QKeySequence.StandardKey.Back, self, self._go_back)
        QShortcut(QKeySequence.StandardKey.Cancel, self, self.close)

    def open_at(self, page: str | None) -> None:
        """Brings it to the front, on a page of `docs/` or else as it was left."""
        if page:
            self.search.clear()
            self._go_to(README.parent / "docs" / page)
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()

    def _follow(self, link: QUrl) -> None:
        target = QUrl.fromLocalFile(self.text.path).resolved(link)
        if target.isLocalFile():
            self._go_to(Path(target.toLocalFile()), target.fragment())
        else:
            QDesktopServices.openUrl(target)

    def _go_to(self, path: Path, heading: str = "") -> None:
        if self._history[-1:] != [path]:
            self._history.append(path)
        self.text.show_page(path, heading)
        pages = list(self._pages.values())
        self.contents.setCurrentRow(pages.index(path) if path in pages else -1)
        self.back.setEnabled(len(self._history) > 1)

    def _go_back(self) -> None:
        if len(self._history) > 1:
            self._history.pop()
            self._go_to(self._history[-1])

    def _turn_to(self, title: str) -> None:
        if title and self._pages[title] != self.text.path:
            self._go_to(self._pages[title])
            self._find_next()

    def _narrow(self, typed: str) -> None:
        """Only the list follows the typing. Enter or a click then turns to a page."""
        for number, text in enumerate(self._texts):
            self.contents.setRowHidden(number, typed.casefold() not in text)
        self.nothing.setVisible(not self._found_pages())

    def _found_pages(self) -> list[int]:
        return [number for number in range(self.contents.count()) if not self.contents.isRowHidden(number)]

    def _find_next(self) -> None:
        """Goes on through the pages that have the words."""
        typed, pages = self.search.text(), self._found_pages()
        if not (typed and pages) or self.text.find_and_centre(typed):
            return
        following = next((number for number in pages if number > self.contents.currentRow()), pages[0])
        self._go_to(list(self._pages.values())[following])
        self.text.moveCursor(QTextCursor.MoveOperation.Start)
        self.text.find_and_centre(typed)
