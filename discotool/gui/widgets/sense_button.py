"""A sense as a button, with the digit that chooses it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QPushButton

from discotool.corpus.relations.senses import Scheme, short_name
from discotool.gui.widgets.basics import Elided, label, plain_tip, row
from discotool.gui.widgets.shortening import Keep


class SenseButton(QPushButton):
    def __init__(self, key: str) -> None:
        super().__init__()
        self.sense = ""
        # The end of a sense's name holds its direction.
        self._name, self._detail = Elided(Keep.END), label(role="quiet")
        self._place = label(role="badge")
        self._place.hide()
        layout = row(label(key, "heading"), self._name, self._detail, self._place)
        layout.setStretch(1, 1)
        layout.setAlignment(self._place, Qt.AlignmentFlag.AlignVCenter)
        layout.setContentsMargins(10, 0, 10, 0)
        self.setLayout(layout)
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Drops the second click, which would act on whatever the first has brought into view."""

    def offer(self, sense: str, detail: str, scheme: Scheme, *, chosen: bool) -> None:
        """Shows `sense` on the button, or hides the button if it is empty."""
        self.sense = sense
        self._name.set_full_text(short_name(sense))
        self._detail.setText(detail)
        self.setChecked(chosen)
        self.setVisible(bool(sense))
        self.setAccessibleName(sense)
        self.setToolTip(plain_tip(scheme.definitions.get(sense, "")))

    def set_place(self, place: str) -> None:
        """Says which of a relation's senses this is, such as "first", in the place of the detail."""
        self._place.setText(place)
        self._place.setVisible(bool(place))
        self._detail.setVisible(not place)
        self.setAccessibleDescription(f"{place} sense" if place else "")
