"""Above the queue: how good the corpus is, and how much is left to read."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QFrame, QWidget

from discotool.corpus.pairs.pair import Order
from discotool.gui.actions.registry import Actions
from discotool.gui.widgets.basics import button, column, label, language_name, let_shrink, row, set_role
from discotool.gui.widgets.theme import colour
from discotool.gui.workspaces.pairs.controller import PairsController
from discotool.gui.workspaces.pairs.shown_arguments import ShownArgumentNotes
from discotool.project.pairs.goals import Standing

_METHOD = (
    "The F1 of the connectives in a “suggested” export, or in the chosen build, with its 95% interval. "
    "Reviewed sentences count as right. The rest is estimated from your corrections to the random checks."
)


class _Curve(QWidget):
    """The F1 to expect as reading goes on, with its interval as a band."""

    def __init__(self) -> None:
        super().__init__()
        self.standing: Standing | None = None
        self.setFixedHeight(62)
        self.setAccessibleName("Expected F1 by sentences read")

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.standing or len(curve := self.standing.quality.curve) < 2:
            return
        target = self.standing.goal.target
        to_read = self.standing.quality.to_read or 0
        lowest = min(curve[0][1].low, target - 0.02)
        area = QRectF(self.rect()).adjusted(1, 2, -1, -14)

        def point(more: float, f_score: float) -> QPointF:
            height = (1 - max(f_score, lowest)) / (1 - lowest)
            return QPointF(
                area.left() + area.width() * more / curve[-1][0], area.top() + area.height() * height
            )

        band = [point(n, f.high) for n, f in curve] + [point(n, f.low) for n, f in reversed(curve)]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour("blue", 0.16))
            painter.drawPolygon(QPolygonF(band))
            painter.setPen(QPen(colour("blue"), 1.5))
            painter.drawPolyline(QPolygonF([point(n, f.value) for n, f in curve]))
            painter.setPen(QPen(colour("green"), 1, Qt.PenStyle.DashLine))
            painter.drawLine(point(0, target), point(curve[-1][0], target))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour("green"))
            painter.drawEllipse(point(to_read, target), 3.5, 3.5)
            small = QFont(self.font())
            small.setPointSizeF(small.pointSizeF() * 0.8)
            painter.setFont(small)
            painter.setPen(colour("quiet"))
            for text, side in (
                ("now", Qt.AlignmentFlag.AlignLeft),
                ("all read", Qt.AlignmentFlag.AlignRight),
            ):
                painter.drawText(self.rect(), side | Qt.AlignmentFlag.AlignBottom, text)


class GoalPanel(QFrame):
    def __init__(self, controller: PairsController, actions: Actions) -> None:
        super().__init__()
        self._controller = controller
        ShownArgumentNotes(controller)
        self.invitation = button("When can I stop? Set a target…", actions["goal"].trigger, focus=False)
        self.about = let_shrink(label(role="quiet"))
        self.headline = let_shrink(label())
        self.scope = label(role="quiet", wrap=True)
        self.headline.setStyleSheet("font-weight: 600")
        self.advice = label(role="quiet", wrap=True)
        self._curve = _Curve()
        self.export = button("Export…", actions["export"].trigger, "primary", focus=False)
        self.resume = button("Read riskiest first", controller.go_to_goal, focus=False)
        top = row(self.about, button("Details…", actions["goal"].trigger, "bare", focus=False), spacing=0)
        top.setStretch(0, 1)
        self._details = QWidget()
        self._details.setLayout(
            column(
                top, self.headline, self.scope, self.advice, self._curve, self.export, self.resume, spacing=3
            )
        )
        self._details.setToolTip(f"<qt>{_METHOD}</qt>")
        self.setProperty("role", "bar")
        self.setLayout(column(self.invitation, self._details, margin=10))

    def refresh(self) -> None:
        goal = self._controller.tracker.goal
        now = self._controller.tracker.standing
        self.invitation.setVisible(goal is None)
        self._details.setVisible(goal is not None)
        if goal is None:
            return
        self.about.setText(f"{goal.picked or language_name(goal.language)}, target {goal.target * 100:g}")
        self._show_estimate(now)
        self.advice.setText(now.advice if now else "")
        reached = bool(now and now.quality.reached)
        set_role(self.advice, "good" if reached else "quiet")
        self.export.setVisible(reached)
        self.resume.setVisible(not reached and self._controller.queue.filter.order != Order.RISKIEST)
        self._curve.setVisible(bool(now and now.estimate.is_known and len(now.quality.curve) > 1))
        if self._curve.standing is not now:
            self._curve.standing = now
            self._curve.update()

    def _show_estimate(self, now: Standing | None) -> None:
        has_checks = now is not None and now.quality.checks > 0 and not now.is_all_read
        self.scope.setVisible(has_checks)
        if now and has_checks:
            self.headline.setText(f"{now.estimate.name}: {now.estimate.number}")
            self.scope.setText(f"From {now.estimate.scope}.")
        else:
            self.headline.setText(now.headline if now else "Estimating…")
