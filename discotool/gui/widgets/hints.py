"""The keys most used, under the text. Each is a button too."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QAction, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QFrame

from discotool.gui.actions.keys import follow, key_names
from discotool.gui.actions.menus.window import MENUS
from discotool.gui.actions.registry import Actions
from discotool.gui.actions.spec import Spec
from discotool.gui.widgets.theme import colour


class _Hint(QAbstractButton):
    def __init__(self, action: QAction, spec: Spec, parent: QFrame) -> None:
        super().__init__(parent)
        self.key = ""
        self._spec = spec
        self.setText(spec.hint)
        self.setToolTip(action.text())
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setEnabled(action.isEnabled())
        self.clicked.connect(action.trigger)
        action.enabledChanged.connect(self.setEnabled)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._spec.repeats:
            super().mouseDoubleClickEvent(event)

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        return QSize(self._cap_width() + metrics.horizontalAdvance(self.text()) + 20, metrics.height() + 10)

    def paintEvent(self, event: QPaintEvent) -> None:
        strength = 1 if self.isEnabled() else 0.4
        cap = QRectF(0.5, 3.5, self._cap_width(), self.height() - 7)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colour("line"))
            painter.setBrush(colour("window"))
            painter.drawRoundedRect(cap, 4, 4)
            painter.setPen(colour("text", strength))
            painter.drawText(cap, Qt.AlignmentFlag.AlignCenter, self.key)
            painter.setPen(colour("quiet", strength))
            painter.drawText(
                self.rect().adjusted(int(cap.right()) + 6, 0, 0, 0),
                Qt.AlignmentFlag.AlignVCenter,
                self.text(),
            )

    def _cap_width(self) -> int:
        return max(20, self.fontMetrics().horizontalAdvance(self.key) + 12)


class Hints(QFrame):
    """Wraps onto more lines in a narrow window."""

    def __init__(self, actions: Actions, workspace: str) -> None:
        super().__init__()
        self.setProperty("role", "paper")
        specs = (spec for menu in MENUS if menu.workspace in ("", workspace) for spec in menu.specs())
        self._hints = {s.id: _Hint(actions[s.id], s, self) for s in specs if s.hint}
        follow(self, self._name_keys)

    def rename(self, id_: str, text: str) -> None:
        if text != self._hints[id_].text():
            self._hints[id_].setText(text)
            self._lay_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def _name_keys(self) -> None:
        for id_, hint in self._hints.items():
            hint.key = next(iter(key_names(id_)), "no key")
        self._lay_out()
        self.update()

    def _lay_out(self) -> None:
        x, y, height = 16, 8, 0
        for hint in self._hints.values():
            size = hint.sizeHint()
            if x + size.width() > self.width() and x > 16:
                x, y = 16, y + size.height()
            hint.setGeometry(x, y, size.width(), size.height())
            x, height = x + size.width(), y + size.height() + 8
        self.setFixedHeight(height)
