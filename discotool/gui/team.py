"""Who is annotating, shown beside the tabs; and the commands for a team's files."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from discotool.corpus.errors import DiscotoolError, Disputed
from discotool.corpus.layers import GOLD
from discotool.corpus.progress import Progress
from discotool.gui import preferences
from discotool.gui.dialogs.team import AnnotatorDialog, HandOutDialog, MergeDialog
from discotool.gui.notice import Notice
from discotool.gui.pairs.curator import Curator
from discotool.gui.tasks import Tasks
from discotool.gui.widgets import button, row, set_role
from discotool.project.opening import ProjectFile
from discotool.project.reports import Report
from discotool.project.team import annotators


def fail_or_ask(db: ProjectFile, notice: Notice, again: Callable[[], object], error: DiscotoolError) -> None:
    """Over a dispute, asks whose version to use, and then tries `again`."""

    def use(name: str) -> None:
        annotators.choose_labels(db, prefer=name)
        again()

    if isinstance(error, Disputed):
        choices: dict[str, Callable[[], object]] = {
            f"Use {name}'s".replace("&", "&&"): partial(use, name) for name in error.names
        }
        notice.say(
            f"{error.reason} Adjudicate first, or say whose version counts there.", choices, problem=True
        )
    else:
        notice.fail(error)


class Team(QWidget):
    # Another layer is on screen, or the layers are different.
    changed = Signal()

    def __init__(self, db: ProjectFile, curator: Curator, tasks: Tasks, notice: Notice) -> None:
        super().__init__()
        self._db, self._tasks, self._notice = db, tasks, notice
        # Who to go back to after editing the gold.
        self._adjudicator: str | None = None
        self.commands: dict[str, Callable[[], object]] = {
            "annotator": lambda: AnnotatorDialog(self, db, self.work_as, self._rename).open(),
            "hand_out": lambda: HandOutDialog(self, db, curator.queue.ids, curator.row, self._start).open(),
            "merge": lambda: MergeDialog(self, db, tasks, self._start).open(),
        }
        self.button = button("", self.commands["annotator"], focus=False)
        self.question = QLineEdit(placeholderText="Your name, then Enter")
        self.question.setToolTip("Your annotations carry it. You are asked only once.")
        self.question.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.question.setFixedWidth(170)
        self.question.returnPressed.connect(self._answer)
        self.setLayout(row(self.question, self.button))
        if (
            annotators.is_unnamed(db)
            and (name := preferences.name())
            and name not in annotators.with_work(db)
        ):
            annotators.rename(db, name)
        self.refresh()

    def refresh(self) -> None:
        """A lone annotator who has given a name sees nothing of this."""
        me, blind = annotators.current(self._db), annotators.is_blind(self._db)
        self.question.setVisible(annotators.is_unnamed(self._db) and not preferences.name())
        self.button.setText(
            ("Editing the gold" if me == GOLD else f"{me[:24]}{', blind' * blind}").replace("&", "&&")
        )
        self.button.setVisible(blind or me == GOLD or bool(set(annotators.with_work(self._db)) - {me}))
        set_role(self.button, "primary" if me == GOLD else "")

    def work_as(self, name: str) -> None:
        self._adjudicator = None
        annotators.work_as(self._db, name)
        self._announce()

    def edit_gold(self) -> None:
        me = annotators.current(self._db)
        self.work_as(GOLD)
        self._adjudicator = me

    def leave_gold(self) -> None:
        if self._adjudicator:
            self.work_as(self._adjudicator)

    def _rename(self, name: str) -> None:
        annotators.rename(self._db, name)
        self._announce()

    def _answer(self) -> None:
        try:
            self._rename(self.question.text())
        except DiscotoolError as error:
            self._notice.fail(error)
        else:
            preferences.set_name(annotators.current(self._db))

    def _start(self, title: str, work: Callable[[Progress], Report]) -> None:
        self._tasks.start(title, work, self._announce, self._notice.fail)

    def _announce(self, report: Report | None = None) -> None:
        if report:
            self._notice.report(report)
        self.refresh()
        self.changed.emit()
