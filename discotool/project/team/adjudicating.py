"""Settles the annotators' cases into the gold. Each decision is one undo step."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from discotool.corpus.changes import Changes
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress, silent
from discotool.corpus.relations.relation import Relation
from discotool.corpus.team.combining import Combination
from discotool.corpus.team.layers import GOLD, Case, DocumentAnnotations, InTheGoldAlready, RelationVersion
from discotool.corpus.text.spans import Piece, span_text
from discotool.formats.atomic_write import require_free
from discotool.formats.tables import agenda
from discotool.project.file.annotators import has_feedback
from discotool.project.file.backing_up import before_bulk_edit
from discotool.project.file.layers import annotated_ids, each_document
from discotool.project.file.opening import ProjectFile
from discotool.project.reports import Report, counted
from discotool.store.core.rows import Place, gold_id
from discotool.store.documents.documents import whole_documents
from discotool.store.edits import gold_edits
from discotool.store.edits.rulings import Adjudication
from discotool.store.edits.writes import places_of
from discotool.store.journal.journal import Journal

_CONTEXT = 60


def rule(
    project: ProjectFile,
    document: DocumentAnnotations,
    case: Case,
    taken: RelationVersion | None,
    reason: str = "",
) -> Changes | None:
    """Makes `taken` the case's gold, or with None rules the case out. Returns the step, if it made one."""
    _require_own_gold(project)
    reason = reason.strip()
    if case.settled and case.ruling and taken == case.gold and reason == case.ruling.reason:
        return None
    if taken is None:
        name = "Rule out the relation"
    elif taken == case.gold:
        name = "Keep the gold"
    elif document.would_double(case, taken.relation):
        raise InTheGoldAlready(document, taken.relation)
    else:
        name = f"Take {taken.author}'s version"
    with project.store.gesture() as connection:
        journal = Journal(connection, project.store.annotator)
        Adjudication(journal).rule(document.id, case, taken, reason)
        return journal.record(name, _places(document, case))


def rule_by_part(
    project: ProjectFile, document: DocumentAnnotations, combination: Combination, reason: str = ""
) -> Changes | None:
    """Makes the combined relation its case's gold, as one ruling. Returns the step, if it made one."""
    _require_own_gold(project)
    case = combination.case
    relation = combination.relation
    if combination.fault:
        raise DiscotoolError(f"Nothing was saved. {combination.fault}")
    for version in (combination.base, *case.every):
        if replace(version.relation, unsure=False) == relation:
            return rule(project, document, case, version, reason)
    if document.would_double(case, relation):
        raise InTheGoldAlready(document, relation)
    owners = ("the gold" if author == GOLD else f"{author}'s version" for author in combination.authors)
    with project.store.gesture() as connection:
        journal = Journal(connection, project.store.annotator)
        adjudication = Adjudication(journal)
        relation_id = adjudication.rule(document.id, case, combination.base, reason.strip())
        assert relation_id
        adjudication.change_gold(relation_id, relation)
        return journal.record(f"Take parts of {' and '.join(owners)}", _places(document, case))


def hold_reason(project: ProjectFile, case: Case, reason: str) -> None:
    """Remembers the reason for a ruling until an edit in the gold settles the case."""
    with project.store.write() as connection:
        gold_edits.hold_reason(connection, case, reason.strip())


def reopen(project: ProjectFile, document: DocumentAnnotations, case: Case) -> Changes | None:
    """Takes back the case's ruling and its gold relation. Returns the step, if it made one."""
    _require_own_gold(project)
    with project.store.gesture() as connection:
        journal = Journal(connection, project.store.annotator)
        Adjudication(journal).reopen(document.id, case)
        return journal.record("Reopen the case", _places(document, case))


def take_agreed(project: ProjectFile, progress: Progress = silent) -> Report:
    """Copies to the gold what two or more annotators agree on and nobody disputes or doubts."""
    _require_own_gold(project)
    agreed = {}
    left = 0
    for document in each_document(project, annotated_ids(project), progress):
        if versions := [case.fullest for case in document.cases if case.agreed]:
            agreed[document.id] = versions
        left += sum(case.disputed for case in document.cases)
    count = sum(map(len, agreed.values()))
    if agreed:
        before_bulk_edit(project)
        with project.store.write() as connection:
            journal = Journal(connection, project.store.annotator)
            Adjudication(journal).copy_to_gold(
                [version for versions in agreed.values() for version in versions]
            )
            if project.store.annotator != gold_id(connection):
                journal.unaffected = set(agreed)
            journal.record(
                f"Take {counted(count, 'agreed relation')} as gold", whole_documents(connection, agreed)
            )
    summary = f"Copied {counted(count, 'agreed relation')} to the gold. In dispute: {counted(left, 'case')}."
    return Report(summary, {"taken": count, "disputed": left})


def overview(project: ProjectFile, progress: Progress = silent) -> Report:
    figures = dict.fromkeys(("agreed", "disputed", "unsure", "settled"), 0)
    for document in each_document(project, annotated_ids(project), progress):
        for name in figures:
            figures[name] += sum(getattr(case, name) for case in document.cases)
    return Report("\n".join(f"{count:>9,}  {name}" for name, count in figures.items()), figures)


def export_agenda(
    project: ProjectFile, path: Path, progress: Progress = silent, *, overwrite: bool = True
) -> Report:
    """Writes the disputed and unsure cases to a file, for discussion at a meeting."""
    require_free([path], overwrite=overwrite)
    documents = each_document(project, annotated_ids(project), progress)
    items = [item for document in documents for item in _agenda_items(document)]
    agenda.write(path, items)
    return Report(
        f"Wrote {counted(len(items), 'case')} to {path}.", {"cases": len(items), "files": [str(path)]}
    )


def question(case: Case) -> str:
    """Returns what is at issue in the case, such as “Arg1, sense”."""
    issues = list(case.differences)
    if any(version.relation.unsure for version in case.given):
        issues.append("unsure")
    return ", ".join(issues)


def remark(relation: Relation) -> str:
    """Returns the annotator's note, after “Unsure.” if they were."""
    return f"Unsure. {relation.note}".strip() if relation.unsure else relation.note


def surroundings(relations: Sequence[Relation], text: str) -> Piece:
    """Returns the extent that covers all the relations, with some context, ending at spaces if possible."""
    pieces = [piece for relation in relations for piece in (*relation.signal, *relation.arg1, *relation.arg2)]
    start = min((start for start, _ in pieces), default=0)
    end = max((end for _, end in pieces), default=0)
    low = max(0, start - _CONTEXT)
    high = min(len(text), end + _CONTEXT)
    if low > 0 and (space := text.find(" ", low, start)) >= 0:
        low = space + 1
    if high < len(text) and (space := text.rfind(" ", end, high)) > 0:
        high = space
    return low, high


def _agenda_items(document: DocumentAnnotations) -> Iterator[agenda.AgendaItem]:
    for case in document.cases:
        if not (case.disputed or case.unsure):
            continue
        start, end = surroundings([version.relation for version in case.every], document.text)
        opinions = {
            name: version and _opinion(version.relation, document.text)
            for name, version in case.versions.items()
        }
        offset, _ = case.fullest.relation.anchor
        yield agenda.AgendaItem(document.name, offset, question(case), document.text[start:end], opinions)


def _opinion(relation: Relation, text: str) -> agenda.Opinion:
    return agenda.Opinion(
        type=relation.type or "",
        connective=span_text(relation.signal, text) or "; ".join(relation.inserted),
        senses="; ".join(relation.senses),
        arg1=span_text(relation.arg1, text),
        arg2=span_text(relation.arg2, text),
        note=remark(relation),
    )


def _places(document: DocumentAnnotations, case: Case) -> list[Place]:
    return places_of(document.id, *(version.relation for version in case.every))


def _require_own_gold(project: ProjectFile) -> None:
    if has_feedback(project):
        raise DiscotoolError(
            "These rulings are feedback for you to read. They can only be changed in the team lead's project."
        )
