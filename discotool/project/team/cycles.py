"""Deals documents to a team, cycle by cycle, and passes on the work of somebody who has left."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from pathlib import Path

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress, silent
from discotool.corpus.team import dealing
from discotool.corpus.team.dealing import Lot, Past
from discotool.corpus.team.tasks import Assignment, Task, WorkState
from discotool.corpus.text.languages import pick_language
from discotool.corpus.text.splits import families
from discotool.project.documents import document_edits
from discotool.project.documents.document_edits import DocumentSummary
from discotool.project.documents.finding import find_documents
from discotool.project.file import annotators
from discotool.project.file.opening import ProjectFile
from discotool.project.reports import Report, counted
from discotool.project.team import handing_out, tracking
from discotool.project.team.handing_out import Delivery
from discotool.store.core.rows import annotator_id
from discotool.store.documents.documents import sentence_extents
from discotool.store.edits import work_states
from discotool.store.edits.document_edits import DocumentEdit
from discotool.store.journal.journal import Journal
from discotool.store.merge import handouts
from discotool.store.pairs.loading import pairs_at
from discotool.store.team.assignments import cycle_for

# The key of the metadata by which Statistics can follow the cycles.
_CYCLE = "cycle"


@dataclass(frozen=True, kw_only=True)
class AssignRequest:
    annotators: Sequence[str]
    overlap: int = 1
    # The ids of documents, or else of queue rows. With neither, it is all that nobody has.
    documents: Sequence[int] = ()
    rows: Sequence[int] = ()
    task: Task = field(default_factory=Task)


@dataclass(frozen=True, kw_only=True)
class Share:
    """Work for one annotator: documents with their translations, or some rows of the queue."""

    task: Task
    sentences: int
    # Those to annotate. None are named for a slice of the queue.
    documents: Sequence[int] = ()
    # Given only if the work is not whole documents.
    rows: Sequence[int] = ()


class Campaign:
    """The documents, and who has had which, as they are when this is made."""

    def __init__(self, project: ProjectFile) -> None:
        self._project = project
        self.documents = {document.id: document for document in document_edits.summaries(project)}
        self.assignments = tracking.all_assignments(project)
        self._by_document = tracking.by_document(self.assignments)
        self._names = annotators.with_work(project)
        pairings = [(id_, other) for id_, found in self.documents.items() for other in found.translations]
        # Each a document and its translations.
        self.families = [
            [self.documents[id_] for id_ in sorted(family)] for family in families(self.documents, pairings)
        ]

    @property
    def team(self) -> list[str]:
        """The people of the last cycle, without those who were withdrawn."""
        last = max((assignment.cycle for assignment in self.assignments), default=0)
        of_last = [assignment for assignment in self.assignments if assignment.cycle == last]
        gone = {found.annotator for found in of_last if found.state == WorkState.WITHDRAWN}
        return sorted({assignment.annotator for assignment in of_last} - gone)

    def people(self, names: str | Iterable[str]) -> list[str]:
        """Returns the names as the project spells them. In one string, commas part them."""
        if isinstance(names, str):
            names = [names] if names in self._names else re.split("[,，、]", names)
        known = {name.casefold(): name for name in self._names}
        people = []
        for name in (annotators.tidy_name(name) for name in names if name.strip()):
            name = name if name in self._names else known.setdefault(name.casefold(), name)
            handing_out.require_person(name)
            if name in people:
                raise DiscotoolError(f"{name} is named twice.")
            people.append(name)
        if not people:
            raise DiscotoolError("Give the annotators' names, with commas between them.")
        return people

    def holders(self, documents: Iterable[DocumentSummary], *, checking: bool | None = None) -> list[str]:
        """Returns who has any of the documents, or with `checking` only the checkers or only the others."""
        return sorted(
            {
                assignment.annotator
                for document in documents
                for assignment in self._by_document.get(document.id, ())
                if assignment.state != WorkState.WITHDRAWN and checking in (None, bool(assignment.task.check))
            }
        )

    def is_free(self, family: Sequence[DocumentSummary], task: Task) -> bool:
        """Whether nobody has these documents for such a task."""
        wanted = to_annotate(family, task)
        if task.check:
            return any(document.layers for document in wanted) and not self.holders(wanted, checking=True)
        return bool(wanted) and not self.holders(wanted)

    def deal(self, request: AssignRequest) -> dict[str, list[Share]]:
        """Returns what each annotator would get. Nothing is written."""
        people = self.people(request.annotators)
        if not 0 < request.overlap <= len(people):
            raise DiscotoolError(
                f"With {counted(len(people), 'annotator')}, the overlap must be from 1 to {len(people)}."
            )
        task = request.task
        if task.language:
            present = {document.language for document in self.documents.values()}
            task = replace(task, language=pick_language(task.language, present))
        if request.rows:
            shares = _slices(request.rows, len(people), task)
        else:
            shares = [
                Share(
                    task=task,
                    sentences=sum(document.sentences for document in wanted),
                    documents=[document.id for document in wanted],
                )
                for wanted in self._chosen(set(request.documents), task)
            ]
        return self._dealt(shares, people, request.overlap, newcomers_only=bool(task.check))

    def pass_on(self, assignments: Sequence[Assignment], successors: Sequence[str]) -> dict[str, list[Share]]:
        """Deals one annotator's documents to people who do not have them, each with the task that it had."""
        by_document = tracking.by_document(assignments)
        shares = []
        for family in self.families:
            by_task = defaultdict(list)
            for document in family:
                for assignment in by_document.get(document.id, ()):
                    by_task[assignment.task].append(assignment)
            for task, alike in by_task.items():
                if len(alike) == 1 and len(family) > 1:
                    task = replace(task, language=alike[0].language)
                share = Share(
                    task=task,
                    sentences=sum(assignment.sentences for assignment in alike),
                    documents=[assignment.document_id for assignment in alike],
                    rows=self._rows_of_parts(alike),
                )
                shares.append(share)
        return self._dealt(shares, self.people(successors), 1, newcomers_only=True)

    def deliveries(self, dealt: dict[str, list[Share]], folder: Path, occasion: str) -> list[Delivery]:
        """Returns a hand-out for each annotator, or several if their shares have different tasks.

        The files are named after the annotator and the `occasion`.
        """
        family_of = {document.id: family for family in self.families for document in family}
        deliveries: list[Delivery] = []
        for name, shares in dealt.items():
            for task in dict.fromkeys(share.task for share in shares):
                alike = [share for share in shares if share.task == task]
                whole = [id_ for share in alike if not share.rows for id_ in share.documents]
                with self._project.store.read() as connection:
                    rows = handouts.rows_of_documents(
                        connection, [document.id for id_ in whole for document in family_of[id_]]
                    )
                rows += [row for share in alike for row in share.rows]
                taken = [delivery.path for delivery in deliveries]
                path = handing_out.free_path(self._project, folder, f"{name} {occasion}", taken)
                deliveries.append(Delivery(annotator=name, path=path, rows=sorted(set(rows)), task=task))
        return deliveries

    def _chosen(self, ids: Collection[int], task: Task) -> list[list[DocumentSummary]]:
        """Returns the documents to annotate, family by family."""
        if not ids:
            free = [to_annotate(family, task) for family in self.families if self.is_free(family, task)]
            if not free:
                raise DiscotoolError(
                    "No document is left that nobody has. Import more, or name those to hand out again."
                )
            return free
        chosen = []
        for family in self.families:
            if not any(document.id in ids for document in family):
                continue
            if not to_annotate(family, task):
                raise DiscotoolError(f"{family[0].name} has no text in {task.language}.")
            chosen.append(to_annotate(family, task))
        return chosen

    def _dealt(
        self, shares: Sequence[Share], people: Sequence[str], overlap: int, *, newcomers_only: bool
    ) -> dict[str, list[Share]]:
        lots = []
        for share in shares:
            had = frozenset(name for id_ in share.documents for name in self._acquainted(id_))
            if newcomers_only and len(set(people) - had) < overlap:
                raise DiscotoolError(
                    f"{self.documents[share.documents[0]].name} needs somebody who has not had it. It has "
                    f"been with {', '.join(sorted(had))}. Name another person."
                )
            lots.append(
                Lot(sentences=share.sentences, had=had, barred=had if newcomers_only else frozenset())
            )
        dealt: dict[str, list[Share]] = {name: [] for name in people}
        for share, team in zip(shares, dealing.deal(lots, people, overlap, self._past()), strict=True):
            for name in team:
                dealt[name].append(share)
        return dealt

    def _acquainted(self, document_id: int) -> set[str]:
        """Returns who has relations in the document, or was ever asked to annotate it."""
        asked = {assignment.annotator for assignment in self._by_document.get(document_id, ())}
        return asked.union(self.documents[document_id].layers)

    def _past(self) -> Past:
        met = defaultdict(set)
        sentences: Counter[str] = Counter()
        for assignments in self._by_document.values():
            annotating = [assignment for assignment in assignments if not assignment.task.check]
            for first, second in combinations(annotating, 2):
                met[frozenset([first.annotator, second.annotator])].add(max(first.cycle, second.cycle))
            sentences.update({assignment.annotator: assignment.sentences for assignment in assignments})
        return Past(met=met, sentences=sentences)

    def _rows_of_parts(self, assignments: Sequence[Assignment]) -> list[int]:
        """Returns the queue rows of the sentences that were handed out, or none for whole documents."""
        parts = {found.document_id: found.part for found in assignments if found.part is not None}
        if len(parts) < len(assignments):
            return []
        with self._project.store.read() as connection:
            extents = sentence_extents(connection, parts)
            return pairs_at(
                connection, [(id_, *extents[id_][n]) for id_, part in parts.items() for n in part]
            )


def to_annotate(family: Sequence[DocumentSummary], task: Task) -> list[DocumentSummary]:
    return [document for document in family if task.language in (None, document.language)]


def described(shares: Sequence[Share]) -> str:
    """Returns how much work the shares are, as in “3 documents, 412 sentences”."""
    size = sum(share.sentences for share in shares)
    if documents := sum(len(share.documents) for share in shares):
        return f"{counted(documents, 'document')}, {counted(size, 'sentence')}"
    return counted(size, "queue row") if shares else "nothing"


def assign(project: ProjectFile, folder: Path, request: AssignRequest, progress: Progress = silent) -> Report:
    """Deals the work and writes a hand-out for each annotator. Who has what is noted as one undo step."""
    campaign = Campaign(project)
    dealt = campaign.deal(request)
    with project.store.read() as connection:
        cycle = cycle_for(connection, dealt)
    ids = {id_ for shares in dealt.values() for share in shares for id_ in share.documents}
    unnumbered = {
        id_: campaign.documents[id_].metadata | {_CYCLE: str(cycle)}
        for id_ in ids
        if _CYCLE not in campaign.documents[id_].metadata
    }

    def end_step(edit: DocumentEdit) -> None:
        edit.describe({id_: {"metadata": metadata} for id_, metadata in unnumbered.items()})
        edit.record(f"Hand out cycle {cycle}", [])

    deliveries = campaign.deliveries(dealt, folder, f"cycle {cycle}" if cycle > 1 else "")
    written = handing_out.write_hand_outs(project, deliveries, cycle, progress, end_step=end_step)
    warnings = [
        f"{name} gets no hand-out, since there are too few documents to go round."
        for name, shares in dealt.items()
        if not shares
    ]
    summary = f"Wrote {counted(len(deliveries), 'hand-out')} for cycle {cycle} into {folder}. {_each(dealt)}"
    figures = {"files": [str(delivery.path) for delivery in deliveries], "cycle": cycle}
    return Report(summary, figures, warnings + written.warnings)


def ids_of(project: ProjectFile, documents: Sequence[str | int]) -> list[int]:
    """Returns the ids of documents that are given by name or number. A bare string is one name."""
    wanted = [documents] if isinstance(documents, str) else documents
    return [document.id for document in find_documents(project, wanted)]


def to_withdraw(campaign: Campaign, name: str) -> list[Assignment]:
    """Returns the annotator's unfinished documents, and the withdrawn ones that nobody was handed since."""
    latest = {
        id_: max(assignment.handed for assignment in assignments)
        for id_, assignments in tracking.by_document(campaign.assignments).items()
    }
    return [
        assignment
        for assignment in campaign.assignments
        if assignment.annotator == name and assignment.state != WorkState.FINISHED
        if assignment.is_open or assignment.handed == latest[assignment.document_id]
    ]


def withdraw(
    project: ProjectFile,
    annotator: str,
    documents: Sequence[int] = (),
    progress: Progress = silent,
    *,
    successors: str | Sequence[str] = (),
    folder: Path | None = None,
) -> Report:
    """Takes documents from an annotator, by default all unfinished ones, in one undo step. Their work stays.

    With `successors`, it deals the documents to those, and writes their hand-outs into `folder`, or else
    beside the project.
    """
    if annotators.is_hand_out(project):
        raise DiscotoolError("Work can be withdrawn only in the lead's project.")
    name = annotators.known_name(project, annotator)
    campaign = Campaign(project)
    chosen = tracking.assignments_of(project, name, documents) if documents else to_withdraw(campaign, name)
    if strangers := set(documents).difference(assignment.document_id for assignment in chosen):
        raise DiscotoolError(f"{name} was not asked to annotate {campaign.documents[min(strangers)].name}.")
    marks = [(found.document_id, found.handed) for found in chosen if found.state != WorkState.WITHDRAWN]
    if not (chosen if successors else marks):
        raise DiscotoolError(f"{name} has nothing unfinished to withdraw.")
    what = counted(len(chosen if successors else marks), "document")

    def end_step(journal: Journal) -> None:
        work_states.mark(journal, annotator_id(journal.connection, name), marks, WorkState.WITHDRAWN)
        journal.record(f"{'Reassign' if successors else 'Withdraw'} {what} of {name}", [])

    summary = f"Withdrew {what} from {name}. What they have annotated stays, and counts as before."
    if not successors:
        with project.store.gesture() as connection:
            end_step(Journal(connection, project.store.annotator))
        return Report(summary, {"withdrawn": len(marks), "files": []})
    dealt = campaign.pass_on(chosen, campaign.people(successors))
    cycle = max(1, *(assignment.cycle for assignment in campaign.assignments))
    folder = folder or project.path.parent
    deliveries = campaign.deliveries(dealt, folder, f"from {name}")
    written = handing_out.write_hand_outs(project, deliveries, cycle, progress, end_step=end_step)
    summary += f" Wrote {counted(len(deliveries), 'hand-out')} into {folder}. {_each(dealt)}"
    figures = {"withdrawn": len(marks), "files": [str(delivery.path) for delivery in deliveries]}
    return Report(summary, figures, written.warnings)


def _slices(rows: Sequence[int], count: int, task: Task) -> list[Share]:
    """Cuts the rows into that many runs of about one length."""
    runs = (rows[len(rows) * n // count : len(rows) * (n + 1) // count] for n in range(count))
    return [Share(task=task, sentences=len(run), rows=run) for run in runs if run]


def _each(dealt: dict[str, list[Share]]) -> str:
    return " ".join(f"{name}: {described(shares)}." for name, shares in dealt.items() if shares)
