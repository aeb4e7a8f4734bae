"""Shows a page of the manual. Qt reads Markdown, but gives it no style sheet and no links to headings."""

import re
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextBlock, QTextCursor, QTextFrameFormat, QTextTable
from PySide6.QtWidgets import QTextBrowser

from discotool.gui.widgets.theme import colour

_PICTURE_WIDTH = 780


def anchor(heading: str) -> str:
    """The name by which a Markdown link reaches a heading."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


class MarkdownView(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setFrameShape(QTextBrowser.Shape.NoFrame)
        self.path = Path()
        # How far each page was scrolled when it was left.
        self._places: dict[Path, int] = {}

    def show_page(self, path: Path, heading: str = "") -> None:
        """Shows the heading with this `anchor`, or else the place where the page was left."""
        bar = self.verticalScrollBar()
        self._places[self.path], self.path = bar.value(), path
        self.setMarkdown(path.read_text(encoding="utf-8"))
        self._style()
        self.moveCursor(QTextCursor.MoveOperation.Start)
        # Qt lays a long page out bit by bit, and cannot scroll to what it has not reached.
        bar.setMaximum(int(self.document().size().height()) - self.viewport().height())
        layout = self.document().documentLayout()
        tops = (
            layout.blockBoundingRect(block).top()
            for block in self._headings()
            if anchor(block.text()) == heading
        )
        bar.setValue(int(next(tops, self._places.get(path, 0))))

    def find_and_centre(self, words: str) -> bool:
        if found := self.find(words):
            bar = self.verticalScrollBar()
            bar.setValue(bar.value() + self.cursorRect().top() - self.viewport().height() // 2)
        return found

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        """The pages have no resources but pictures. Qt's own scaling would blur the text in them."""
        picture, ratio = QImage(self.path.parent / QUrl(name).path()), self.devicePixelRatioF()
        width = int(min(picture.width(), _PICTURE_WIDTH) * ratio)
        picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(ratio)
        return picture

    def _headings(self) -> Iterator[QTextBlock]:
        block = self.document().begin()
        while block.isValid():
            if block.blockFormat().headingLevel():
                yield block
            block = block.next()

    def _style(self) -> None:
        edit = QTextCursor(self.document())
        edit.beginEditBlock()
        self.document().setDocumentMargin(20)
        for frame in self.document().rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _rule(frame)
        for block in self._headings():
            spacing = block.blockFormat()
            spacing.setTopMargin(18)
            spacing.setBottomMargin(6)
            QTextCursor(block).setBlockFormat(spacing)
        edit.endEditBlock()


def _rule(table: QTextTable) -> None:
    """Draws a line under each row, and no others."""
    whole = table.format()
    whole.setCellPadding(5)
    whole.setBorder(0)
    whole.setTopMargin(8)
    whole.setBottomMargin(8)
    table.setFormat(whole)
    for row, column in product(range(table.rows()), range(table.columns())):
        cell = table.cellAt(row, column).format().toTableCellFormat()
        cell.setBorder(0)
        cell.setBottomBorder(1)
        cell.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
        cell.setBottomBorderBrush(colour("line"))
        table.cellAt(row, column).setFormat(cell)
