"""How a connective was labelled before: a count for each sense, and a few lines that open."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from discotool.corpus.lexicon.usage import LabelledCase, Precedents
from discotool.corpus.relations.origins import State
from discotool.corpus.relations.senses import brief_name
from discotool.gui.widgets.basics import column, label, plain_tip
from discotool.gui.widgets.concordance import paint_line
from discotool.gui.widgets.shortening import paint_fitted
from discotool.gui.widgets.theme import colour
from discotool.project.file.opening import ProjectFile
from discotool.project.lexicon import usage

_SENSE_WIDTH, _MOST_SENSES = 100, 3


class _CaseLine(QAbstractButton):
    def __init__(self) -> None:
        super().__init__()
        self.case: LabelledCase | None = None
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(200, self.fontMetrics().height() + 7)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.case is None:
            return
        area = QRectF(self.rect())
        name = brief_name(self.case.sense)
        name_width = min(self.fontMetrics().horizontalAdvance(name), _SENSE_WIDTH)
        with QPainter(self) as painter:
            if self.underMouse():
                painter.fillRect(area, colour("blue", 0.08))
            paint_line(
                painter,
                area.adjusted(0, 0, -_SENSE_WIDTH - 8, 0),
                self.case.line,
                self.font(),
                State.ACCEPTED,
                before=0.3,
            )
            painter.setPen(colour("quiet"))
            paint_fitted(painter, area.adjusted(area.width() - name_width, 0, 0, 0), name)


class CaseLines(QWidget):
    opened = Signal(object)

    def __init__(self, most: int) -> None:
        super().__init__()
        self.lines = [_CaseLine() for _ in range(most)]
        for line in self.lines:
            line.setAttribute(Qt.WidgetAttribute.WA_Hover)
            line.clicked.connect(lambda _=False, line=line: self.opened.emit(line.case))
        self.setLayout(column(*self.lines, spacing=0))
        self.show_cases(())

    def show_cases(self, cases: Sequence[LabelledCase]) -> None:
        for number, line in enumerate(self.lines):
            line.case = cases[number] if number < len(cases) else None
            line.setVisible(line.case is not None)
            line.setAccessibleName(line.case.line.text if line.case else "Example")
            line.setToolTip(
                plain_tip(f"{line.case.sense or 'No sense'}: {line.case.line.text}" if line.case else "")
            )
            line.update()


class PrecedentsView(QWidget):
    def __init__(self, project: ProjectFile) -> None:
        super().__init__()
        self._project = project
        self._asked: object = None
        self.counts, self.cases = label(role="quiet", wrap=True), CaseLines(3)
        self.setLayout(column(label("Labelled before", "heading"), self.counts, self.cases, spacing=2))

    def show_for(self, language: str, words: str, relation_id: int | None) -> None:
        """`relation_id` is the one in focus, which is no precedent of its own."""
        if (language, words, relation_id) != self._asked:
            self._asked = language, words, relation_id
            found = usage.precedents(self._project, language, words, without=relation_id)
            self.counts.setText(_counts(found))
            self.cases.show_cases(found.cases)

    def forget(self) -> None:
        self._asked = None


def _counts(found: Precedents) -> str:
    named = [f"{brief_name(sense)} {count:,}" for sense, count in found.senses.most_common(_MOST_SENSES)]
    others = found.senses.total() - sum(count for _, count in found.senses.most_common(_MOST_SENSES))
    return ", ".join([*named, *([f"others {others:,}"] if others else [])]) or "No other case yet."
