"""Whether more reviewing still pays: F1 against the amount of reviewed data."""

from functools import partial
from typing import Any

from discotool.corpus.training.results import Results
from discotool.gui.widgets.basics import button, column, row
from discotool.gui.widgets.chart import Chart
from discotool.gui.widgets.theme import Theme
from discotool.gui.workspaces.models.page import ModelsContext, ModelsPage
from discotool.project.training import experiments

_SHARES = (0.125, 0.25, 0.5, 0.75, 1.0)


class LearningPage(ModelsPage):
    def __init__(self, context: ModelsContext) -> None:
        super().__init__(
            context,
            "Trains on more and more reviewed sentences, and tests on the same held-out ones each time.",
        )
        self.chart = Chart("Press Measure. If the curve is still rising, more reviewing will help.")
        measure = button("Measure", partial(self.perform, self._measure), "primary")
        parts = row(self.language, measure, None, button("Save the chart…", self.chart.ask_to_save))
        self.setLayout(column(parts, self.message, self.chart, spacing=10))

    def _measure(self) -> None:
        wanted = experiments.Experiment(
            test=(self.language.value,),
            train=("gold+curated",),
            shares=_SHARES,
            seeds=2,
            from_starter=True,
            prefer=self.context.disputes.prefer,
        )
        self.start(
            "Measuring",
            partial(experiments.run, self.context.project, self.context.scheduler.worker, wanted),
            self._show,
        )

    def _show(self, results: Results) -> None:
        self.say(results.caption)
        self.chart.show_plot(partial(_plot, results.records[1:]))


def _plot(records: list[dict[str, Any]], axes: Any, colours: Theme) -> None:
    """The first record is that of the starter heads."""
    sizes = [record["sentences"] for record in records]
    scores, spreads = ([(record[key] or 0) * 100 for record in records] for key in ("f_score", "f_score_sd"))
    axes.errorbar(sizes, scores, spreads, marker="o", capsize=3)
    axes.set(xlabel="Reviewed sentences", ylabel="Connective F1")
    axes.grid(True)
