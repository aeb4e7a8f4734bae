"""Merges reviews, decisions and link edits. One is deleted only if the file says that it was taken back."""

import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from sqlalchemy import Table, select

from discotool.corpus.text.spans import parse_span, touches
from discotool.store.core import tables as t
from discotool.store.core.rows import Fields, insert_rows, span_fields
from discotool.store.merge.arriving import Annotator, Work
from discotool.store.merge.step import Merge
from discotool.store.merge.texts import Home
from discotool.store.pairs.loading import pairs_of_document


class Stamped:
    """Merges one annotator's rows from one file."""

    def __init__(self, merge: Merge, who: int, arriving: Annotator, homes: Mapping[int, Home]) -> None:
        self._merge, self._who, self._homes, self._theirs = merge, who, homes, arriving.turns
        self._ours = {row["stamp"]: row["count"] for row in merge.rows(t.turns, annotator_id=who)}

    def take(self, work: Work, home: Home, tally: Counter[str]) -> None:
        merge, owner = self._merge, {"document_id": home.id, "annotator_id": self._who}
        count, reviews = merge.count, merge.rows(t.reviews, **owner)
        # New to the models as of now.
        arriving = [self._review(row, home) | owner | {"changed": time.time()} for row in work.reviews]
        added = self._join(t.reviews, reviews, arriving)
        tally["reviewed"] += len(set(map(_verdict, added)) - set(map(_verdict, reviews)))
        decisions = [one | owner for one in self._decisions(work, home)]
        self._join(t.decisions, merge.rows(t.decisions, **owner), decisions)
        links = (
            select(t.link_edits).filter_by(annotator_id=self._who).join(t.pairs).filter_by(source_id=home.id)
        )
        self._join(
            t.link_edits,
            list(map(dict, merge.connection.execute(links).mappings())),
            list(self._links(work, home, tally)),
        )
        if merge.count > count:
            merge.documents.add(home.id)

    def finish(self) -> None:
        """Records what this file took back, so that an older copy of it cannot bring that back."""
        later = {stamp: count for stamp, count in self._theirs.items() if count > self._ours.get(stamp, 0)}
        # Outside the log, since an edit may add such a row too.
        new = [{"annotator_id": self._who, "stamp": stamp, "count": 0} for stamp in later.keys() - self._ours]
        insert_rows(self._merge.connection, t.turns, new)
        rows = self._merge.rows(t.turns, annotator_id=self._who) if later else []
        self._merge.update_all(
            t.turns, {row["id"]: {"count": later[row["stamp"]]} for row in rows if row["stamp"] in later}
        )

    def _join(self, table: Table, here: Sequence[Fields], arriving: Sequence[Fields]) -> list[Fields]:
        """Returns the rows that were added."""
        known = {row["stamp"] for row in here}
        new = [
            one
            for one in arriving
            if one["stamp"] not in known and not _is_gone(one, self._ours, self._theirs)
        ]
        self._merge.update_all(
            table, {row["id"]: None for row in here if _is_gone(row, self._theirs, self._ours)}
        )
        self._merge.insert_all(table, new)
        return new

    def _review(self, row: Fields, home: Home) -> Fields:
        start, end = home.piece((row["start"], row["end"]))
        return {key: row[key] for key in ("status", "covers", "stamp", "via")} | {"start": start, "end": end}

    def _decisions(self, work: Work, home: Home) -> Iterator[Fields]:
        for row in work.decisions:
            against = self._homes.get(row["against_id"])
            if against or not row["against_id"]:
                own = {key: row[key] for key in ("verdict", "stamp", "via")} | {
                    "against_id": against and against.id
                }
                yield own | span_fields(home.span(parse_span(row["signal"])))

    def _links(self, work: Work, home: Home, tally: Counter[str]) -> Iterator[Fields]:
        pairs = pairs_of_document(self._merge.connection, home.id) if work.link_edits else ()
        for row in work.link_edits:
            if (other := self._homes.get(row["against_id"])) is None:
                continue
            ends = {
                home.id: home.piece(tuple(row["link"][:2])),
                other.id: other.piece(tuple(row["link"][2:])),
            }
            for pair in pairs:
                source, target = ends.get(pair.source_id), ends.get(pair.target_id)
                if (
                    source
                    and target
                    and touches(source, (pair.source_start, pair.source_end))
                    and touches(target, (pair.target_start, pair.target_end))
                ):
                    about = {"pair_id": pair.id, "annotator_id": self._who, "link": [*source, *target]}
                    yield about | {key: row[key] for key in ("present", "stamp")}
                    break
            else:
                tally["unpaired"] += 1


def _is_gone(row: Fields, by: Mapping[str, int], against: Mapping[str, int]) -> bool:
    count = by.get(row["stamp"], 0)
    return count % 2 == 1 and count > against.get(row["stamp"], 0)


def _verdict(review: Fields) -> tuple[object, ...]:
    return review["start"], review["end"], review["status"], review["covers"]
