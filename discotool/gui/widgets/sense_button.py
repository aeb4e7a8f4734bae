"""A sense as a button, with the digit that chooses it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from discotool.corpus.relations.senses import Scheme, short_name
from discotool.gui.widgets.basics import Elided, label, plain_tip, row


class SenseButton(QPushButton):
    def __init__(self, key: str) -> None:
        super().__init__()
        self.sense = ""
        self._name, self._detail = Elided(), label(role="quiet")
        layout = row(label(key, "heading"), self._name, self._detail)
        layout.setStretch(1, 1)
        layout.setContentsMargins(10, 0, 10, 0)
        self.setLayout(layout)
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def offer(self, sense: str, detail: str, scheme: Scheme, *, chosen: bool) -> None:
        """Hidden without a sense."""
        self.sense = sense
        self._name.set_full_text(short_name(sense))
        self._detail.setText(detail[:16])
        self.setChecked(chosen)
        self.setVisible(bool(sense))
        self.setAccessibleName(sense)
        self.setToolTip(plain_tip(scheme.definitions.get(sense, "")))
