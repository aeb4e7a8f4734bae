"""A chart in the window's colours, which saves as SVG or PNG."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from discotool.corpus.errors import DiscotoolError
from discotool.gui.widgets import theme
from discotool.gui.widgets.basics import column, label
from discotool.gui.widgets.saving import ask_where
from discotool.gui.widgets.table_export import warn
from discotool.project.exporting import export_picture

# Draws on matplotlib's axes.
Plot = Callable[[Any, theme.Theme], None]

_KINDS = {"SVG (*.svg)": ".svg", "PNG (*.png)": ".png"}
_FONTS = (
    "Noto Sans CJK SC",
    "Noto Sans CJK JP",
    "PingFang SC",
    "Microsoft YaHei",
    "Noto Sans Arabic",
    "Arial",
)


class Chart(QWidget):
    """Loads matplotlib only when it first has something to show."""

    # The value that `pickable` gave a part which was clicked.
    picked = Signal(object)

    def __init__(self, advice: str = "") -> None:
        super().__init__()
        self._plot: Plot | None = None
        self._canvas: Any = None
        self._advice = label(advice, "quiet", wrap=True)
        self._advice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._parts = column(self._advice)
        self.setLayout(self._parts)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_plot(self, plot: Plot | None) -> None:
        self._plot = plot
        self._advice.setVisible(plot is None)
        if plot and not self._canvas:
            from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg

            self._canvas = FigureCanvasQTAgg()
            self._canvas.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self._canvas.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            self._parts.addWidget(self._canvas)
            self._canvas.mpl_connect("pick_event", lambda event: self.picked.emit(event.artist.picked_value))
        if self._canvas:
            self._canvas.setVisible(plot is not None)
        if plot:
            _draw(self._canvas.figure, plot, theme.current())
            self._canvas.draw_idle()

    def save(self, path: Path) -> None:
        """Saves the chart in light colours, for print."""
        from matplotlib.figure import Figure

        if self._plot is None:
            raise DiscotoolError("There is no chart to save yet.")
        if path.suffix.lower() not in _KINDS.values():
            raise DiscotoolError(f"A chart is saved as .svg or .png, and {path.name} is neither.")
        figure, data = Figure(figsize=(8, 5)), io.BytesIO()
        _draw(figure, self._plot, theme.LIGHT)
        figure.savefig(data, format=path.suffix.lower()[1:], dpi=200)
        export_picture(path, data.getvalue())

    def ask_to_save(self) -> None:
        try:
            if path := ask_where(self, "Save the Chart", "chart.svg", _KINDS):
                self.save(path)
        except DiscotoolError as error:
            warn(self, "Save the Chart", str(error))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Save the Chart…", self.ask_to_save).setEnabled(self._plot is not None)
        menu.popup(event.globalPos())


def pickable(part: Any, value: object) -> None:
    """Makes a click on a part of a chart emit `Chart.picked` with `value`."""
    part.set_picker(True)
    part.picked_value = value


def _draw(figure: Any, plot: Plot, colours: theme.Theme) -> None:
    from cycler import cycler
    from matplotlib import font_manager, rcParams

    present = set(font_manager.get_font_names())
    inks = "text.color", "axes.labelcolor", "xtick.labelcolor", "ytick.labelcolor"
    # Not in a context, since ticks are made only when the figure is painted.
    style: Any = dict.fromkeys(inks, colours.text) | {
        **dict.fromkeys(("axes.edgecolor", "grid.color", "xtick.color", "ytick.color"), colours.line),
        **dict.fromkeys(("axes.spines.top", "axes.spines.right", "legend.frameon", "text.parse_math"), False),
        "axes.facecolor": colours.paper,
        "axes.axisbelow": True,
        "axes.prop_cycle": cycler(color=[getattr(colours, name) for name in theme.SERIES]),
        "font.family": ["DejaVu Sans", *(name for name in _FONTS if name in present)],
        "font.size": 9,
    }
    rcParams.update(style)
    figure.clear()
    figure.set(facecolor=colours.paper, layout_engine="constrained")
    plot(figure.add_subplot(), colours)
