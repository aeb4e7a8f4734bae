"""The list of cases, the one on screen, and the rulings on it."""

from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal

from discotool.corpus.changes import Changes
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress
from discotool.corpus.relations.insertions import Insertions
from discotool.corpus.team.combining import Combination, Part
from discotool.corpus.team.layers import Case, DocumentAnnotations, RelationVersion
from discotool.corpus.text.outline import Outline
from discotool.gui.services.tasks import Task, Tasks, is_running
from discotool.gui.workspaces.controller import Controller
from discotool.project.file import annotators
from discotool.project.file.layers import annotated_documents, annotations_of
from discotool.project.file.opening import ProjectFile
from discotool.project.file.schemes import project_scheme
from discotool.project.reports import Report
from discotool.project.talks.insertions import insertions
from discotool.project.team import adjudicating
from discotool.project.team.translations import Translation, Translations


class CaseList(NamedTuple):
    title: str
    has: Callable[[Case], bool]


class ListedCase(NamedTuple):
    document: DocumentAnnotations
    case: Case


_LISTS = {
    "open": CaseList("Disputed or unsure", lambda case: case.disputed or case.unsure),
    "disputed": CaseList("Disputed", lambda case: case.disputed),
    "unsure": CaseList("Unsure", lambda case: case.unsure),
    "agreed": CaseList("Agreed, not yet in the gold", lambda case: case.agreed),
    "ruled": CaseList("Ruled on", lambda case: case.ruling is not None),
    "all": CaseList("All cases", lambda case: True),
}
_FEEDBACK = {"ruled": CaseList("Rulings on your work", _LISTS["ruled"].has)}


class AdjudicationController(Controller):
    # The list of cases has changed.
    listed = Signal()

    def __init__(self, project: ProjectFile, tasks: Tasks) -> None:
        super().__init__(project)
        self._tasks = tasks
        self.lists = dict(_LISTS)
        self.list_name = "open"
        self.documents: dict[int, DocumentAnnotations] = {}
        self.rows: list[ListedCase] = []
        self.row = 0
        self._reading: Task | None = None
        self._state: object = None
        # Each annotator's digit is their place here, in every case.
        self.names: list[str] = []
        # Whether the rulings are feedback, to be read.
        self.is_feedback = False
        # Whether anything was ruled on since the window last turned to the gold.
        self.has_ruled = False
        self._combination: Combination | None = None
        # The part that was last taken from another version.
        self._part: Part | None = None
        self._translations: Translations | None = None
        # By language.
        self._insertions: dict[str, Insertions] = {}

    @property
    def busy(self) -> bool:
        return is_running(self._reading)

    @property
    def current(self) -> ListedCase | None:
        return self.rows[self.row] if self.rows and not self.busy else None

    def combination(self, listed: ListedCase) -> Combination:
        """Returns the parts chosen for the case on screen. They are forgotten when that case is left."""
        document, case = listed
        if self._combination is None or self._combination.case is not case:
            language = document.language
            if language not in self._insertions:
                self._insertions[language] = insertions(self.project, language, project_scheme(self.project))
            outline = Outline(document.text, language, ())
            self._combination = Combination(case=case, outline=outline, insertions=self._insertions[language])
            self._part = None
        return self._combination

    @property
    def part_in_hand(self) -> Part | None:
        """The part that was last chosen in the case on screen, if a relation is being combined there."""
        current = self.current
        return self._part if current and self.combination(current).chosen else None

    def take_part(self, part: Part, version: RelationVersion | None = None) -> None:
        """Puts that version's part into the combined relation, or without one, the next version's."""
        if (current := self.current) is None:
            return
        combination = self.combination(current)
        if version and not part.of(version.relation):
            raise DiscotoolError(f"{version.author}'s version has no {part.label}.")
        if not combination.has_choice(part):
            raise DiscotoolError(f"The versions do not differ in their {part.label}.")
        self._combination = combination.with_part(part, version) if version else combination.with_next(part)
        self._part = part
        self.said.emit(f"Not saved yet. An annotator's digit takes their {part.label}.", False)

    def drop_combination(self) -> None:
        self._combination = None

    def rule_by_part(self, reason: str) -> None:
        if current := self.current:
            changes = adjudicating.rule_by_part(
                self.project, current.document, self.combination(current), reason
            )
            self.has_ruled = True
            self._after_edit(changes)
            self.go_to(self.row + 1)

    def translations(self, listed: ListedCase) -> list[Translation]:
        """Returns what the translations have at a case. They are read once for a document's cases."""
        if self._translations is None or self._translations.document_id != listed.document.id:
            self._translations = Translations(self.project, listed.document)
        return self._translations.of(listed.case)

    def reread(self) -> None:
        """Reads the cases again, if anybody's work has changed."""
        if (state := annotators.state(self.project)) == self._state:
            return
        if self._reading:
            self._reading.abandon()

        def read(progress: Progress) -> list[DocumentAnnotations]:
            return [document for document in annotated_documents(self.project, progress) if document.cases]

        def take(documents: list[DocumentAnnotations]) -> None:
            self._state = state
            self._translations = None
            self._insertions = {}
            self.documents = {document.id: document for document in documents}
            self.names = annotators.in_order(self.project)
            self.is_feedback = annotators.has_feedback(self.project)
            if self.is_feedback:
                self.lists = dict(_FEEDBACK)
                self.list_name = "ruled"
            self._list(keeping=True)

        self._reading = self._tasks.start("Comparing", read, take, self._complain)
        self.changed.emit()

    def choose(self, name: str) -> None:
        self.list_name = name
        self.row = 0
        self._list(keeping=False)

    def show_relations(self, ids: Collection[int], title: str) -> None:
        wanted = set(ids)
        self.lists["chosen"] = CaseList(
            title, lambda case: any(version.id in wanted for version in case.given)
        )
        self.choose("chosen")

    def go_to(self, row: int) -> None:
        self.row = max(0, min(row, len(self.rows) - 1))

    def rule(self, taken: RelationVersion | None, reason: str, *, advance: bool = True) -> Changes | None:
        """Makes `taken` the gold of the case on screen, and returns the step, if it made one."""
        if (current := self.current) is None:
            return None
        changes = adjudicating.rule(self.project, current.document, current.case, taken, reason)
        self.has_ruled = True
        self._after_edit(changes)
        if advance:
            self.go_to(self.row + 1)
        return changes

    def reopen(self) -> Changes | None:
        if (current := self.current) is None:
            return None
        changes = adjudicating.reopen(self.project, current.document, current.case)
        self._after_edit(changes)
        return changes

    def take_agreed(self) -> None:
        def done(report: Report) -> None:
            self.has_ruled = True
            self.said.emit(report.summary, False)

        self._tasks.start(
            "Taking what is agreed", partial(adjudicating.take_agreed, self.project), done, self._complain
        )

    def _after_edit(self, changes: Changes | None) -> None:
        (document,) = annotations_of(self.project, [self.rows[self.row].document.id])
        self.documents[document.id] = document
        self._state = annotators.state(self.project)
        self._list(keeping=True)
        self.announce(changes)

    def _list(self, *, keeping: bool) -> None:
        """Lists the cases. With `keeping`, those listed before stay, so that one can go back to them."""
        before = [_key(case) for _, case in self.rows] if keeping else []
        kept = set(before)
        wanted = self.lists[self.list_name].has
        self.rows = [
            ListedCase(document, case)
            for document in self.documents.values()
            for case in document.cases
            if wanted(case) or _key(case) in kept
        ]
        here = before[self.row] if before else None
        self.go_to(next((n for n, (_, case) in enumerate(self.rows) if _key(case) == here), self.row))
        self.listed.emit()
        self.changed.emit()


def _key(case: Case) -> int:
    return case.every[0].id
