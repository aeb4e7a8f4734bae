"""A combo box over any Python values, whose options may change under it."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox


class FilterBox(QComboBox):
    opening = Signal()

    def __init__(self, name: str, *, keyboard: bool = False) -> None:
        """Without `keyboard`, a click leaves the keys with the text."""
        super().__init__()
        self.values: list[Any] = []
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if keyboard else Qt.FocusPolicy.NoFocus)
        self.setMaxVisibleItems(20)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)

    @property
    def value(self) -> Any:
        return self.values[self.currentIndex()]

    def showPopup(self) -> None:
        self.opening.emit()
        super().showPopup()

    def offer(self, options: Mapping[str, Any], chosen: Any) -> None:
        if list(options.values()) != self.values:
            self.values = list(options.values())
            self.clear()
            self.addItems(list(options))
        for index, title in enumerate(options):
            self.setItemText(index, title)
        if not self.view().isVisible():
            self.setCurrentIndex(self.values.index(chosen) if chosen in self.values else 0)
