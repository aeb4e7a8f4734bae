"""The audit dialog: draw a sample, go and check it, and read what it says of its subset."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QSpinBox, QWidget

from discotool.corpus.pairs.pair import QueueFilter
from discotool.corpus.pairs.recipes import METHODS
from discotool.gui.services.tasks import Task, Tasks
from discotool.gui.widgets.basics import Table, button, label, language_name, row
from discotool.gui.widgets.fields import FormDialog, choice
from discotool.gui.widgets.placeholder import Placeholder
from discotool.project.file.opening import ProjectFile
from discotool.project.pairs import auditing

_HEADERS = "Audit", "Subset", "Size", "Checked", "Discarded", "Precision", "Recall", "Senses"


class AuditDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        project: ProjectFile,
        tasks: Tasks,
        languages: Sequence[str],
        in_queue: QueueFilter,
        curate: Callable[[QueueFilter], None],
    ) -> None:
        super().__init__(parent, "Audit", "Draw and check")
        self._project, self._tasks, self._curate = project, tasks, curate
        self._drawing: Task | None = None
        self._subsets: dict[str, str | QueueFilter] = {
            _title(name): name for name in auditing.subsets(project)
        }
        self._subsets["The queue as filtered"] = in_queue
        self.subset = choice({title: title for title in self._subsets})
        self.language = choice({language_name(tag): tag for tag in languages})
        self.sentences, self.seed = QSpinBox(minimum=1, maximum=5000, value=200), QSpinBox(maximum=10**6)
        self.form.addRow("Subset", row(self.subset, label("  in"), self.language, None))
        self.form.addRow("Sentences", row(self.sentences, label("  Seed"), self.seed, None))
        self.say(
            "The sample opens in Pairs. Mend what is wrong and accept each pair, then come back here. "
            "The figures compare the labels before and after your check, with 95% intervals."
        )
        self.audits, self.table = auditing.all_audits(project), Table(1)
        Placeholder(self.table, "No audit yet. An audit measures the labels' quality on a random sample.")
        self.finished.connect(self._stop_drawing)
        self.seed.setValue(len(self.audits))
        self.table.fill(_HEADERS, list(map(_cells, self.audits)))
        self.table.selectRow(0)
        self.table.activated.connect(self._resume)
        resume = button("Go on checking the selected audit", self._resume)
        resume.setEnabled(bool(self.audits))
        self.lay_out(self.table, row(resume, None))
        self.resize(1080, 420)

    def accept(self) -> None:
        """Stays open meanwhile, since a build takes a while."""
        self._stop_drawing()
        if (language := self.language.currentData()) is None:
            self.say("The project holds no text yet.", problem=True)
            return
        wanted = self._subsets[self.subset.currentData()], language, self.sentences.value(), self.seed.value()
        self.say("Drawing…")
        work = partial(auditing.draw, self._project, *wanted)
        self._drawing = self._tasks.start(
            "Drawing", work, self._check, lambda e: self.say(str(e), problem=True)
        )

    def _check(self, audit: auditing.Audit) -> None:
        self._curate(audit.to_review)
        self.close()

    def _stop_drawing(self, *_: object) -> None:
        if self._drawing:
            self._drawing.abandon()

    def _resume(self, *_: object) -> None:
        self._check(self.audits[max(0, self.table.currentRow())])


def _title(subset: str) -> str:
    if subset in METHODS:
        return f"{subset.upper()}, built with the default recipe"
    return subset[0].upper() + subset[1:]


def _cells(audit: auditing.Audit) -> list[str | int]:
    drawn = audit.drawn
    checked = f"{audit.checked:,}" + f", {audit.left:,} to go" * bool(audit.left)
    counts = drawn.population, checked, audit.discarded
    shares = map(str, (audit.precision, audit.recall, audit.senses))
    return [audit.number, f"{drawn.subset}, {drawn.language}. {audit.caveat}".strip(". "), *counts, *shares]
