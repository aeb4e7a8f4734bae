"""A workspace made of pages, with their list at the side."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QListWidget, QStackedWidget, QWidget

from discotool.gui.widgets.basics import column, row
from discotool.gui.workspaces.workspace import Workspace


class Paged(Workspace, QWidget):
    def __init__(self, pages: Mapping[str, Any], *above: QWidget) -> None:
        """Each page is a widget with `refresh`. What is `above` stays over all of them."""
        super().__init__()
        self._pages, self._stack, self.list = list(pages.values()), QStackedWidget(), QListWidget()
        self.list.setProperty("role", "pages")
        self.list.setAccessibleName("Pages")
        self.list.addItems(list(pages))
        for number in range(len(pages)):
            self.list.item(number).setSizeHint(QSize(0, self.fontMetrics().height() + 16))
        self.list.setFixedWidth(max(map(self.fontMetrics().horizontalAdvance, pages)) + 44)
        self.list.setCurrentRow(0)
        self.list.currentRowChanged.connect(self.refresh)
        for page in self._pages:
            self._stack.addWidget(page)
        self.setLayout(row(self.list, column(*above, self._stack, margin=16), spacing=0))

    @property
    def page(self) -> Any:
        return self._pages[self.list.currentRow()]

    def turn_to(self, page: QWidget) -> None:
        self.list.setCurrentRow(self._pages.index(page))

    def refresh(self, *_: object) -> None:
        self._stack.setCurrentIndex(self.list.currentRow())
        self.page.refresh()
