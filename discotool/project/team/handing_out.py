"""Writes small projects for annotators, to be merged back. Of several, all are written or none."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from itertools import chain, count
from pathlib import Path

from discotool.corpus.errors import DiscotoolError, Disputed
from discotool.corpus.progress import Progress, silent
from discotool.corpus.relations.reviews import Covers
from discotool.corpus.team import feedback
from discotool.corpus.team.layers import GOLD, GoldPolicy, is_other_copy
from discotool.corpus.team.tasks import Assignment, Task
from discotool.formats.atomic_write import AtomicWriter
from discotool.project.file import annotators
from discotool.project.file.layers import annotated_ids, each_document
from discotool.project.file.opening import SUFFIX, WORKSPACE, ProjectFile, get_setting, open_project
from discotool.project.reports import Report, counted
from discotool.project.team import handed_models, tracking
from discotool.store.core.settings import write_setting
from discotool.store.documents.document_list import titles
from discotool.store.edits.document_edits import DocumentEdit
from discotool.store.merge import handouts
from discotool.store.merge.handouts import Feedback, HandOut, Order
from discotool.store.team import assignments


@dataclass(frozen=True, kw_only=True)
class Delivery:
    """A hand-out to write."""

    annotator: str
    path: Path
    # The ids of queue rows. Their whole texts go with them.
    rows: Sequence[int]
    task: Task


@dataclass
class Written:
    # How many relations the checkers were given.
    to_check: int = 0
    warnings: list[str] = field(default_factory=list)


@dataclass
class _Return:
    """What goes back to one annotator."""

    # Those that they have worked on or were handed.
    documents: set[int]
    # By document.
    feedback: dict[int, list[Feedback]] = field(default_factory=dict)

    @property
    def rulings(self) -> int:
        return sum(map(len, self.feedback.values()))


def require_possible(path: Path, name: str, chosen: bool) -> None:
    require_person(name)
    if path.exists():
        raise DiscotoolError(f"{path} exists already, and may hold somebody's work. Choose another name.")
    if not chosen:
        raise DiscotoolError("Choose some documents, or some rows of the queue.")


def require_person(name: str) -> None:
    if name == GOLD or is_other_copy(name):
        raise DiscotoolError(
            f"“{name}” cannot be used as an annotator's name here. Give the name of the person who will get "
            "the file."
        )


def free_path(project: ProjectFile, folder: Path, words: str, taken: Collection[Path] = ()) -> Path:
    """Returns an unused path in `folder`, named after the project and `words`."""
    safe = re.sub(r"\W+", "-", words).strip("-")
    first = folder / f"{project.path.stem}-{safe}{SUFFIX}"
    paths = chain([first], (first.with_stem(f"{first.stem}-{number}") for number in count(2)))
    # Windows and macOS do not tell capitals apart.
    names = {path.name.casefold() for path in taken}
    return next(path for path in paths if not path.exists() and path.name.casefold() not in names)


def hand_out(
    project: ProjectFile,
    path: Path,
    annotator: str,
    documents: Sequence[int] = (),
    rows: Sequence[int] = (),
    *,
    blind: bool = False,
    check: str | None = None,
) -> Report:
    """Writes a hand-out with `documents` and their translations, and queue `rows` with their whole texts.

    `check` names the annotator, or the gold, whose relations the recipient is to check.
    It makes no undo step.
    """
    name = annotators.tidy_name(annotator)
    with project.store.read() as connection:
        ids = sorted({*rows, *handouts.rows_of_documents(connection, documents)})
        texts = handouts.documents_of_rows(connection, ids)
        cycle = assignments.cycle_for(connection, [name])
    delivery = Delivery(annotator=name, path=path, rows=ids, task=Task(blind=blind, check=check))
    written = write_hand_outs(project, [delivery], cycle)
    how = ""
    if check:
        how = f", with {counted(written.to_check, 'relation')} to check"
    elif blind:
        how = ", blind"
    summary = (
        f"Wrote {path} for {name}{how}: {counted(len(ids), 'queue row')} in "
        f"{counted(len(texts), 'document')}. Merge it when it comes back."
    )
    figures = {"files": [str(path)], "documents": len(texts), "rows": len(ids), "blind": blind}
    return Report(summary, figures | {"to_check": written.to_check}, written.warnings)


def write_hand_outs(
    project: ProjectFile,
    deliveries: Sequence[Delivery],
    cycle: int,
    progress: Progress = silent,
    *,
    end_step: Callable[[DocumentEdit], object] | None = None,
) -> Written:
    """Writes hand-outs into one folder, and notes in the project who has what.

    `end_step` is given the journal with those notes, to record them as an undo step.
    """
    for delivery in deliveries:
        require_possible(delivery.path, delivery.annotator, bool(delivery.rows))
        if delivery.task.check and delivery.task.blind:
            raise DiscotoolError("A checker sees the work to check, so the file cannot be blind.")
    with project.store.read() as connection:
        handed = assignments.next_handed(connection)
    written = Written()
    with _all_or_none(project, deliveries[0].path.parent, end_step) as batch:
        for done, delivery in enumerate(deliveries):
            progress("Writing the hand-outs", done, len(deliveries))
            _write_hand_out(batch, delivery, written, cycle=cycle, handed=handed)
    return written


def likely_covers(project: ProjectFile, documents: Sequence[int]) -> Covers:
    """Returns what such documents are mostly annotated for: talks for relations, lines for connectives."""
    with project.store.read() as connection:
        is_talk = not any(handouts.is_line_for_line(connection, id_) for id_ in documents[:2])
    return Covers.ALL if is_talk or get_setting(project, WORKSPACE) == "talk" else Covers.ALTLEX


def return_feedback(
    project: ProjectFile, path: Path, annotator: str, documents: Sequence[int] = ()
) -> Report:
    """Writes a hand-out with the annotator's work and the rulings on it.

    It holds those of `documents`, or of all documents, that they have worked on or were handed.
    """
    name = annotators.known_name(project, annotator)
    require_possible(path, name, True)
    theirs = _returns(project, [name], documents)[name]
    if not theirs.feedback:
        raise DiscotoolError(
            f"There is no feedback for {name}: no ruling differs from their work or gives a reason."
        )
    with _all_or_none(project, path.parent) as batch:
        _write_feedback(batch, path, name, theirs)
    summary = (
        f"Wrote {path} for {name}: their work on {counted(len(theirs.documents), 'document')}, with "
        f"{counted(theirs.rulings, 'ruling')}. They can open it, or merge it into their own file."
    )
    figures = {"files": [str(path)], "documents": len(theirs.documents), "rulings": theirs.rulings}
    return Report(summary, figures)


def return_all_feedback(
    project: ProjectFile, folder: Path, documents: Sequence[int] = (), progress: Progress = silent
) -> Report:
    """Writes a feedback file into `folder` for each annotator who has any, but for the lead."""
    lead = annotators.person(project)
    names = [name for name in annotators.in_order(project) if name != lead and not is_other_copy(name)]
    returns = _returns(project, names, documents, progress)
    returns = {name: theirs for name, theirs in returns.items() if theirs.feedback}
    if not returns:
        raise DiscotoolError("There is no feedback: no ruling differs from anybody's work or gives a reason.")
    paths: list[Path] = []
    held: set[int] = set()
    with _all_or_none(project, folder) as batch:
        for done, (name, theirs) in enumerate(returns.items()):
            progress("Writing the feedback", done, len(returns))
            paths.append(free_path(project, folder, f"{name} feedback", paths))
            held |= theirs.documents
            _write_feedback(batch, paths[-1], name, theirs)
    rulings = {name: theirs.rulings for name, theirs in returns.items()}
    each = ", ".join(f"{name} ({counted(number, 'ruling')})" for name, number in rulings.items())
    summary = f"Wrote feedback into {folder} for {each}."
    if without := [name for name in names if name not in returns]:
        summary += f" There is none for {', '.join(without)}."
    figures = {"files": list(map(str, paths)), "documents": len(held), "rulings": sum(rulings.values())}
    return Report(summary, figures)


class _Batch:
    """The drafts of some hand-outs."""

    def __init__(self, project: ProjectFile, files: AtomicWriter) -> None:
        self.project = project
        self.files = files
        self.hand_outs: list[HandOut] = []

    @contextmanager
    def draft(self, path: Path, name: str, rows: Sequence[int], workspace: str) -> Iterator[HandOut]:
        with (
            closing(open_project(self.files.draft(path), create=True, annotator=name)) as out,
            self.project.store.write() as source,
            out.store.write() as target,
        ):
            write_setting(target, WORKSPACE, workspace)
            self.hand_outs.append(HandOut(source, target, name, rows))
            yield self.hand_outs[-1]


@contextmanager
def _all_or_none(
    project: ProjectFile, folder: Path, end_step: Callable[[DocumentEdit], object] | None = None
) -> Iterator[_Batch]:
    """Puts the files in place, and only then notes them in the project. If that fails, they go again."""
    with AtomicWriter(folder, overwrite=False) as files:
        batch = _Batch(project, files)
        yield batch
    try:
        with project.store.write() as connection:
            journal = DocumentEdit(connection, project.store.annotator)
            for out in batch.hand_outs:
                out.note_in(journal)
            if end_step:
                end_step(journal)
    except BaseException:
        for path in files.written:
            path.unlink(missing_ok=True)
        raise


def _write_hand_out(
    batch: _Batch, delivery: Delivery, written: Written, *, cycle: int, handed: float
) -> None:
    project = batch.project
    name = delivery.annotator
    task = delivery.task
    with project.store.read() as connection:
        texts = handouts.documents_of_rows(connection, delivery.rows)
        is_whole = set(handouts.rows_of_documents(connection, texts)) == set(delivery.rows)
        languages = {title.id: title.language for title in titles(connection)}
    to_annotate = [id_ for id_ in texts if task.language in (None, languages[id_])]
    given = _to_check(project, to_annotate, name, task.check) if task.check else {}
    written.to_check += sum(map(len, given.values()))
    covers = task.covers or (likely_covers(project, texts) if is_whole else Covers.ALTLEX)
    models = [] if task.blind else handed_models.models_for(project, texts)
    primed = {} if task.check else handed_models.given_away(project, models, to_annotate, name)
    with batch.draft(delivery.path, name, delivery.rows, "talk" if covers == Covers.ALL else "pairs") as out:
        out.copy_texts(blind=task.blind, models=models)
        out.copy_guidelines(keeping_secret=() if task.check else texts)
        out.copy_own_work()
        out.give_to_check(given)
        out.finish(Order(task=task, cycle=cycle, handed=handed, primed=primed.keys()))
    if primed:
        written.warnings.append(
            f"The model has learned from other people's labels in {', '.join(primed.values())}. Its "
            f"suggestions give those away to {name}, which raises agreement. For an independent opinion, "
            "hand that out blind."
        )
    if folder := handed_models.draft_folders(project, models, batch.files, delivery.path):
        written.warnings.append(
            f"The model is fine-tuned, and too large to lie within {delivery.path.name}. Send the folder "
            f"{folder.name} with it. Without that, {name} has the suggestions made so far, and the quick "
            "part of the model."
        )


def _returns(
    project: ProjectFile, names: Sequence[str], within: Sequence[int], progress: Progress = silent
) -> dict[str, _Return]:
    """Returns what goes back to each of these annotators, from all documents or from those `within`."""
    with project.store.read() as connection:
        returns = {name: _Return(handouts.handed_to(connection, name)) for name in names}
    if within:
        for theirs in returns.values():
            theirs.documents.intersection_update(within)
    lead = annotators.person(project)
    for document in each_document(project, within or annotated_ids(project), progress):
        for name in returns.keys() & document.layers.keys():
            returns[name].documents.add(document.id)
            if remarks := feedback.remarks(document, name):
                returns[name].feedback[document.id] = [Feedback.of(remark, lead) for remark in remarks]
    return returns


def _write_feedback(batch: _Batch, path: Path, name: str, theirs: _Return) -> None:
    project = batch.project
    with project.store.read() as connection:
        rows = handouts.rows_of_documents(connection, sorted(theirs.documents))
    unfinished = _unfinished(project, name)
    # Else it would show the suggestions for what they have yet to annotate blind.
    blind = any(found.task.blind and found.document_id in theirs.documents for found in unfinished)
    with batch.draft(path, name, rows, "adjudicate") as out:
        out.copy_texts(blind=blind)
        out.copy_guidelines(keeping_secret={assignment.document_id for assignment in unfinished})
        out.copy_own_work()
        out.add_feedback(theirs.feedback)
        out.finish(None)


def _unfinished(project: ProjectFile, name: str) -> list[Assignment]:
    """Returns what the annotator has yet to annotate. Checking does not count."""
    theirs = tracking.assignments_of(project, name)
    return [assignment for assignment in theirs if assignment.left and not assignment.task.check]


def _to_check(
    project: ProjectFile, documents: Sequence[int], checker: str, whose: str
) -> dict[int, list[int]]:
    """Returns the ids of the relations to check, by document."""
    is_gold = annotators.tidy_name(whose) == GOLD
    policy = GoldPolicy() if is_gold else annotators.gold_policy(project, only=whose)
    ids = {}
    for annotations in each_document(project, documents):
        if checker in annotations.layers:
            raise DiscotoolError(
                f"{checker} has work on {annotations.name} already, and so cannot check it. Choose another "
                "checker, or make an ordinary hand-out."
            )
        try:
            ids[annotations.id] = [version.id for version in policy.labels(annotations)]
        except Disputed as error:
            raise DiscotoolError(
                f"{error.reason} Adjudicate first, or have one annotator's work checked."
            ) from error
    if not any(ids.values()):
        raise DiscotoolError("These documents have no relations to check yet.")
    return ids
