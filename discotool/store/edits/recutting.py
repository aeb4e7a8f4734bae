"""Changes to a document's sentences and to the pairs that hold them, all through the edit log."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

from sqlalchemy import select

from discotool.corpus.relations.origins import IMPORT
from discotool.corpus.text.bitext import Extents, hull
from discotool.corpus.text.sentences import Sentence
from discotool.corpus.text.spans import Piece, token_indices, touches
from discotool.store.core import tables as t
from discotool.store.core.rows import Place, among, pair_fields, rows_at
from discotool.store.edits import audits
from discotool.store.journal.journal import Journal
from discotool.store.pairs.loading import extent_in, pairs_at


class Recut(Journal):
    def replace_sentences(self, place: Place, sentences: Sequence[Sentence]) -> None:
        """Replaces the sentences at `place`. Pairs that come to share a sentence are merged."""
        old = sorted(rows_at(self.connection, t.sentences, place), key=lambda row: row.start)
        for row, sentence in zip_longest(old, sentences):
            if sentence is None:
                self.delete(t.sentences, row.id)
                continue
            fields = {"start": sentence.start, "end": sentence.end, "lines": list(sentence.lines)}
            fields["tokens"] = list(map(list, sentence.tokens))
            if row:
                self.update(t.sentences, row.id, fields)
            else:
                self.insert(t.sentences, {**fields, "document_id": place[0]})
        for sentence in sentences:
            self._widen_pairs((place[0], *sentence.extent))
        self._give_rows_to_the_unpaired(place)

    def replace_pairs(
        self, documents: tuple[int, int], old: Sequence[int], new: Sequence[Extents]
    ) -> list[Place]:
        """Pairs the source and the target anew where the pairs `old` were. Returns the places touched.

        Imported links and edited ones go to the new pair that holds both their words.
        """
        rows = self._pairs(old)
        whole = [(source, target) for source, target in new if source and target]
        edits = self.connection.execute(select(t.link_edits).where(t.link_edits.c.pair_id.in_(old))).all()
        unchanged = {row.id for row, sides in zip(rows, whole, strict=False) if _extents(row) == sides}
        imported = self._take_imported_links([row.id for row in rows if row.id not in unchanged])
        pairs = dict(zip(self._reuse(rows, documents, whole), whole, strict=True))
        carried = defaultdict(list)
        for link in imported:
            if (home := _pair_of(link, pairs)) and home not in unchanged:
                carried[home].append(link)
        for home, links in carried.items():
            self.add_imported_links(home, links)
        for edit in edits:
            if home := _pair_of(edit.link, pairs):
                self.update(t.link_edits, edit.id, {"pair_id": home})
            else:
                self.delete(t.link_edits, edit.id)
        self._delete_pairs([row.id for row in rows[len(whole) :]])
        touched = [*new, *map(_extents, rows)]
        stretches = (hull(sides[side] for sides in touched) for side in (0, 1))
        places = [(id_, *stretch) for id_, stretch in zip(documents, stretches, strict=True) if stretch]
        for place in places:
            self._give_rows_to_the_unpaired(place)
        return places

    def _take_imported_links(self, ids: Sequence[int]) -> list[list[int]]:
        """Takes the imported links out of pairs that are about to change, and returns them."""
        query = select(t.links).join(t.pairs).where(among(t.pairs.c.id, ids), t.pairs.c.aligner == IMPORT)
        taken = []
        for row in self.connection.execute(query.order_by(t.pairs.c.id)).all():
            self.delete_imported_links(row.pair_id, row.links)
            taken += row.links
        return taken

    def _widen_pairs(self, sentence: Place) -> None:
        """Makes one pair, with the whole sentence, of the pairs that it shares with each translation."""
        document_id, start, end = sentence
        groups = defaultdict(list)
        for row in self._pairs(pairs_at(self.connection, [sentence])):
            if row.target_id:
                groups[row.source_id, row.target_id].append(row)
        for (source_id, target_id), rows in groups.items():
            sources = [extent_in(row, source_id) for row in rows]
            targets = [extent_in(row, target_id) for row in rows]
            (sources if document_id == source_id else targets).append((start, end))
            widened = hull(sources), hull(targets)
            self.replace_pairs((source_id, target_id), [row.id for row in rows], [widened])

    def _give_rows_to_the_unpaired(self, place: Place) -> None:
        """The queue has a one-sided row for each sentence that is in no pair, and for no other."""
        document_id = place[0]
        rows = self._pairs(pairs_at(self.connection, [place]))
        paired = {extent_in(row, document_id): row.id for row in rows if row.target_id}
        alone = {extent_in(row, document_id): row for row in rows if not row.target_id}
        sentences = sorted((row.start, row.end) for row in rows_at(self.connection, t.sentences, place))
        in_pairs = set(token_indices(tuple(paired), sentences))
        wanted = dict.fromkeys(extent for n, extent in enumerate(sentences) if n not in in_pairs)
        spare = [row for extent, row in alone.items() if extent not in wanted]
        missing = [(extent,) for extent in wanted if extent not in alone]
        self._reuse(spare, [document_id], missing)
        successors = {row.id: paired.get(extent_in(row, document_id)) for row in spare[len(missing) :]}
        audits.carry_lists(self, {old: new for old, new in successors.items() if new})
        self._delete_pairs(list(successors))

    def _delete_pairs(self, ids: Sequence[int]) -> None:
        """Deletes pairs. Their entries in lists go first, so that an undo brings those back too."""
        if not ids:
            return
        picks = self.connection.scalars(select(t.picks.c.id).where(among(t.picks.c.pair_id, ids)))
        self.update_all(t.picks, dict.fromkeys(picks))
        self.update_all(t.pairs, dict.fromkeys(ids))

    def _reuse(
        self, rows: Sequence[Any], documents: Sequence[int], new: Sequence[Sequence[Piece]]
    ) -> list[int]:
        """Returns the new pairs' ids. It reuses the old rows, since a new row joins the end of the queue."""
        query = select(*t.documents.c["id", "language", "import_id"])
        sides = [self.connection.execute(query.filter_by(id=id_)).one() for id_ in documents]
        ids = []
        for index, extents in enumerate(new):
            fields = pair_fields(
                [(side.id, side.language, extent) for side, extent in zip(sides, extents, strict=True)]
            )
            if index < len(rows):
                self.update(t.pairs, rows[index].id, fields)
                ids.append(rows[index].id)
            else:
                ids.append(self.insert(t.pairs, fields | {"import_id": sides[0].import_id}))
        return ids

    def _pairs(self, ids: Sequence[int]) -> Sequence[Any]:
        return self.connection.execute(
            select(t.pairs).where(t.pairs.c.id.in_(ids)).order_by(t.pairs.c.id)
        ).all()


def _pair_of(link: Sequence[int], pairs: Mapping[int, tuple[Piece, Piece]]) -> int | None:
    """Returns the id of the pair that holds both words of a link."""
    source_start, source_end, target_start, target_end = link
    for id_, (source, target) in pairs.items():
        if touches((source_start, source_end), source) and touches((target_start, target_end), target):
            return id_
    return None


def _extents(row: Any) -> Extents:
    return (row.source_start, row.source_end), (row.target_start, row.target_end) if row.target_id else None
