"""The scheme's fixed keys in a workspace: they choose senses, and are listed where senses are chosen."""

from collections.abc import Callable, Collection
from functools import partial
from itertools import groupby

from PySide6.QtCore import QObject, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QAction, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QScrollArea, QWidget

from discotool.corpus.relations.sense_keys import SHIFT, SenseKey
from discotool.corpus.relations.senses import Scheme, at_level, brief_name, default_scheme
from discotool.gui.actions.keys import follow, key_name, sense_key_name, working_keys
from discotool.gui.actions.registry import Actions
from discotool.gui.widgets.basics import clear, column, label, plain_tip
from discotool.gui.widgets.key_prompt import KeyPrompt
from discotool.gui.widgets.shortening import paint_fitted
from discotool.gui.widgets.theme import colour

_COLUMNS = 2
_WIDEST_SHEET = 440


class SenseKeys(QObject):
    """Its `legend` shows the senses that take one key. The action `sheet_action` lists them all."""

    chosen = Signal(str)

    def __init__(self, over: QWidget, actions: Actions, sheet_action: str) -> None:
        """The list of all senses opens at the right of `over`."""
        super().__init__(over)
        self._over = over
        self._actions = actions
        self._sheet_action = sheet_action
        self._scheme = default_scheme()
        self._bound: list[QAction] = []
        self._grid = _grid()
        self.legend = QWidget(over)
        self.legend.setLayout(self._grid)

    def listen_in(self, text: QWidget) -> None:
        """Makes the keys work while `text` has the keyboard."""
        self._text = text
        self.sheet = _Sheet(self._over, text, self._actions)
        follow(self, self._bind)

    def set_scheme(self, scheme: Scheme) -> None:
        if scheme != self._scheme:
            self._scheme = scheme
            self._bind()

    def highlight(self, senses: Collection[str | None]) -> None:
        for cell in self.legend.findChildren(_Cell):
            cell.set_chosen(cell.sense in senses)

    def ask(
        self, title: str = "Press the key of a sense", take: Callable[[str], object] | None = None
    ) -> None:
        """Lists all senses, and gives the next one that is chosen to `take`, or else emits it."""
        self.sheet.open(self._scheme, title, take or self.chosen.emit)

    def _bind(self) -> None:
        for action in self._bound:
            self._text.removeAction(action)
            action.deleteLater()
        clear(self._grid)
        keys = working_keys(self._scheme)
        direct = [sense for sense in self._scheme.definitions if sense in keys and keys[sense].is_direct]
        self._bound = []
        cells = []
        for sense in direct:
            action = self._actions.deciding_key(
                self._text, keys[sense].stroke, partial(self.chosen.emit, sense)
            )
            self._bound.append(action)
            cells.append(_sense_cell(sense, keys[sense], self._scheme, action.trigger))
        all_senses = self._actions[self._sheet_action].trigger
        cells.append(_Cell(key_name(self._sheet_action), "All senses…", all_senses))
        _fill(self._grid, cells)


class _Sheet(KeyPrompt):
    """All senses by class, each with the key to press next."""

    def __init__(self, over: QWidget, text: QWidget, actions: Actions) -> None:
        super().__init__(over, text)
        self._over = over
        self._actions = actions
        self._keys: dict[str, SenseKey] = {}
        self._scheme: Scheme | None = None
        self._title = label(role="heading", wrap=True)
        self._title.setContentsMargins(10, 8, 10, 0)
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setFrameShape(QScrollArea.Shape.NoFrame)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(self._title, self._scroller, spacing=4))
        self.setAutoFillBackground(True)
        self.setAccessibleName("The keys of all senses")

    def open(self, scheme: Scheme, title: str, take: Callable[[str], object]) -> None:
        self._take = take
        self._title.setText(f"{title}, or Esc.")
        if scheme != self._scheme:
            self._list(scheme)
        width = min(self._over.width(), _WIDEST_SHEET)
        self.setGeometry(self._over.width() - width, 0, width, self._over.height())
        self.ask()

    def answer(self, stroke: str) -> None:
        if sense := next((sense for sense, key in self._keys.items() if key.stroke == stroke), None):
            self._choose(sense)

    def _choose(self, sense: str) -> None:
        self.dismiss()
        self._actions.decide(partial(self._take, sense))

    def _list(self, scheme: Scheme) -> None:
        self._scheme = scheme
        self._keys = scheme.sense_keys
        listed = (sense for sense in scheme.definitions if sense in self._keys or sense in scheme.leaves)
        layout = column(margin=6, spacing=1)
        for name, senses in groupby(listed, key=lambda sense: at_level(sense, 1) if "." in sense else ""):
            cells = [
                _sense_cell(sense, self._keys.get(sense), scheme, partial(self._choose, sense))
                for sense in senses
            ]
            heading = label(name or "Others", "quiet")
            heading.setContentsMargins(4, 3, 0, 0)
            layout.addWidget(heading)
            layout.addLayout(_fill(_grid(), cells))
        layout.addStretch(1)
        content = QWidget()
        content.setLayout(layout)
        self._scroller.setWidget(content)


class _Cell(QAbstractButton):
    """A key and what it chooses, on one low line."""

    def __init__(self, key: str, text: str, clicked: Callable[[], object], sense: str = "") -> None:
        super().__init__()
        self.key = key
        self.sense = sense
        self._is_chosen = False
        self.setText(text)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: clicked())

    def set_chosen(self, is_chosen: bool) -> None:
        if is_chosen != self._is_chosen:
            self._is_chosen = is_chosen
            self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Drops the second click, which would act on whatever the first has brought into view."""

    def sizeHint(self) -> QSize:
        return QSize(100, self.fontMetrics().height() + 3)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics = self.fontMetrics()
        cap_width = max(metrics.horizontalAdvance("⇧W"), metrics.horizontalAdvance(self.key)) + 4
        cap = QRectF(1.5, 1.5, cap_width, self.height() - 3)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._is_chosen:
                painter.fillRect(self.rect(), colour("blue", 0.14))
            if self.key:
                painter.setPen(colour("line"))
                painter.setBrush(colour("paper"))
                painter.drawRoundedRect(cap, 4, 4)
            painter.setPen(colour("text"))
            painter.drawText(cap, Qt.AlignmentFlag.AlignCenter, self.key)
            paint_fitted(painter, QRectF(self.rect()).adjusted(cap.right() + 4, 0, 0, 0), self.text())


def _sense_cell(sense: str, key: SenseKey | None, scheme: Scheme, clicked: Callable[[], object]) -> _Cell:
    cell = _Cell(key.stroke.replace(SHIFT, "⇧") if key else "", brief_name(sense), clicked, sense)
    name = f"{sense} ({sense_key_name(key)})" if key else sense
    cell.setAccessibleName(name)
    cell.setToolTip(plain_tip(f"{name}. {scheme.definitions[sense]}"))
    return cell


def _grid() -> QGridLayout:
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setHorizontalSpacing(4)
    grid.setVerticalSpacing(0)
    for x in range(_COLUMNS):
        grid.setColumnStretch(x, 1)
    return grid


def _fill(grid: QGridLayout, cells: list[_Cell]) -> QGridLayout:
    for number, cell in enumerate(cells):
        grid.addWidget(cell, *divmod(number, _COLUMNS))
    return grid
