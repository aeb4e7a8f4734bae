"""Settles the annotators' cases into the gold. Each decision is one undo step."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress, silent
from discotool.corpus.relations.relation import Relation
from discotool.corpus.team.layers import Case, DocumentAnnotations, RelationVersion
from discotool.corpus.text.spans import span_text
from discotool.formats.atomic_write import require_free
from discotool.formats.tables import agenda
from discotool.project.file.annotators import has_feedback
from discotool.project.file.backing_up import before_bulk_edit
from discotool.project.file.layers import all_work
from discotool.project.file.opening import ProjectFile
from discotool.project.reports import Report, counted
from discotool.store.core.rows import Place
from discotool.store.documents.documents import whole_documents
from discotool.store.edits import gold_edits
from discotool.store.edits.rulings import Adjudication
from discotool.store.edits.writes import places_of
from discotool.store.journal.journal import Journal

_CONTEXT = 60


def rule(
    project: ProjectFile,
    work: DocumentAnnotations,
    case: Case,
    taken: RelationVersion | None,
    reason: str = "",
) -> int | None:
    """Makes `taken` the gold, or says that there is no relation. Returns the gold relation's id."""
    _require_own_gold(project)
    name = "Keep the gold" if taken == case.gold else f"Take {taken and taken.author}'s version"
    with project.store.gesture() as connection:
        journal = Journal(connection, project.store.annotator)
        id_ = Adjudication(journal).rule(work.id, case, taken, reason.strip())
        journal.record(name if taken else "Rule out the relation", _places(work, case))
    return id_


def hold_reason(project: ProjectFile, case: Case, reason: str) -> None:
    """Remembers the reason for a ruling until an edit in the gold settles the case."""
    with project.store.write() as connection:
        gold_edits.hold_reason(connection, case, reason.strip())


def reopen(project: ProjectFile, work: DocumentAnnotations, case: Case) -> None:
    _require_own_gold(project)
    with project.store.gesture() as connection:
        journal = Journal(connection, project.store.annotator)
        Adjudication(journal).reopen(work.id, case)
        journal.record("Reopen the case", _places(work, case))


def take_agreed(project: ProjectFile, progress: Progress = silent) -> Report:
    """Copies to the gold what two or more annotators agree on and nobody disputes or doubts."""
    _require_own_gold(project)
    works = all_work(project, progress)
    agreed = {work.id: own for work in works if (own := [case.fullest for case in work.cases if case.agreed])}
    count, left = sum(map(len, agreed.values())), sum(case.disputed for work in works for case in work.cases)
    if agreed:
        before_bulk_edit(project)
        with project.store.write() as connection:
            journal = Journal(connection, project.store.annotator)
            Adjudication(journal).copy_to_gold([version for own in agreed.values() for version in own])
            journal.record(
                f"Take {counted(count, 'agreed relation')} as gold", whole_documents(connection, agreed)
            )
    summary = f"Copied {counted(count, 'agreed relation')} to the gold. In dispute: {counted(left, 'case')}."
    return Report(summary, {"taken": count, "disputed": left})


def overview(project: ProjectFile, progress: Progress = silent) -> Report:
    cases = [case for work in all_work(project, progress) for case in work.cases]
    figures = {
        name: sum(getattr(case, name) for case in cases)
        for name in ("agreed", "disputed", "unsure", "settled")
    }
    return Report("\n".join(f"{count:>9,}  {name}" for name, count in figures.items()), figures)


def export_agenda(
    project: ProjectFile, path: Path, progress: Progress = silent, *, overwrite: bool = True
) -> Report:
    """Writes the disputed and unsure cases to a file, for discussion at a meeting."""
    require_free([path], overwrite=overwrite)
    items = [item for work in all_work(project, progress) for item in _agenda_items(work)]
    agenda.write(path, items)
    return Report(
        f"Wrote {counted(len(items), 'case')} to {path}.", {"cases": len(items), "files": [str(path)]}
    )


def question(case: Case) -> str:
    return ", ".join(
        [*case.differences, *["unsure"] * any(version.relation.unsure for version in case.given)]
    )


def surroundings(relations: Sequence[Relation], text: str) -> tuple[int, int]:
    """Returns the extent that covers all the relations, with some context, ending at spaces if possible."""
    pieces = [piece for one in relations for piece in (*one.signal, *one.arg1, *one.arg2)] or [(0, 0)]
    start, end = min(pieces)[0], max(end for _, end in pieces)
    low, high = max(0, start - _CONTEXT), min(len(text), end + _CONTEXT)
    first, last = text.find(" ", low, start) + 1, text.rfind(" ", end, high)
    return (low and first) or low, last if last > 0 and high < len(text) else high


def _agenda_items(work: DocumentAnnotations) -> Iterator[agenda.AgendaItem]:
    for case in (case for case in work.cases if case.disputed or case.unsure):
        start, end = surroundings([version.relation for version in case.every], work.text)
        opinions = {
            name: version and _opinion(version.relation, work.text) for name, version in case.versions.items()
        }
        yield agenda.AgendaItem(
            work.name, case.fullest.relation.anchor[0], question(case), work.text[start:end], opinions
        )


def _opinion(relation: Relation, text: str) -> agenda.Opinion:
    signal, arg1, arg2 = (span_text(span, text) for span in (relation.signal, relation.arg1, relation.arg2))
    note = "Unsure. " * relation.unsure + relation.note
    return agenda.Opinion(
        relation.type or "",
        signal or "; ".join(relation.inserted),
        "; ".join(relation.senses),
        arg1,
        arg2,
        note,
    )


def _places(work: DocumentAnnotations, case: Case) -> list[Place]:
    return places_of(work.id, *(version.relation for version in case.every))


def _require_own_gold(project: ProjectFile) -> None:
    if has_feedback(project):
        raise DiscotoolError(
            "These rulings are feedback for you to read. They can only be changed in the team lead's project."
        )
