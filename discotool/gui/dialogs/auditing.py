"""The audit dialog: draw a sample, go and check it, and read what it says of its subset."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QSpinBox, QWidget

from discotool.corpus.documents import Status
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs import QueueFilter
from discotool.gui.dialogs.fields import FormDialog, choice
from discotool.gui.widgets import Table, button, label, language_name, row
from discotool.project import auditing
from discotool.project.opening import ProjectFile

_HEADERS = "Audit", "Subset", "Of", "Checked", "Discarded", "Precision", "Recall", "Senses"


class AuditDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        db: ProjectFile,
        languages: Sequence[str],
        in_queue: QueueFilter,
        curate: Callable[[QueueFilter], None],
    ) -> None:
        super().__init__(parent, "Audit", "Draw and check")
        self._db, self._curate = db, curate
        self._subsets = auditing.subsets(db) | {"the queue as filtered": in_queue}
        self.subset = choice({name[0].upper() + name[1:]: name for name in self._subsets})
        self.language = choice({language_name(tag): tag for tag in languages})
        self.sentences, self.seed = QSpinBox(minimum=1, maximum=5000, value=200), QSpinBox(maximum=10**6)
        self.form.addRow("Subset", row(self.subset, label("  in"), self.language, None))
        self.form.addRow("Sentences", row(self.sentences, label("  Seed"), self.seed, None))
        self.say(
            "The sample opens in Pairs. Mend what is wrong and accept each pair, then come back here. "
            "The figures compare the labels as drawn with yours, with 95% intervals."
        )
        self.audits, self.table = auditing.all_audits(db), Table(1)
        self.seed.setValue(len(self.audits))
        self.table.fill(_HEADERS, list(map(_cells, self.audits)))
        self.table.selectRow(0)
        self.table.activated.connect(self._resume)
        resume = button("Go on checking the selected audit", self._resume)
        resume.setEnabled(bool(self.audits))
        self.lay_out(self.table, row(resume, None))
        self.resize(1080, 420)

    def submit(self) -> None:
        name, language = self.subset.currentData(), self.language.currentData()
        if language is None:
            raise DiscotoolError("The project holds no text yet.")
        wanted = self._subsets[name], language, self.sentences.value(), self.seed.value()
        self._curate(auditing.draw(self._db, name, *wanted).to_review)

    def _resume(self, *_: object) -> None:
        self._curate(self.audits[max(0, self.table.currentRow())].to_review)
        self.close()


def _cells(audit: auditing.Audit) -> list[str | int]:
    drawn = audit.drawn
    checked = f"{audit.statuses[Status.REVIEWED]:,}" + f", {audit.left:,} to go" * bool(audit.left)
    counts = drawn.population, checked, audit.statuses[Status.DISCARDED]
    shares = map(str, (audit.precision, audit.recall, audit.senses))
    return [audit.number, f"{drawn.subset}, {drawn.language}", *counts, *shares]
