"""Merges one annotator's relations by their lineages.

If two copies changed one differently, both are kept.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

from sqlalchemy import select

from discotool.corpus.team import lineage
from discotool.corpus.team.matching import match
from discotool.store.core import tables as t
from discotool.store.core.rows import Fields, digest, identity, relation_fields, to_relation
from discotool.store.merge import people
from discotool.store.merge.step import Merge
from discotool.store.merge.texts import Home

# Those that describe a relation, as against those that place it in its own project.
CONTENT = "start", "end", "type", "signal", "arg1", "arg2", "senses", "extras", "note", "unsure"
_CARRIED = *CONTENT, "origin", "deleted", "via", "lineage"


def moved(row: Fields, home: Home) -> Fields:
    return row | relation_fields(to_relation(row).with_spans_moved(home.span)) if home.moves else row


def add_unseen(merge: Merge, owner: Fields, rows: Sequence[Fields]) -> list[int]:
    """Inserts placeholder rows for the caller to fill. Undo empties them, so the file can be merged again."""
    empty = {"deleted": True, "lineage": lineage.UNSEEN, **owner}
    if not rows:
        return []
    merge.connection.execute(
        t.relations.insert(),
        [{key: row[key] for key in (*CONTENT, "origin", "uuid")} | empty for row in rows],
    )
    newest = select(t.relations.c.id).order_by(t.relations.c.id.desc()).limit(len(rows))
    return sorted(merge.connection.scalars(newest))


class Relations:
    """Merges one annotator's relations in one document."""

    def __init__(self, merge: Merge, home: Home, layers: list[int], tally: Counter[str]) -> None:
        """`layers` are the annotator's own, then those of their other copies."""
        self._merge, self._home, self._layers, self._tally = merge, home, layers, tally
        self._rows = [
            row for who in layers for row in merge.rows(t.relations, document_id=home.id, annotator_id=who)
        ]
        self._changes: dict[int, Fields] = {}
        # The ids of those that now say something else.
        self.changed: set[int] = set()

    def take(self, arriving: Sequence[Fields], *, is_copy: bool) -> None:
        """Merges `arriving`.

        An equal relation with another id is skipped, unless the file `is_copy` of this layer's.
        """
        states, known = defaultdict(list), {one["uuid"] for one in arriving}
        for row in self._rows:
            if row["lineage"] != lineage.UNSEEN:
                states[row["uuid"]].append(row)
        others = [row for row in self._rows if row["uuid"] not in known and not row["deleted"]]
        twins, homeless = Counter(() if is_copy else map(identity, others)), []
        for one in (moved(row, self._home) for row in arriving):
            if own := states[one["uuid"]]:
                homeless += self._succeed(own, one)
            elif twins[identity(one)] and not one["deleted"]:
                twins[identity(one)] -= 1
            else:
                homeless.append(one)
        self._place(homeless, others, states)
        self._merge.update_all(t.relations, self._changes)
        if self.changed:
            self._merge.documents.add(self._home.id)

    def _succeed(self, states: list[Fields], one: Fields) -> list[Fields]:
        """Merges `one` into the stored states of the same relation.

        Returns it if it needs a row of its own.
        """
        one = self._told_apart(states, one)
        if seen := [row for row in states if lineage.has_seen(row["lineage"], one["lineage"])]:
            self._tally["older"] += not any(_is_same(row, one) for row in seen)
            return []
        earlier = [row for row in states if lineage.has_seen(one["lineage"], row["lineage"])]
        free = earlier or [row for row in states if row["deleted"]]
        if one["deleted"] and not free:
            # Changed in one copy, and deleted in another that never saw the change.
            self._changes[states[0]["id"]] = {"lineage": lineage.joined(one["lineage"], states[0]["lineage"])}
            self._tally["spared"] += 1
        elif free:
            self._tally["spared"] += not (earlier or one["deleted"])
            for row in free if earlier else free[:1]:
                self._fill(row, one if row is free[0] else one | {"deleted": True})
        return [] if free or one["deleted"] else [one]

    def _told_apart(self, states: list[Fields], one: Fields) -> Fields:
        """Gives `one` a lineage of its own, if an older file reached the same revision by other edits."""
        mark = one["lineage"]
        alike = [row for row in states if lineage.present(row["lineage"]) == mark]
        if not (alike and mark.isdigit() and int(mark) > 1) or _is_same(alike[0], one):
            return one
        return one | {"lineage": f"{int(mark) - 1} x{digest(repr([one[key] for key in CONTENT]))[:10]}"}

    def _place(self, homeless: list[Fields], others: list[Fields], states: dict[str, list[Fields]]) -> None:
        """Puts each relation into the first layer that has no other relation at its place."""
        number = 0
        while homeless:
            if number == len(self._layers):
                people.add_copy(self._merge, self._layers)
            who = self._layers[number]
            rivals = [to_relation(row) for row in others if row["annotator_id"] == who]
            live = [one for one in homeless if not one["deleted"]] if rivals else []
            waiting = {live[j]["uuid"] for _, j in match(rivals, list(map(to_relation, live)))}
            waiting |= {
                one["uuid"] for one in homeless for row in states[one["uuid"]] if row["annotator_id"] == who
            }
            self._add(who, [one for one in homeless if one["uuid"] not in waiting])
            homeless = [one for one in homeless if one["uuid"] in waiting]
            self._tally["twice"] += 0 if number else len(homeless)
            number += 1

    def _add(self, who: int, rows: list[Fields]) -> None:
        unseen = {row["uuid"]: row["id"] for row in self._rows if row["annotator_id"] == who}
        new = [one for one in rows if one["uuid"] not in unseen]
        ids = add_unseen(self._merge, {"document_id": self._home.id, "annotator_id": who}, new)
        unseen |= {one["uuid"]: id_ for one, id_ in zip(new, ids, strict=True)}
        for one in rows:
            self._fill({"id": unseen[one["uuid"]], "deleted": True, "lineage": lineage.UNSEEN}, one)
        if rows:
            self._merge.note_edit(who)

    def _fill(self, row: Fields, one: Fields) -> None:
        history = {"lineage": lineage.joined(row["lineage"], one["lineage"])}
        if _is_same(row, one):
            self._changes[row["id"]] = history
            return
        self._changes[row["id"]] = {key: one[key] for key in _CARRIED} | history
        self._tally["deleted" if one["deleted"] else "added" if row["deleted"] else "changed"] += 1
        self.changed.add(row["id"])


def _is_same(row: Fields, one: Fields) -> bool:
    if row["deleted"] or one["deleted"]:
        return row["deleted"] == one["deleted"]
    return all(row[key] == one[key] for key in CONTENT)
