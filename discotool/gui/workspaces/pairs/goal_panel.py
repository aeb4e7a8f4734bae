"""Above the queue: how good the corpus is, and how much is left to read. And the dialog for its target."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QDoubleSpinBox, QFrame, QWidget

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.pair import Order
from discotool.corpus.pairs.quality import Goal
from discotool.gui.actions.registry import Actions
from discotool.gui.widgets.basics import button, column, label, language_name, let_shrink, row, set_role
from discotool.gui.widgets.fields import FormDialog, choice
from discotool.gui.widgets.theme import colour
from discotool.gui.workspaces.pairs.controller import PairsController
from discotool.project.pairs import browsing, goals
from discotool.project.pairs.goals import Standing

_METHOD = (
    "The F1 of the connectives in a “suggested” export, with its 95% interval. Reviewed sentences count as "
    "right. The rest is estimated from your corrections to the random checks in the queue."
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
        target, to_read = self.standing.goal.target, self.standing.quality.to_read or 0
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
        self.invitation = button("When can I stop? Set a target…", actions["goal"].trigger, focus=False)
        self.about, self.headline = let_shrink(label(role="quiet")), let_shrink(label())
        self.headline.setStyleSheet("font-weight: 600")
        self.advice, self._curve = label(role="quiet", wrap=True), _Curve()
        self.export = button("Export…", actions["export"].trigger, "primary", focus=False)
        self.resume = button("Read riskiest first", controller.go_to_goal, focus=False)
        top = row(self.about, button("Change…", actions["goal"].trigger, "bare", focus=False), spacing=0)
        top.setStretch(0, 1)
        self._details = QWidget()
        self._details.setLayout(
            column(top, self.headline, self.advice, self._curve, self.export, self.resume, spacing=3)
        )
        self._details.setToolTip(f"<qt>{_METHOD}</qt>")
        self.setProperty("role", "bar")
        self.setLayout(column(self.invitation, self._details, margin=10))

    def refresh(self) -> None:
        goal, now = self._controller.tracker.goal, self._controller.tracker.standing
        self.invitation.setVisible(goal is None)
        self._details.setVisible(goal is not None)
        if goal is None:
            return
        self.about.setText(f"{goal.picked or language_name(goal.language)}, target {goal.target * 100:g}")
        self.headline.setText(now.headline if now else "Estimating…")
        self.advice.setText(now.advice if now else "")
        reached = bool(now and now.quality.reached)
        set_role(self.advice, "good" if reached else "quiet")
        self.export.setVisible(reached)
        self.resume.setVisible(not reached and self._controller.queue.filter.order != Order.RISKIEST)
        self._curve.setVisible(bool(now and len(now.quality.curve) > 1))
        if self._curve.standing is not now:
            self._curve.standing = now
            self._curve.update()


class GoalDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        controller: PairsController,
        languages: Sequence[str],
        done: Callable[[], object],
    ) -> None:
        """`languages` has the likeliest first."""
        super().__init__(parent, "Quality Target", "Read riskiest first")
        self._project, goal = controller.project, controller.tracker.goal
        self.language = choice({language_name(tag): tag for tag in languages})
        lists = browsing.list_names(self._project)
        self.among = choice({"The whole language": "", **{name: name for name in lists}})
        self.target = QDoubleSpinBox(
            minimum=50, maximum=100, decimals=1, value=goal.target * 100 if goal else 95
        )
        for box, value in ((self.language, goal and goal.language), (self.among, goal and goal.picked)):
            box.setCurrentIndex(max(0, box.findData(value)))
        self.among.activated.connect(self._follow_the_build)
        self.form.addRow("Target connective F1", row(self.target, None))
        self.form.addRow("Language", row(self.language, None))
        if lists:
            self.form.addRow("Among", row(self.among, None))
        self.say(
            "The queue then starts with the sentences likeliest to hold an error. Every third row is a "
            "random check, from which discotool estimates how good the whole corpus is. It says when "
            "the target is reached with 95% confidence. Senses and arguments are not part of this figure."
        )
        drop = button("Drop the target", self._drop)
        drop.setVisible(goal is not None)
        self.lay_out(row(drop, None))
        # Once the dialog is gone, so that the text gets the keyboard back.
        self.accepted.connect(lambda: QTimer.singleShot(0, parent, done))
        self.target.selectAll()

    def submit(self) -> None:
        if (language := self.language.currentData()) is None:
            raise DiscotoolError("The project holds no text yet.")
        goals.set_goal(
            self._project, Goal(language, round(self.target.value() / 100, 3), self.among.currentData())
        )

    def _follow_the_build(self) -> None:
        """A build's name ends in its language."""
        if (index := self.language.findData(self.among.currentData().rpartition(" ")[2])) >= 0:
            self.language.setCurrentIndex(index)

    def _drop(self) -> None:
        goals.set_goal(self._project, None)
        self.done(self.DialogCode.Accepted)
