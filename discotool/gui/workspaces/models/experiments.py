"""Experiments: which data to train on, and the table that comes out."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QSpinBox

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.training.results import Results
from discotool.gui.widgets.basics import Table, button, column, label, row
from discotool.gui.widgets.fields import choice
from discotool.gui.widgets.placeholder import Placeholder
from discotool.gui.widgets.saving import ask_where
from discotool.gui.workspaces.models.page import ModelsContext, ModelsPage
from discotool.project.pairs import browsing
from discotool.project.training import experiments, thorough

_KINDS = {
    "CSV (*.csv)": ".csv",
    "Markdown (*.md)": ".md",
    "LaTeX (*.tex)": ".tex",
    "Excel workbook (*.xlsx)": ".xlsx",
}
_ABOUT = (
    "One model is trained and tested for each entry, and not kept. Separate entries with commas, and combine "
    "data with +: gold (imported or from talks), curated (from the queue), ag and pj (built corpora).",
    "Separate entries with commas, and combine data with +. Name a language by its code, or a corpus by "
    "part of its imported path, as in en:gdtb. Models are tested on the test split and trained on the rest.",
)
_NOTHING, _STARTER, _FINE_TUNED = range(3)


class ExperimentsPage(ModelsPage):
    def __init__(self, context: ModelsContext) -> None:
        super().__init__(context, _ABOUT[0])
        self.results: Results | None = None
        self.kind = choice({"Connectives": False, "Senses": True}, "Learns")
        self.model = choice(
            {
                "Quick model, from scratch": _NOTHING,
                "Quick model, from the starter": _STARTER,
                "Fine-tuned BERT (slow)": _FINE_TUNED,
            },
            "Model",
        )
        self.train, self.test, self.shares = QLineEdit(), QLineEdit(), QLineEdit("100")
        self.shares.setMaximumWidth(130)
        self.test.setMaximumWidth(200)
        self.seeds = QSpinBox(minimum=1, maximum=20, value=3)
        self.table, self._tested = Table(), label("Test on")
        Placeholder(self.table, "Press Run to compare how well models learn from each kind of data.")
        self.save = button("Save the table…", partial(self.perform, self._ask_to_save))
        self.save.setEnabled(False)
        for box in (self.kind, self.language):
            box.activated.connect(self._explain)
        numbers = label("  Shares, %"), self.shares, label("  Seeds"), self.seeds
        run = button("Run", partial(self.perform, self._run), "primary")
        self.setLayout(
            column(
                row(self.kind, label("in"), self.language, self.model, *numbers, None),
                row(label("Train on"), self.train, self._tested, self.test, run, self.save),
                self.message,
                self.table,
                spacing=10,
            )
        )

    def refresh(self) -> None:
        super().refresh()
        senses, tag = self.kind.currentData(), self.language.value
        parallel = any(
            len(both) == 2 and tag in both for both in browsing.language_pairs(self.context.project)
        )
        self.train.setPlaceholderText(tag if senses else ", ".join(experiments.MIXES) if parallel else "gold")
        self.test.setPlaceholderText(tag)
        for part in (self._tested, self.test):
            part.setVisible(senses)

    def _explain(self) -> None:
        self.say(_ABOUT[self.kind.currentData()])
        self.refresh()

    def _run(self) -> None:
        senses, model, tag = self.kind.currentData(), self.model.currentData(), self.language.value
        try:
            shares = tuple(float(part.strip("% ")) / 100 for part in _parts(self.shares))
        except ValueError:
            raise DiscotoolError("Give the shares as numbers between commas, such as 25, 50, 100.") from None
        train = _parts(self.train)
        test = _parts(self.test) if senses else ()
        if senses and not train:
            train = (tag,)
        wanted = experiments.Experiment(
            test=test or (tag,),
            train=train,
            senses=senses,
            shares=shares,
            seeds=self.seeds.value(),
            from_starter=model == _STARTER,
            base=thorough.Request(languages=(tag,)).base_name if model == _FINE_TUNED else None,
            prefer=self.context.disputes.prefer,
        )
        work = self.context.trainer.apart(
            lambda runner, progress: experiments.run(self.context.project, runner, wanted, progress)
        )
        self.start("Running the experiment", work, self._show)

    def _show(self, results: Results) -> None:
        self.results = results
        header, *rows = results.shown
        self.table.fill([f"{title}    " for title in header], rows)
        self.say(results.caption)
        self.save.setEnabled(True)

    def _ask_to_save(self) -> None:
        if self.results and (path := ask_where(self, "Save the Table", "results.csv", _KINDS)):
            experiments.save(path, self.results)


def _parts(field: QLineEdit) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, field.text().split(","))))
