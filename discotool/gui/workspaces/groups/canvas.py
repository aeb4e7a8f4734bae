"""A screenful of cases, each a tick and a concordance line per side."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QContextMenuEvent, QFont, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from discotool.corpus.relations.relation import EXPLICIT
from discotool.corpus.relations.senses import brief_name
from discotool.gui.actions.menus.groups import DIGITS, GROUPS
from discotool.gui.actions.registry import Actions
from discotool.gui.widgets.concordance import paint_line
from discotool.gui.widgets.theme import colour
from discotool.gui.workspaces.groups.controller import GroupsController
from discotool.project.pairs.grouping import CaseSide

_GUTTER, _MARGIN = 62, 52
_RIGHT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight


class GroupCanvas(QWidget):
    def __init__(self, controller: GroupsController, actions: Actions) -> None:
        super().__init__()
        self.text_size = 11
        self._controller, self._actions = controller, actions
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.addActions(actions.of_the_text(GROUPS))

    def refresh(self) -> None:
        self._controller.fit(max(1, min(len(DIGITS), int(self.height() // self._least_height))))
        cases = self._controller.cases[self._controller.current :]
        self.setAccessibleName("\n".join(line.text for case in cases[:1] for line in case.lines))
        self.update()

    def box(self, index: int) -> QRectF:
        height = min(max(self._least_height, self.height() / len(DIGITS)), self._least_height * 1.4)
        return QRectF(0, index * height, self.width(), height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        font = QFont(self.font())
        font.setPointSizeF(self.text_size)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, case in enumerate(self._controller.cases):
                box, ticked = self.box(index), case.member not in self._controller.unticked
                if index == self._controller.current:
                    painter.fillRect(box, colour("blue", 0.07))
                    painter.fillRect(QRectF(0, box.top(), 3, box.height()), colour("blue"))
                painter.fillRect(QRectF(0, int(box.top()), box.width(), 1), colour("line", 0.7))
                painter.setPen(colour("quiet"))
                painter.drawText(box.adjusted(13, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, DIGITS[index])
                if case.confidence is not None:
                    painter.drawText(box.adjusted(0, 0, -12, 0), _RIGHT, f"{case.confidence:.2f}")
                _paint_tick(painter, QPointF(39, box.center().y()), ticked=ticked)
                top = box.center().y() - self._pitch * len(case.lines) / 2
                width = box.width() - _GUTTER - _MARGIN
                for number, side in enumerate(case.sides):
                    area = QRectF(_GUTTER, top + number * self._pitch, width, self._pitch)
                    self._paint_side(painter, area, side, font, ticked=ticked)

    def label(self, side: CaseSide) -> str:
        """Returns what accepting would store for this side, as far as the group's heading does not say it."""
        parts = []
        if side.type and side.type != EXPLICIT:
            parts.append(side.type)
        group, chosen = self._controller.group, self._controller.sense
        if side.is_decided and group and (group.is_mixed or (chosen and side.is_confirmed)):
            parts.append(brief_name(side.sense if side.is_confirmed else chosen or side.sense))
        return " · ".join(parts)

    def _paint_side(
        self, painter: QPainter, area: QRectF, side: CaseSide, font: QFont, *, ticked: bool
    ) -> None:
        if text := self.label(side):
            painter.setPen(colour("blue" if side.type in (None, EXPLICIT) else "amber", 1 if ticked else 0.5))
            painter.drawText(area, _RIGHT, text)
        # The labels get one width, so that the connectives stay in one column.
        labels = (self.label(other) for case in self._controller.cases for other in case.sides)
        widest = max(self.fontMetrics().horizontalAdvance(text) + 12 if text else 0 for text in labels)
        paint_line(
            painter,
            area.adjusted(0, 0, -widest, 0),
            side.line,
            font,
            side.state,
            faint=not ticked,
            tentative=side.state is not None and not side.is_decided,
            context=side.context,
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = int(event.position().y() // self.box(0).height())
        if event.button() == Qt.MouseButton.LeftButton:
            self._controller.perform(lambda: self._controller.toggle(index))
        else:
            self._controller.perform(lambda: self._controller.move(index - self._controller.current))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._actions.context_menu(self, GROUPS).popup(event.globalPos())

    @property
    def _pitch(self) -> float:
        return self.text_size * self.logicalDpiY() / 72 * 1.55

    @property
    def _least_height(self) -> float:
        group = self._controller.group
        return self._pitch * (len(group.languages) if group else 2) + 6


def _paint_tick(painter: QPainter, centre: QPointF, *, ticked: bool) -> None:
    painter.setPen(QPen(colour("blue" if ticked else "quiet"), 1.2))
    painter.setBrush(colour("blue" if ticked else "paper"))
    painter.drawRoundedRect(QRectF(centre.x() - 7.5, centre.y() - 7.5, 15, 15), 3, 3)
    if ticked:
        painter.setPen(QPen(colour("paper"), 2))
        painter.drawPolyline([centre + QPointF(x, y) for x, y in ((-4, 0), (-1, 3), (4, -3.5))])
