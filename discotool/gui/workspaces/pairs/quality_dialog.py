"""The dialog for random checks: which sentences to measure, how many to read, and what the checks found."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDoubleSpinBox, QRadioButton, QSpinBox, QWidget

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.pair import QueueFilter
from discotool.corpus.pairs.quality import Goal
from discotool.corpus.pairs.recipes import METHODS
from discotool.gui.services.tasks import Task, Tasks
from discotool.gui.widgets.basics import Table, button, label, language_name, named, row
from discotool.gui.widgets.fields import FormDialog, choice
from discotool.gui.widgets.placeholder import Placeholder
from discotool.gui.workspaces.pairs.controller import PairsController
from discotool.project.pairs import auditing, browsing, checking, goals
from discotool.project.pairs.checking import MEASURES, Findings

_SUGGESTED = "suggested"
_TITLES = {
    _SUGGESTED: "Suggested: all that is not discarded",
    "curated": "Curated: reviewed or bulk-accepted",
    "bulk-accepted": "Bulk-accepted",
    **{method: f"{method.upper()}, built with the default recipe" for method in METHODS},
}
_FILTERED = "The queue as filtered"
_OF_A_TARGET = (
    "The queue starts with the sentences likeliest to hold an error, with random checks among them. "
    "discotool says when the target is reached with 95% confidence."
)
_OF_A_SAMPLE = "The sample opens in Pairs. Mend what is wrong and accept each pair, then come back here."
_OF_BOTH = "The figures compare each check's labels before and after your review, with 95% intervals."


@dataclass(frozen=True, kw_only=True)
class _Row:
    name: str
    findings: Findings
    # What a reader of its figures must know.
    remarks: Sequence[str]
    resume: Callable[[], None] | None


class QualityDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        controller: PairsController,
        tasks: Tasks,
        languages: Sequence[str],
        curate: Callable[[QueueFilter], None],
    ) -> None:
        """`languages` has the likeliest first. `curate` turns to Pairs and shows what passes a filter."""
        super().__init__(parent, "Measure the Quality", "")
        self._controller = controller
        self._project = controller.project
        self._tasks = tasks
        self._curate = curate
        self._drawing: Task | None = None
        self._lists = browsing.list_names(self._project)
        self._rows = list(self._measurements())
        self._add_fields(languages)
        self.table = Table(0)
        Placeholder(self.table, "No sentence has been drawn yet.")
        headers = ["Sample", "Checked", *(measure.capitalize() for measure in MEASURES)]
        self.table.fill(headers, list(map(_cells, self._rows)))
        self.table.itemSelectionChanged.connect(self._describe_selected)
        self.table.activated.connect(self._resume)
        self.remarks = label(role="quiet", wrap=True)
        self._resume_button = button("Go on checking", self._resume)
        if controller.tracker.goal:
            self.add_button(button("Drop the target", self._drop))
        self.lay_out(self.table, self.remarks, row(self._resume_button, None))
        self.table.selectRow(0)
        self._describe_selected()
        self.finished.connect(self._stop_drawing)
        self._follow_the_subset()
        self.resize(1080, 500)
        self.target.setFocus()
        self.target.selectAll()

    def _add_fields(self, languages: Sequence[str]) -> None:
        goal = self._controller.tracker.goal
        titles = {**_TITLES, **{name: name for name in (*self._lists, _FILTERED)}}
        self.subset = choice({title: name for name, title in titles.items()}, "Sentences")
        self.language = choice({language_name(tag): tag for tag in languages}, "Language")
        if checking.is_build(shown := self._controller.queue.filter.picked):
            self.subset.setCurrentIndex(max(0, self.subset.findData(shown)))
        elif goal:
            self.subset.setCurrentIndex(max(0, self.subset.findData(goal.picked)))
            self.language.setCurrentIndex(max(0, self.language.findData(goal.language)))
        self.to_target = QRadioButton("Riskiest first, until the connectives have an F1 of")
        self.at_random = QRadioButton("A random sample of")
        self.target = QDoubleSpinBox(
            minimum=50, maximum=100, decimals=1, value=goal.target * 100 if goal else 95
        )
        self.sentences = QSpinBox(minimum=1, maximum=5000, value=200)
        self.seed = QSpinBox(maximum=10**6, value=len(self._rows))
        self.to_target.setChecked(True)
        self.form.addRow("Measure", row(self.subset, label("in"), self.language, None))
        self.form.addRow("Read", row(self.to_target, named(self.target, "Target"), None))
        sample = (
            named(self.sentences, "Sample size"),
            label("sentences, with the seed"),
            named(self.seed, "Seed"),
        )
        self.form.addRow("", row(self.at_random, *sample, None))
        self.subset.currentIndexChanged.connect(self._follow_the_subset)
        self.to_target.toggled.connect(self._follow_the_way)

    def _measurements(self) -> Iterator[_Row]:
        if now := goals.standing(self._project, draws=False):
            about = f"{now.goal.picked or now.goal.language}, target {now.goal.target * 100:g}"
            remarks = [f"{now.headline}.", now.shares_read]
            if now.unread and 0 < now.quality.checks < now.findings.checked:
                remarks.append("The F1 leaves out the checks that were riskier than any unread sentence.")
            yield _Row(
                name=f"{goals.CHECKS_TITLE}: {about}",
                findings=now.findings,
                remarks=remarks,
                resume=self._read_riskiest,
            )
            if (lapsed := goals.lapsed_findings(self._project, now)).checked:
                remark = "The labels have changed since, so these checks do not count."
                yield _Row(name="Checks of earlier labels", findings=lapsed, remarks=[remark], resume=None)
        for audit in auditing.all_audits(self._project):
            outdated = ", earlier labels" if audit.is_current is False else ""
            yield _Row(
                name=f"{audit.name}: {audit.drawn.subset}, {audit.drawn.language}{outdated}",
                findings=audit.findings,
                remarks=audit.caveats,
                resume=partial(self._check, audit),
            )

    def _follow_the_subset(self) -> None:
        """A target needs sentences that are unread, and that stay the same while they are read."""
        subset = self.subset.currentData()
        allows_target = subset == _SUGGESTED or subset in self._lists
        self.to_target.setEnabled(allows_target)
        if not allows_target:
            self.at_random.setChecked(True)
        if subset in self._lists and checking.is_build(subset):
            index = self.language.findData(subset.rpartition(" ")[2])
            self.language.setCurrentIndex(index if index >= 0 else self.language.currentIndex())
        self._follow_the_way()

    def _follow_the_way(self) -> None:
        has_target = self.to_target.isChecked()
        self.target.setEnabled(has_target)
        self.sentences.setEnabled(not has_target)
        self.seed.setEnabled(not has_target)
        self.confirm.setText("Read riskiest first" if has_target else "Draw and check")
        self.say(f"{_OF_A_TARGET if has_target else _OF_A_SAMPLE} {_OF_BOTH}")

    def _describe_selected(self) -> None:
        selected = self._selected()
        self._resume_button.setEnabled(bool(selected and selected.resume))
        if selected:
            self.remarks.setText(" ".join([f"Drawn from {selected.findings.drawn_from}.", *selected.remarks]))

    def accept(self) -> None:
        """Sets the target, or draws the sample. The dialog stays open meanwhile, as a build takes a while."""
        self._stop_drawing()
        language = self.language.currentData()
        subset = self.subset.currentData()
        try:
            if language is None:
                raise DiscotoolError("The project holds no text yet.")
            if self.to_target.isChecked():
                picked = "" if subset == _SUGGESTED else subset
                goals.set_goal(self._project, Goal(language, round(self.target.value() / 100, 3), picked))
                self._read_riskiest()
                return
        except DiscotoolError as error:
            self.refuse(error)
            return
        source = self._controller.queue.filter if subset == _FILTERED else subset
        self.say("Drawing…")
        draw = partial(
            auditing.draw, self._project, source, language, self.sentences.value(), self.seed.value()
        )
        self._drawing = self._tasks.start("Drawing", draw, self._check, self.refuse)

    def _read_riskiest(self) -> None:
        controller = self._controller
        curate = self._curate

        def begin() -> None:
            curate(controller.queue.filter)
            controller.perform(controller.go_to_goal)

        self._close_and(begin)

    def _check(self, audit: auditing.Audit) -> None:
        self._curate(audit.to_review)
        self.done(self.DialogCode.Accepted)

    def _drop(self) -> None:
        goals.set_goal(self._project, None)
        self._close_and(partial(self._controller.perform, self._controller.go_to_goal))

    def _close_and(self, then: Callable[[], None]) -> None:
        # Once the dialog is gone, so that the text gets the keyboard back.
        QTimer.singleShot(0, self._controller, then)
        self.done(self.DialogCode.Accepted)

    def _stop_drawing(self, *_: object) -> None:
        if self._drawing:
            self._drawing.abandon()

    def _selected(self) -> _Row | None:
        return self._rows[max(0, self.table.currentRow())] if self._rows else None

    def _resume(self, *_: object) -> None:
        if (selected := self._selected()) and selected.resume:
            selected.resume()


def _cells(measurement: _Row) -> list[str | int]:
    findings = measurement.findings
    checked = f"{findings.checked:,}"
    if findings.to_check and measurement.resume:
        checked += f", {len(findings.to_check):,} waiting"
    figures = findings.figures
    cells = (
        f"{figures[measure].number}, n = {figures[measure].scope.cases:,}" if measure in figures else ""
        for measure in MEASURES
    )
    return [measurement.name, checked, *cells]
