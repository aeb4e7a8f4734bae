"""Who has what, and marking documents as finished."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.team.layers import GOLD, DocumentAnnotations, is_other_copy
from discotool.corpus.team.tasks import Assignment, WorkState, is_ready
from discotool.project.file import annotators
from discotool.project.file.layers import annotations_of, each_document
from discotool.project.file.opening import ProjectFile
from discotool.project.reports import Report, counted
from discotool.store.core.rows import annotator_id, annotator_names
from discotool.store.documents.documents import names as document_names
from discotool.store.edits import work_states
from discotool.store.journal.journal import Journal
from discotool.store.team.assignments import load_assignments, only_for_reading


def all_assignments(project: ProjectFile) -> list[Assignment]:
    with project.store.read() as connection:
        return load_assignments(connection)


def assignments_of(
    project: ProjectFile, annotator: str, documents: Collection[int] | None = None
) -> list[Assignment]:
    with project.store.read() as connection:
        ids = {name: id_ for id_, name in annotator_names(connection).items()}
        return load_assignments(connection, ids[annotator], documents) if annotator in ids else []


def by_document(assignments: Iterable[Assignment]) -> dict[int, list[Assignment]]:
    found = defaultdict(list)
    for assignment in assignments:
        found[assignment.document_id].append(assignment)
    return dict(found)


def report(project: ProjectFile) -> Report:
    from tabulate import tabulate

    assignments = all_assignments(project)
    rows = [
        {
            "document": assignment.document,
            "id": assignment.document_id,
            "language": assignment.language,
            "annotator": assignment.annotator,
            "cycle": assignment.cycle or None,
            "reviewed": assignment.reviewed,
            "sentences": assignment.sentences,
            "state": assignment.state.value,
        }
        for assignment in assignments
    ]
    finished = [id_ for id_, found in by_document(assignments).items() if is_ready(found)]
    ready = {
        document.id: document.name for document in each_document(project, finished) if _open_cases(document)
    }
    summary = tabulate(rows, "keys", disable_numparse=True) if rows else "Nothing has been handed out yet."
    if ready:
        summary += f"\n\nReady to adjudicate: {', '.join(ready.values())}."
    return Report(summary, {"rows": rows, "ready": list(ready)})


def open_cases(project: ProjectFile, document_id: int) -> list[int]:
    """Returns the ids of the relations in the document's disputed and unsure cases."""
    (document,) = annotations_of(project, [document_id])
    return _open_cases(document)


def _open_cases(document: DocumentAnnotations) -> list[int]:
    return [version.id for case in document.cases if case.disputed or case.unsure for version in case.given]


def finish(project: ProjectFile, documents: Sequence[int], annotator: str | None = None) -> Report:
    """Marks the documents as finished, in one undo step. By default it is for the person at work."""
    name = _person(project, annotator, documents)
    with project.store.gesture() as connection:
        who = annotator_id(connection, name)
        titles = document_names(connection)
        for_reading = only_for_reading(connection)
        held = {found.document_id: found for found in load_assignments(connection, who, documents)}
        marks = {}
        for id_ in documents:
            if (who, id_) in for_reading:
                raise DiscotoolError(f"{titles[id_]} was handed to {name} only to be read, as a translation.")
            if id_ not in held:
                marks[id_] = 0.0
            elif held[id_].state == WorkState.WITHDRAWN:
                raise DiscotoolError(f"{name} was withdrawn from {titles[id_]}. The lead can reopen it.")
            elif held[id_].is_open:
                marks[id_] = held[id_].handed
        journal = Journal(connection, project.store.annotator)
        work_states.mark(journal, who, marks.items(), WorkState.FINISHED)
        what = _named([titles[id_] for id_ in marks])
        journal.record(f"Mark {what} as finished", [])
        after = load_assignments(connection, who, marks)
    if not marks:
        return Report("That is finished already.", {"changed": 0})
    warnings = []
    if left := sum(assignment.sentences - assignment.reviewed for assignment in after):
        warnings.append(f"That leaves {counted(left, 'sentence')} not marked as reviewed.")
    return Report(f"{name} has finished {what}.", {"changed": len(marks)}, warnings)


def reopen(project: ProjectFile, documents: Sequence[int], annotator: str | None = None) -> Report:
    """Takes back that the documents are finished or withdrawn, in one undo step."""
    name = _person(project, annotator, documents)
    is_lead = not annotators.is_hand_out(project)
    with project.store.gesture() as connection:
        who = annotator_id(connection, name)
        closed = [found for found in load_assignments(connection, who, documents) if not found.is_open]
        journal = Journal(connection, project.store.annotator)
        for assignment in closed:
            if assignment.state == WorkState.WITHDRAWN and not is_lead:
                raise DiscotoolError(
                    f"{name} was withdrawn from {assignment.document}. The lead can reopen it."
                )
            work_states.unmark(journal, who, [assignment.document_id], assignment.state)
        what = _named([assignment.document for assignment in closed])
        journal.record(f"Reopen {what}", [])
    summary = f"Reopened {what} for {name}." if closed else "That is open already."
    return Report(summary, {"changed": len(closed)})


def _person(project: ProjectFile, annotator: str | None, documents: Sequence[int]) -> str:
    if not documents:
        raise DiscotoolError("Name the documents, or give their numbers.")
    name = annotators.known_name(project, annotator) if annotator else annotators.person(project)
    if name == GOLD or is_other_copy(name):
        raise DiscotoolError(f"“{name}” is a layer and not a person, so it has nothing to finish.")
    return name


def _named(documents: Sequence[str]) -> str:
    return documents[0] if len(documents) == 1 else counted(len(documents), "document")
