"""The open disputes of the gold, as marks on the pairs in which they lie."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from sqlalchemy import Connection

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.pair import Dispute, Mark, Pair, Side
from discotool.corpus.relations.origins import DISPUTE, State
from discotool.corpus.team.layers import DocumentAnnotations
from discotool.corpus.text.spans import Span, clipped, overlaps, span_text, tidy
from discotool.store.core.rows import gold_id
from discotool.store.team.annotators import total_edits
from discotool.store.team.layers import load_annotations


class OpenDisputes:
    """Keeps each document's disputes until anybody's work changes."""

    def __init__(self) -> None:
        self._edits: object = None
        self._by_document: dict[int, list[Dispute]] = {}

    def marked(self, connection: Connection, annotator: int, pairs: list[Pair]) -> list[Pair]:
        """Returns the pairs with their disputes, of which only the gold has any."""
        if annotator != gold_id(connection):
            return pairs
        if (edits := total_edits(connection)) != self._edits:
            self._edits = edits
            self._by_document = {}
        if unread := {id_ for pair in pairs for id_ in pair.document_ids} - self._by_document.keys():
            for document in load_annotations(connection, unread):
                self._by_document[document.id] = list(_open_disputes(document))
        return [
            replace(pair, sides=tuple(self._marked(side, number) for number, side in enumerate(pair.sides)))
            for pair in pairs
        ]

    def _marked(self, side: Side, number: int) -> Side:
        marks = []
        for dispute in self._by_document[side.document_id]:
            if span := tidy(clipped(dispute.relation.signal, side.extent), side.text):
                relation = dispute.relation
                ranked = (mark.ranking for mark in side.suggestions if overlaps(mark.span, span))
                marks.append(
                    Mark(
                        side=number,
                        span=span,
                        state=State.SUGGESTED,
                        type=relation.type,
                        sense=next(iter(relation.senses), None),
                        further_senses=relation.senses[1:],
                        ranking=next(filter(None, ranked), ()),
                        origin=DISPUTE,
                        arguments=(relation.arg1, relation.arg2),
                        note=relation.note,
                        unsure=relation.unsure,
                        dispute=dispute,
                    )
                )
        return replace(side, disputes=tuple(marks))


def require_undisputed(connection: Connection, annotator: int, spans: Iterable[tuple[int, Span]]) -> None:
    """Raises if the gold has a disputed connective in any of these spans, each given with its document's id.

    Deciding a suggestion there would settle the dispute, though nobody had looked at that.
    """
    if annotator != gold_id(connection):
        return
    pieces: dict[int, Span] = defaultdict(tuple)
    for document_id, span in spans:
        pieces[document_id] += span
    for document in load_annotations(connection, pieces):
        for dispute in _open_disputes(document):
            if overlaps(dispute.relation.signal, pieces[document.id]):
                words = span_text(dispute.relation.signal, document.text)
                raise DiscotoolError(f"The annotators differ at “{words}”. Adjudicate that first.")


def _open_disputes(document: DocumentAnnotations) -> Iterator[Dispute]:
    """Yields the version of each open case that Talk shows, or if that has no connective, one that has."""
    _, cases = document.gold()
    for case in cases:
        versions = (version for version in (case.fullest, *case.given) if version.relation.is_connective)
        if not case.gold and (version := next(versions, None)):
            yield Dispute(
                relation=version.relation,
                relation_id=version.id,
                author=version.author,
                differences=case.differences,
            )
