"""How a new model scored, and the connectives that it suggests differently, with examples."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QHeaderView, QTabWidget, QWidget

from discotool.corpus.training.report import TrainingReport
from discotool.gui.widgets.basics import Table, button, column, label, row
from discotool.project.models import model_changes, outcomes

_HEADERS = ("Words", "Change", "You corrected them", "Example")


class ChangesDialog(QDialog):
    def __init__(
        self, parent: QWidget, reports: Mapping[str, TrainingReport], notes: Sequence[str] = ()
    ) -> None:
        """`reports` has a report for each version, by its name. Several get a tab each."""
        super().__init__(parent)
        self.setWindowTitle(f"What Changed in {' and '.join(reports)}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        pages = [_Page(report) for report in reports.values()]
        shown: QWidget = pages[0]
        if len(pages) > 1:
            shown = tabs = QTabWidget()
            for name, page in zip(reports, pages, strict=True):
                tabs.addTab(page, name)
        remarks = [label(note, "quiet", wrap=True) for note in notes]
        self.setLayout(column(shown, *remarks, row(None, button("Close", self.accept)), margin=14))
        self.resize(1080, 600 if any(page.table.rowCount() for page in pages) else 0)


class _Page(QWidget):
    def __init__(self, report: TrainingReport) -> None:
        super().__init__()
        self.table = wrapping_table(_HEADERS.index("Example"))
        self.table.setShowGrid(True)
        changed = model_changes.by_words(report.changes)
        self.table.fill([f"{title}  " for title in _HEADERS], [_row(*words) for words in changed.items()])
        # Fixed, so that one word with many changes does not take the room of every example.
        change = _HEADERS.index("Change")
        self.table.horizontalHeader().setSectionResizeMode(change, QHeaderView.ResizeMode.Interactive)
        self.table.setColumnWidth(change, 34 * self.fontMetrics().averageCharWidth())
        texts = [label("\n".join(sentences), wrap=True) for sentences in outcomes.paragraphs(report)]
        for text in texts:
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setLayout(column(*texts, self.table, spacing=12))
        self.table.setVisible(bool(changed))


def wrapping_table(*wide_columns: int) -> Table:
    """Returns a table whose rows grow to show a long cell whole, since “…” would read as a gap in a span."""
    table = Table(*wide_columns)
    table.setWordWrap(True)
    table.setTextElideMode(Qt.TextElideMode.ElideNone)
    rows = table.verticalHeader()
    rows.setMinimumSectionSize(rows.defaultSectionSize())
    rows.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    return table


def _row(words: str, changes: Sequence[model_changes.Change]) -> list[str]:
    """Returns the cells for a connective. The example is of its commonest change, which is named first."""
    corrected = "yes" if any(change.corrected for change in changes) else "no"
    return [words, "; ".join(map(str, changes)), corrected, changes[0].example]
