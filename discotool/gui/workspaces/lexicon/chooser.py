"""Asks for one connective, from a list that typing narrows."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox, QLineEdit, QWidget

from discotool.corpus.text.spelling import entry_key, lower_case, typed_key
from discotool.corpus.text.variants import spelled
from discotool.gui.widgets.basics import column, label, named
from discotool.gui.widgets.list_table import ListTable

_MOVES = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class Chooser(QDialog):
    chosen = Signal(str)

    def __init__(self, parent: QWidget, verb: str, question: str, uses: Mapping[str, int]) -> None:
        """`uses` has the choices, with how often each is labelled or suggested. Others can be typed."""
        super().__init__(parent)
        self.setWindowTitle(verb)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._uses = uses
        self.field = named(QLineEdit(placeholderText="Type to find it"), "Connective")
        self.field.textChanged.connect(self._narrow)
        self.field.installEventFilter(self)
        self.table = ListTable({"Words": 0, "Cases": 70}, lambda text: (text, uses.get(text) or ""))
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.table.doubleClicked.connect(self.accept)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._confirm = buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self._confirm.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(label(question, wrap=True), self.field, self.table, buttons, margin=12))
        self.resize(420, 400)
        self._narrow("")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _MOVES:
            return QApplication.sendEvent(self.table, event)
        return False

    def accept(self) -> None:
        if self.table.rows:
            text = self.table.rows[max(0, self.table.currentIndex().row())]
            super().accept()
            self.chosen.emit(text)

    def _narrow(self, typed: str) -> None:
        key = typed_key(typed)
        rows = [text for text in self._uses if key in entry_key(text)]
        rows.sort(key=lambda text: (entry_key(text) != key, not entry_key(text).startswith(key)))
        if key and key not in map(entry_key, rows):
            rows.append(spelled(lower_case(typed)))
        self.table.fill(rows)
        self.table.selectRow(0)
        self._confirm.setEnabled(bool(rows))
