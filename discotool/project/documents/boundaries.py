"""Breaks a document at a sentence, and joins documents. Each is one undo step, with the translations."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.text.spans import Place, token_range
from discotool.project.documents.document_edits import describe
from discotool.project.file.opening import ProjectFile
from discotool.project.reports import Report, counted
from discotool.store.documents import documents
from discotool.store.documents.document_list import DocumentInfo, titles
from discotool.store.documents.sequence import in_queue_order
from discotool.store.edits.boundaries import breaking, joining
from discotool.store.journal.journal import Journal
from discotool.store.pairs.loading import pairs_at


@dataclass(frozen=True, kw_only=True)
class Outcome:
    summary: str
    notes: list[str]
    # By a document's id, the one that holds its moved text.
    successors: Mapping[int, int]
    # Where the moved text begins, in the language that was asked for.
    start: Place

    def report(self, project: ProjectFile) -> Report:
        return Report(self.summary, describe(project).figures, self.notes)


def break_at_sentence(project: ProjectFile, ids: Sequence[int], number: int) -> Outcome:
    """Begins a new document at the sentence with that number, counted from 1."""
    if len(ids) > 1:
        raise DiscotoolError("Name one document to break. Its translations are broken with it.")
    (document_id,) = ids
    with project.store.read() as connection:
        extents = documents.sentence_extents(connection, [document_id])[document_id]
    if not 1 <= number <= len(extents):
        raise DiscotoolError(f"The document has {counted(len(extents), 'sentence')}, counted from 1.")
    return break_at(project, document_id, extents[number - 1][0])


def break_at(project: ProjectFile, document_id: int, offset: int) -> Outcome:
    """Begins a new document at the sentence that holds `offset`."""
    with project.store.gesture() as connection:
        name = _name(titles(connection), document_id)
        extents = documents.sentence_extents(connection, [document_id])[document_id]
        index = min(token_range((offset, offset + 1), extents)[0], len(extents) - 1)
        if index < 1:
            raise DiscotoolError(f"{name} begins here already.")
        start, end = extents[index]
        journal = Journal(connection, project.store.annotator)
        broken = breaking.break_at(journal, document_id, start)
        successors = {seam.head: seam.tail for seam in broken.seams}
        first = successors[document_id], 0, end - start
        places = [(document_id, *extents[index - 1]), *broken.places]
        journal.record(
            f"Break {name} before sentence {index + 1:,}",
            places,
            pair_id=min(pairs_at(connection, [first]), default=None),
        )
        summary = (
            f"Broke {name} after {counted(index, 'sentence')}{_with_translations(successors)}. "
            f"{_name(titles(connection), first[0])} has the other {len(extents) - index:,}."
        )
    notes = []
    if broken.dropped:
        notes.append(
            f"Dropped {counted(broken.dropped, 'proposal')}, open or rejected, for a relation across the "
            "break. You can undo this."
        )
    return Outcome(summary=summary, notes=notes, successors=successors, start=first)


def join_to_previous(project: ProjectFile, document_id: int) -> Outcome:
    """Appends the document to the one of its language that comes before it in the queue."""
    with project.store.read() as connection:
        name = _name(titles(connection), document_id)
        order = in_queue_order(connection, documents.language_of(connection, document_id))
    if order[0] == document_id:
        raise DiscotoolError(f"{name} is the first document in its language, so there is none to join it to.")
    return join(project, [order[order.index(document_id) - 1], document_id])


def join_in_queue_order(project: ProjectFile, ids: Sequence[int]) -> Outcome:
    with project.store.read() as connection:
        position = {id_: number for number, id_ in enumerate(in_queue_order(connection))}
    return join(project, sorted(ids, key=lambda id_: position.get(id_, 0)))


def join(project: ProjectFile, ids: Sequence[int]) -> Outcome:
    """Appends the other documents to the first, in that order. Translations among them are passed over."""
    with project.store.gesture() as connection:
        known = titles(connection)
        names = {id_: _name(known, id_) for id_ in ids}
        chosen = [
            next(id_ for id_ in ids if id_ in family) for family in documents.families_of(connection, ids)
        ]
        if len(chosen) < 2:
            raise DiscotoolError("Choose at least two documents to join, not counting translations.")
        first, *others = chosen
        last_sentence = documents.sentence_extents(connection, [first])[first][-1:]
        places = [(first, *extent) for extent in last_sentence]
        journal = Journal(connection, project.store.annotator)
        joins = [joining.join(journal, first, other) for other in others]
        seams = [seam for joined in joins for seam in joined.seams]
        seam = next((seam for seam in seams if seam.head == first), seams[0])
        extents = documents.sentence_extents(connection, [seam.head])[seam.head]
        start = (
            seam.head,
            *next((extent for extent in extents if extent[0] >= seam.cut), (seam.cut, seam.cut)),
        )
        added = counted(len(others), "document") if others[1:] else names[others[0]]
        places += [place for joined in joins for place in joined.places]
        journal.record(
            f"Join {added} to {names[first]}",
            places,
            pair_id=min(pairs_at(connection, [start]), default=None),
        )
    successors = {seam.tail: seam.head for seam in seams}
    summary = (
        f"Joined {added} to {names[first]}{_with_translations(successors)}. It has "
        f"{counted(len(extents), 'sentence')}."
    )
    return Outcome(summary=summary, notes=[], successors=successors, start=start)


def _name(known: Sequence[DocumentInfo], document_id: int) -> str:
    for title in known:
        if title.id == document_id:
            return title.name
    raise DiscotoolError("That document is no longer in the project. Check the list of documents.")


def _with_translations(successors: Mapping[int, int]) -> str:
    others = len(set(successors.values())) - 1
    return f", with {counted(others, 'translation')}" if others else ""
