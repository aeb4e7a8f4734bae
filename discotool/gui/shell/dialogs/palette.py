"""The command palette: any action that is possible now, by a few letters of its name."""

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QWidget

from discotool.gui.actions import keys
from discotool.gui.actions.menus.window import MENUS
from discotool.gui.actions.registry import Actions
from discotool.gui.actions.spec import Spec
from discotool.gui.widgets.basics import Table, column, named

_MOVES = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class Palette(QDialog):
    def __init__(self, parent: QWidget, actions: Actions) -> None:
        super().__init__(parent)
        self.setWindowTitle("Find a Command")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._actions = actions
        self._possible = [
            (menu.name, spec)
            for menu in sorted(MENUS, key=lambda menu: bool(menu.workspace))
            if menu.workspace in ("", actions.workspace)
            for spec in menu.specs()
            if actions[spec.id].isEnabled() and spec.id != "palette"
        ]
        self._shown: list[tuple[str, Spec]] = []
        self.field = named(QLineEdit(placeholderText="Type a command"), "Command")
        self.field.textChanged.connect(self._filter)
        self.field.returnPressed.connect(self._choose)
        self.field.installEventFilter(self)
        self.table = Table(0)
        self.table.setAccessibleName("Commands")
        self.table.setProperty("role", "list")
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.table.horizontalHeader().hide()
        self.table.clicked.connect(self._choose)
        self.setLayout(column(self.field, self.table, margin=10))
        self.resize(600, 400)
        self.move(parent.mapToGlobal(QPoint((parent.width() - self.width()) // 2, 60)))
        self._filter("")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _MOVES:
            return QApplication.sendEvent(self.table, event)
        return False

    def _filter(self, typed: str) -> None:
        found = (entry for entry in self._possible if entry[1].matches(typed, entry[0]))
        self._shown = sorted(
            found, key=lambda entry: not entry[1].name.casefold().startswith(typed.casefold())
        )
        rows = [[spec.name, menu, "".join(keys.key_names(spec.id)[:1])] for menu, spec in self._shown]
        self.table.fill(["Command", "Menu", "Key"], rows or [["No such command here", "", ""]])
        self.table.selectRow(0)

    def _choose(self, *_: object) -> None:
        if self._shown:
            action = self._actions[self._shown[max(0, self.table.currentRow())][1].id]
            # Once the keyboard is back with the window.
            QTimer.singleShot(0, action, action.trigger)
            self.accept()
