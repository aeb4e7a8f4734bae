"""Merges the rows that have stamps. One is deleted only if the file says that it was taken back."""

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from sqlalchemy import Table, bindparam, select

from discotool.corpus.team.merge_tally import Tally
from discotool.corpus.text.spans import Piece, parse_span, touches
from discotool.store.core import tables as t
from discotool.store.core.rows import insert_rows, span_fields
from discotool.store.merge.arriving import ArrivingAnnotator, LayerRows
from discotool.store.merge.rows import (
    CounterpartRow,
    DecisionRow,
    LinkEditRow,
    ReviewRow,
    StampedRow,
    rows_of,
)
from discotool.store.merge.step import Merge
from discotool.store.merge.texts import Home
from discotool.store.pairs.loading import pairs_of_document

_Row = TypeVar("_Row", bound=StampedRow)
_LINK_EDITS = (
    select(t.link_edits)
    .join(t.pairs)
    .where(t.link_edits.c.annotator_id == bindparam("who"), t.pairs.c.source_id == bindparam("source"))
)


class Stamped:
    """Merges one annotator's rows from one file."""

    def __init__(
        self, merge: Merge, who: int, arriving: ArrivingAnnotator, homes: Mapping[int, Home], tally: Tally
    ) -> None:
        self._merge = merge
        self._who = who
        self._homes = homes
        self._tally = tally
        self._arriving = arriving
        self._their_turns = arriving.turns
        turns = select(*t.turns.c["stamp", "count"]).filter_by(annotator_id=who)
        self._our_turns: dict[str, int] = dict(merge.connection.execute(turns).all())

    def take(self, rows: LayerRows, home: Home) -> None:
        changes_before = self._merge.journal.count
        self._take_reviews(rows.reviews, home)
        self._take_decisions(rows.decisions, home)
        self._take_link_edits(rows.link_edits, home)
        if self._merge.journal.count > changes_before:
            self._merge.note_work(home.id, [self._who])

    def finish(self) -> None:
        """Call this once the relations of all texts are merged, since a link has one in each of two."""
        for text_id, home in self._homes.items():
            self._take_counterparts(self._arriving.rows.get(text_id, LayerRows()).counterparts, home)
        self._take_turns()

    def _take_turns(self) -> None:
        """Records what this file took back, so that an older copy of it cannot bring that back."""
        connection = self._merge.connection
        later = {stamp: n for stamp, n in self._their_turns.items() if n > self._our_turns.get(stamp, 0)}
        if not later:
            return
        # These rows are added outside the journal, since an edit may add such a row too.
        new = [stamp for stamp in later if stamp not in self._our_turns]
        insert_rows(connection, t.turns, [{"annotator_id": self._who, "stamp": s, "count": 0} for s in new])
        rows = rows_of(connection, t.turns, annotator_id=self._who)
        self._merge.journal.update_all(
            t.turns, {row.id: {"count": later[row.stamp]} for row in rows if row.stamp in later}
        )

    def _take_reviews(self, reviews: Sequence[ReviewRow], home: Home) -> None:
        stored = rows_of(self._merge.connection, t.reviews, document_id=home.id, annotator_id=self._who)
        here = list(map(ReviewRow.read, stored))
        arriving = []
        for review in reviews:
            start, end = home.piece(review.extent)
            # It is dated today, since it is new to this project's models.
            arriving.append(replace(review, document_id=home.id, start=start, end=end, changed=time.time()))
        added = self._join(t.reviews, here, arriving)
        self._tally.reviewed += len(set(map(_meaning, added)) - set(map(_meaning, here)))

    def _take_decisions(self, decisions: Sequence[DecisionRow], home: Home) -> None:
        stored = rows_of(self._merge.connection, t.decisions, document_id=home.id, annotator_id=self._who)
        arriving = []
        for decision in decisions:
            if decision.against_id and decision.against_id not in self._homes:
                continue
            against_id = self._homes[decision.against_id].id if decision.against_id else None
            span = home.span(parse_span(decision.signal))
            arriving.append(
                replace(decision, document_id=home.id, against_id=against_id, **span_fields(span))
            )
        self._join(t.decisions, list(map(DecisionRow.read, stored)), arriving)

    def _take_counterparts(self, links: Sequence[CounterpartRow], home: Home) -> None:
        stored = rows_of(self._merge.connection, t.counterparts, document_id=home.id, annotator_id=self._who)
        same_as = self._merge.same_as
        arriving = [
            replace(
                link,
                document_id=home.id,
                uuid=same_as.get(link.uuid, link.uuid),
                against_id=self._homes[link.against_id].id,
                other_uuid=same_as.get(link.other_uuid or "", link.other_uuid),
            )
            for link in links
            if link.against_id in self._homes
        ]
        changes_before = self._merge.journal.count
        added = self._join(t.counterparts, list(map(CounterpartRow.read, stored)), arriving)
        self._tally.linked += sum(link.confirmed for link in added)
        if self._merge.journal.count > changes_before:
            self._merge.note_work(home.id, [self._who])

    def _take_link_edits(self, edits: Mapping[int, Sequence[LinkEditRow]], home: Home) -> None:
        stored = self._merge.connection.execute(_LINK_EDITS, {"who": self._who, "source": home.id}).all()
        arriving: list[LinkEditRow] = []
        for target_id, to_target in edits.items():
            if target_id in self._homes:
                arriving += self._in_our_pairs(to_target, home, self._homes[target_id])
        self._join(t.link_edits, list(map(LinkEditRow.read, stored)), arriving)

    def _in_our_pairs(self, edits: Sequence[LinkEditRow], home: Home, other: Home) -> Iterator[LinkEditRow]:
        """Yields each edit in the pair that holds both its words. That pair may have the sides swapped."""
        pairs = pairs_of_document(self._merge.connection, home.id)
        for edit in edits:
            start, end, other_start, other_end = edit.link
            words = {home.id: home.piece((start, end)), other.id: other.piece((other_start, other_end))}
            for pair in pairs:
                source = words.get(pair.source_id)
                target = words.get(pair.target_id)
                if (
                    source
                    and target
                    and touches(source, (pair.source_start, pair.source_end))
                    and touches(target, (pair.target_start, pair.target_end))
                ):
                    yield replace(edit, pair_id=pair.id, link=[*source, *target])
                    break
            else:
                self._tally.unpaired += 1

    def _join(self, table: Table, here: Sequence[_Row], arriving: Sequence[_Row]) -> list[_Row]:
        """Deletes the rows that the file took back, and adds its new ones. Returns those that were added."""
        gone = [row.id for row in here if _is_taken_back(row, by=self._their_turns, after=self._our_turns)]
        known = {row.stamp for row in here}
        new = [
            row
            for row in arriving
            if row.stamp not in known and not _is_taken_back(row, by=self._our_turns, after=self._their_turns)
        ]
        self._merge.journal.update_all(table, dict.fromkeys(gone))
        self._merge.journal.insert_all(table, [row.as_new(annotator_id=self._who) for row in new])
        return new


def _is_taken_back(row: StampedRow, *, by: Mapping[str, int], after: Mapping[str, int]) -> bool:
    """Whether the file with the turns `by` has deleted the row since the file with `after` last saw it."""
    count = by.get(row.stamp, 0)
    return count % 2 == 1 and count > after.get(row.stamp, 0)


def _meaning(review: ReviewRow) -> tuple[Piece, str, str]:
    return review.extent, review.status, review.covers
