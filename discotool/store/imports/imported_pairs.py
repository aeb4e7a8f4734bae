"""The pairs of an import, whose sides may be texts that the project holds already."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, select

from discotool.corpus.relations.documents import Document
from discotool.corpus.relations.origins import IMPORT
from discotool.corpus.text.bitext import Extents, Link
from discotool.corpus.text.letters import Respelling
from discotool.corpus.text.spans import Piece, Place, token_indices
from discotool.store.core import tables as t
from discotool.store.core.rows import insert_rows, pair_fields
from discotool.store.documents import documents
from discotool.store.edits.document_edits import DocumentEdit
from discotool.store.pairs import queue
from discotool.store.pairs.loading import extent_in, flat_link, pairs_of_document
from discotool.store.team.layers import worked_on


@dataclass(frozen=True)
class Stored:
    """The document that holds one side of a block, and how the block's offsets map into it."""

    id: int
    language: str
    start: int = 0
    spelling: Respelling | None = None

    @classmethod
    def known(cls, document: Document, place: Place, text: str) -> "Stored":
        return cls(
            place[0], document.language, place[1], Respelling(document.text, text[place[1] : place[2]])
        )

    def piece(self, piece: Piece) -> Piece:
        start, end = self.spelling.piece(piece) if self.spelling else piece
        return self.start + start, self.start + end


class ImportedPairs:
    def __init__(self, import_id: int, counts: Counter[str]) -> None:
        self._id, self._counts = import_id, counts
        self.joins_known_texts = False
        # By known document, the edges of its new pairs.
        self._edges: dict[int, set[int]] = defaultdict(set)
        self._unlinked = self._second = 0

    def add(
        self,
        connection: Connection,
        sides: Sequence[Stored | None],
        lines: Sequence[Extents],
        links: Mapping[Extents, Sequence[Link]],
    ) -> None:
        rows, linked = [], []
        source, target = sides
        whole = [(left, right) for left, right in lines if left and right]
        taken = self._paired_already(connection, source, target, whole) if source and target else set()
        self._unlinked += len(taken) if links else 0
        for line in lines:
            present = [
                (side, side.piece(piece)) for side, piece in zip(sides, line, strict=True) if side and piece
            ]
            # A known sentence without a translation has its row.
            if not present or line in taken or (len(present) == 1 and present[0][0].spelling):
                continue
            fields = pair_fields([(side.id, side.language, piece) for side, piece in present])
            rows.append(fields | {"import_id": self._id, "aligner": IMPORT if line in links else None})
            if source and target and line in links:
                linked.append([flat_link((source.piece(a), target.piece(b))) for a, b in links[line]])
            for side, piece in present:
                if side.spelling:
                    self._edges[side.id].update(piece)
        insert_rows(connection, t.pairs, rows)
        self._counts["pairs"] += len(whole) - len(taken)
        if linked:
            c = t.pairs.c
            newest = select(c.id).where(c.import_id == self._id, c.aligner == IMPORT).order_by(c.id.desc())
            ids = connection.scalars(newest.limit(len(linked))).all()[::-1]
            insert_rows(
                connection, t.links, [{"pair_id": a, "links": b} for a, b in zip(ids, linked, strict=True)]
            )

    def settle(self, edit: DocumentEdit) -> list[Place]:
        """Fits the known documents to their new pairs. Returns the places whose sentences have changed."""
        recut = []
        for id_, edges in self._edges.items():
            recut += edit.break_sentences_at(id_, sorted(edges))
        edit.hide_one_sided_twins(self._edges)
        begun = self._edges.keys() & set(worked_on(edit.connection)) if self._edges else set()
        queue.refresh(edit.connection, edit.annotator, documents.whole_documents(edit.connection, begun))
        return recut

    def notes(self) -> Iterator[str]:
        if self._unlinked:
            yield (
                f"{self._unlinked:,} of the pairs are already in the project, so their word links were not "
                "imported. To use this file's links, remove one of the two documents and import again."
            )
        if self._second:
            yield f"{self._second:,} of the sentences had a translation in this language, and now have two."

    def _paired_already(
        self, connection: Connection, source: Stored, target: Stored, lines: Sequence[tuple[Piece, Piece]]
    ) -> set[Extents]:
        """Returns the lines that have a pair, which stays since it may have been mended by hand."""
        self.joins_known_texts |= bool(source.spelling and target.spelling)
        taken: set[Extents] = set()
        doubled: set[Extents] = set()
        for number, (side, other) in enumerate(((source, target), (target, source))):
            if not side.spelling:
                continue
            rows = [row for row in pairs_of_document(connection, side.id) if row.target_id]
            extents = [side.piece(line[number]) for line in lines]
            for found, pairs in (
                (taken, [row for row in rows if other.id in (row.source_id, row.target_id)]),
                (doubled, [row for row in rows if other.language in row.languages.split(",")]),
            ):
                paired = tuple(extent_in(row, side.id) for row in pairs)
                found.update(lines[n] for n in token_indices(paired, extents))
        self._second += len(doubled - taken)
        return taken
