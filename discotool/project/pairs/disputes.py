"""The open disputes of the gold, as marks on the pairs in which they lie."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sqlalchemy import Connection

from discotool.corpus.pairs.pair import Dispute, Mark, Pair, Side
from discotool.corpus.relations.origins import DISPUTE, State
from discotool.corpus.team.layers import DocumentAnnotations
from discotool.corpus.text.spans import clipped, overlaps, tidy
from discotool.project.file.opening import ProjectFile
from discotool.project.pairs import browsing
from discotool.store.core.rows import gold_id
from discotool.store.team.annotators import total_edits
from discotool.store.team.layers import load_annotations


class DisputeReader:
    """Reads pairs with their disputes, which it keeps until anybody's work changes."""

    def __init__(self, project: ProjectFile) -> None:
        self._project = project
        self._edits: object = None
        self._by_document: dict[int, list[Dispute]] = {}

    def pairs(self, ids: Sequence[int]) -> list[Pair]:
        """Returns the pairs in the order of `ids`. They have disputes only while the gold is shown."""
        pairs = browsing.pairs(self._project, ids)
        with self._project.store.read() as connection:
            return self.with_disputes(connection, pairs)

    def with_disputes(self, connection: Connection, pairs: list[Pair]) -> list[Pair]:
        if self._project.store.annotator != gold_id(connection):
            return pairs
        if (edits := total_edits(connection)) != self._edits:
            self._edits = edits
            self._by_document = {}
        unread = {id_ for pair in pairs for id_ in pair.document_ids} - self._by_document.keys()
        if unread:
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
