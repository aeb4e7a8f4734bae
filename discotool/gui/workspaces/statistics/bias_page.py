"""How often blind work and assisted work agree with the model."""

from PySide6.QtWidgets import QWidget

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress
from discotool.gui.services.suggestion_scheduler import SuggestionScheduler
from discotool.gui.widgets.basics import Table, button, column, label, row
from discotool.gui.workspaces.statistics.statistics_loader import StatisticsLoader
from discotool.project.statistics.surveying import Survey
from discotool.project.team import bias


class BiasPage(QWidget):
    def __init__(self, loader: StatisticsLoader, scheduler: SuggestionScheduler) -> None:
        super().__init__()
        self._loader = loader
        self._scheduler = scheduler
        self.message = label(role="quiet", wrap=True)
        self.table = Table()
        self.table.horizontalHeader().setStretchLastSection(True)
        top = row(
            label("Agreement with the model", "heading"),
            None,
            button("Save the table…", self.table.ask_to_export),
        )
        self.setLayout(column(top, self.message, self.table, spacing=10))

    def refresh(self) -> None:
        def compare(survey: Survey, progress: Progress) -> bias.Bias:
            return bias.bias(self._loader.project, self._scheduler.worker, survey.counted, progress)

        self.message.setText("The models are reading the reviewed sentences.")
        self.table.fill([], [])
        self._loader.ask(compare, self._show, self._explain)

    def _show(self, found: bias.Bias) -> None:
        self.message.setText(found.about)
        self.table.fill(bias.HEADERS, found.table)

    def _explain(self, error: DiscotoolError) -> None:
        self.message.setText(str(error) or "Stopped.")
