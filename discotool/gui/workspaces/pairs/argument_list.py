"""Under the pair: each connective with both its arguments, as Enter would store them."""

from collections.abc import Sequence
from functools import partial
from html import escape

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QLabel, QScrollArea, QWidget

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.pair import Pair
from discotool.corpus.relations.relation import Role
from discotool.corpus.text.direction import RIGHT_TO_LEFT_MARK, is_right_to_left
from discotool.corpus.text.spans import Span
from discotool.gui.actions.keys import keyed
from discotool.gui.widgets.basics import column
from discotool.gui.widgets.shortening import shortened_html
from discotool.gui.widgets.text_block import one_line
from discotool.gui.widgets.theme import ROLES, colour
from discotool.gui.workspaces.pairs.arguments import Shown
from discotool.gui.workspaces.pairs.controller import PairsController

# Of a longer argument, both ends show.
_LONGEST = 140
_MARGIN, _SPACING, _MOST_OF_THE_VIEW = 8, 2, 0.4


class _Line(QLabel):
    clicked = Signal()

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True, margin=3, indent=5)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()


class ArgumentList(QScrollArea):
    def __init__(self, controller: PairsController) -> None:
        super().__init__(widgetResizable=True)
        self._controller = controller
        self._lines: list[_Line] = []
        self._shown: Sequence[Shown] = ()
        # Those of this pair that have been in view.
        self._seen: set[object] = set()
        self._pair_id: int | None = None
        self._rows, content = column(margin=_MARGIN, spacing=_SPACING), QWidget()
        content.setLayout(self._rows)
        self.setWidget(content)
        self.setAccessibleName("Arguments")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().valueChanged.connect(self._note_seen)
        self.hide()

    @property
    def unsaved(self) -> list[object]:
        """The arguments listed that Enter would store, each with its connective."""
        return [_key(shown) for shown in self._shown if shown.is_new]

    def refresh(self) -> None:
        cursor, self._shown = self._controller.cursor, self._controller.shown_arguments
        if self._controller.pair_id != self._pair_id:
            self._pair_id, self._seen = self._controller.pair_id, set()
        while len(self._lines) < len(self._shown):
            self._lines.append(line := _Line())
            line.clicked.connect(partial(self._go_to, len(self._lines) - 1))
            self._rows.addWidget(line)
        for number, line in enumerate(self._lines):
            line.setVisible(number < len(self._shown))
        self.setVisible(bool(self._shown))
        if not (cursor and self._shown):
            return
        for line, shown in zip(self._lines, self._shown, strict=False):
            line.setText(_text(cursor.pair, shown))
            wash = colour("blue", 0.1 if shown.mark is cursor.focus else 0)
            line.setStyleSheet(f"background: {wash.name(wash.NameFormat.HexArgb)}; border-radius: 4px")
        self._fit()
        for line, shown in zip(self._lines, self._shown, strict=False):
            if shown.mark is cursor.focus:
                self.ensureWidgetVisible(line, 0, 0)
        self._note_seen()

    def has_shown(self, shown: Shown) -> bool:
        return _key(shown) in self._seen

    def require_seen(self) -> None:
        """Scrolls on to arguments that have not been in view, and refuses the key that would store them."""
        for line, shown in zip(self._lines, self._shown, strict=False):
            if shown.is_new and not self.has_shown(shown):
                self.verticalScrollBar().setValue(line.y())
                self._seen.add(_key(shown))
                self._controller.here.go_to(shown.mark.side, shown.mark.span)
                raise DiscotoolError(
                    keyed("Nothing was saved, as these arguments were out of view. Look again.")
                )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit()
            self._note_seen()

    def _fit(self) -> None:
        view, content = self.parentWidget(), self.widget()
        assert view and content
        width = view.width() - self.verticalScrollBar().sizeHint().width()
        height = self._rows.totalHeightForWidth(width)
        self.setFixedHeight(max(0, min(height, int(view.height() * _MOST_OF_THE_VIEW))))
        content.resize(content.width(), height)
        self._rows.activate()
        # At once, since the pair above is fitted to the room that is left.
        if layout := view.layout():
            layout.activate()

    def _note_seen(self) -> None:
        top = self.verticalScrollBar().value()
        for line, shown in zip(self._lines, self._shown, strict=False):
            if top <= line.y() + _SPACING and line.geometry().bottom() - _SPACING <= top + self.height():
                self._seen.add(_key(shown))

    def _go_to(self, number: int) -> None:
        mark = self._shown[number].mark
        self._controller.perform(lambda: self._controller.here.go_to(mark.side, mark.span))


def _key(shown: Shown) -> object:
    return shown.mark.side, shown.mark.span, shown.arguments


def _text(pair: Pair, shown: Shown) -> str:
    """Returns the line in its language's direction, so that each label comes before its words."""
    side = pair.sides[shown.mark.side]
    rtl = is_right_to_left(side.text, side.language)

    def tinted(text: str, name: str) -> str:
        return f'<span style="color: {colour(name).name()}">{escape(text)}</span>'

    def words(span: Span) -> str:
        return shortened_html(one_line(side.text_of(span)), _LONGEST)

    # The mark keeps a label apart from Latin letters and digits beside it.
    mark = RIGHT_TO_LEFT_MARK if rtl else ""
    parts = [f"{tinted(side.language, 'quiet')}{mark}&nbsp; <b>{words(shown.mark.span)}</b>"]
    if shown.arguments is None or not any(shown.arguments):
        parts.append(tinted("no arguments" if shown.arguments else "on their way", "quiet"))
    else:
        for role, span in zip((Role.ARG1, Role.ARG2), shown.arguments, strict=True):
            text = words(span) if span else tinted("none yet", "quiet")
            parts.append(f"{tinted(role.label, ROLES[role])}{mark}&nbsp;{text}")
        if shown.mark.accepted and not shown.is_new:
            parts.append(tinted("saved", "green"))
        elif shown.is_translation:
            parts.append(tinted("translated", "purple"))
    line = f"{mark} &nbsp; ".join(parts)
    return f'<div dir="rtl">{line}</div>' if rtl else line
