"""Whether more reviewing still pays: F1 against the amount of reviewed data."""

from functools import partial
from typing import Any

from discotool.corpus.figures import LEAST_CASES
from discotool.corpus.training.report import CONNECTIVES
from discotool.corpus.training.results import Measure, Results
from discotool.gui.widgets.basics import button, column, row
from discotool.gui.widgets.chart import Chart
from discotool.gui.widgets.theme import Theme
from discotool.gui.workspaces.models.page import ModelsContext, ModelsPage
from discotool.project.models.outcomes import NAMES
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
        self.save = button("Save the chart…", self.chart.ask_to_save)
        self.save.setEnabled(False)
        parts = row(self.language, measure, None, self.save)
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
        # The first row is the word list's, and the second that of the starter heads.
        sizes, scores = results.column("sentences")[1:], results.column("f_score")[1:]
        figure = scores[0].figure(NAMES[CONNECTIVES])
        self.save.setEnabled(figure.is_known)
        if figure.is_known:
            self.say(results.caption)
            self.chart.show_plot(partial(_plot, sizes, scores))
        else:
            self.say(f"{figure}. A curve needs {LEAST_CASES} connectives to test on, so review more first.")
            self.chart.show_plot(None)


def _plot(sizes: list[int], scores: list[Measure], axes: Any, colours: Theme) -> None:
    means = [100 * score.mean for score in scores]
    spreads = [100 * (score.deviation or 0) for score in scores]
    axes.errorbar(sizes, means, spreads, marker="o", capsize=3)
    axes.set(xlabel="Reviewed sentences", ylabel=NAMES[CONNECTIVES], title=f"Tested on {scores[0].scope}")
    axes.grid(True)
