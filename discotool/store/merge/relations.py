"""Merges one annotator's relations by their lineages.

If two copies changed a relation differently, both versions are kept.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial

from sqlalchemy import select

from discotool.corpus.relations.relation import Relation
from discotool.corpus.team import lineage
from discotool.corpus.team.lineage import State, Succession
from discotool.corpus.team.matching import content, match
from discotool.corpus.team.merge_tally import Tally
from discotool.store.core import tables as t
from discotool.store.core.rows import Fields
from discotool.store.merge import people
from discotool.store.merge.arriving import LayerRows
from discotool.store.merge.rows import RelationRow, content_fields, rows_of
from discotool.store.merge.step import Merge
from discotool.store.merge.texts import Home


def add_placeholders(
    merge: Merge, document_id: int, who: int, new: Sequence[tuple[str, str, Relation]]
) -> list[RelationRow]:
    """Inserts a deleted row for each uuid, origin and relation, for the caller to fill through the journal.

    Undo makes them placeholders again, so that the file can be merged a second time.
    """
    if not new:
        return []
    empty = {"document_id": document_id, "annotator_id": who, "deleted": True, "lineage": lineage.UNSEEN}
    merge.connection.execute(
        t.relations.insert(),
        [
            content_fields(relation) | empty | {"uuid": uuid, "origin": origin}
            for uuid, origin, relation in new
        ],
    )
    newest = select(t.relations.c.id).order_by(t.relations.c.id.desc()).limit(len(new))
    return [
        RelationRow(
            id=id_,
            annotator_id=who,
            uuid=uuid,
            relation=relation,
            deleted=True,
            lineage=lineage.UNSEEN,
            origin=origin,
            via=None,
            source_id=None,
            source_line=None,
        )
        for id_, (uuid, origin, relation) in zip(sorted(merge.connection.scalars(newest)), new, strict=True)
    ]


class Relations:
    """Merges one annotator's relations in one document."""

    def __init__(self, merge: Merge, home: Home, layers: list[int], tally: Tally) -> None:
        """`layers` are the annotator's own, then those of their other copies."""
        self._merge = merge
        self._home = home
        self._layers = layers
        self._tally = tally
        self._stored = [
            RelationRow.read(row)
            for who in layers
            for row in rows_of(merge.connection, t.relations, document_id=home.id, annotator_id=who)
        ]
        # By uuid, the rows of a relation. It has one in each layer that holds a version of it.
        self._versions: dict[str, list[RelationRow]] = defaultdict(list)
        for row in self._stored:
            if not row.is_placeholder:
                self._versions[row.uuid].append(row)
        self._changes: dict[int, Fields] = {}
        # The ids of the relations that the merge has added, changed or deleted.
        self.changed: set[int] = set()
        # Whether the file has a relation in a state that this project has left behind.
        self.has_older = False

    def take(self, arriving: LayerRows, *, is_copy: bool) -> None:
        """Merges the arriving relations.

        An equal relation with another uuid is skipped, unless the file `is_copy` of this layer's.
        """
        uuids = {row.uuid for row in arriving.relations}
        only_here = [row for row in self._stored if row.uuid not in uuids and not row.deleted]
        twins = defaultdict(list)
        if not is_copy:
            for row in only_here:
                twins[content(row.relation)].append(row.uuid)
        homeless = []
        for row in map(self._moved, arriving.relations):
            if versions := self._versions[row.uuid]:
                if not self._merge_into(versions, row, arriving.past_states):
                    homeless.append(row)
            elif twins.get(content(row.relation)) and not row.deleted:
                self._merge.same_as[row.uuid] = twins[content(row.relation)].pop(0)
            else:
                homeless.append(row)
        self._place(homeless, only_here)
        self._merge.journal.update_all(t.relations, self._changes)
        if self.changed:
            self._merge.note_work(self._home.id, self._layers)

    def _moved(self, row: RelationRow) -> RelationRow:
        return row.with_relation(self._home.relation(row.relation))

    def _merge_into(
        self, versions: list[RelationRow], arriving: RelationRow, past: Mapping[int, set[Relation | None]]
    ) -> bool:
        """Merges a relation into its stored versions. Returns False if it needs a row beside them."""

        def their_past() -> list[Relation | None]:
            return [state and self._home.relation(state) for state in past.get(arriving.id, ())]

        outcome, indices = lineage.succession(
            [State(row.lineage, row.standing, partial(self._our_past, row.id)) for row in versions],
            State(arriving.lineage, arriving.standing, their_past),
        )
        first, *others = concerned = [versions[index] for index in indices]
        if outcome is Succession.KNOWN:
            self.has_older |= all(row.standing != arriving.standing for row in concerned)
        elif outcome is Succession.LATER:
            self._fill(first, arriving)
            for row in others:
                self._fill(row, replace(arriving, deleted=True))
        elif outcome is Succession.DELETED_HERE:
            self._fill(first, arriving)
            if not arriving.deleted:
                self._tally.spared += 1
        elif outcome is Succession.DELETED_THERE:
            self._changes[first.id] = {"lineage": lineage.joined(arriving.lineage, first.lineage)}
            self._tally.spared += 1
        return outcome is not Succession.APART

    def _our_past(self, relation_id: int) -> set[Relation | None]:
        return self._past_states.get(relation_id, set())

    @cached_property
    def _past_states(self) -> dict[int, set[Relation | None]]:
        return self._merge.past_states.of(self._home.id, self._merge.journal.pending)

    def _place(self, homeless: list[RelationRow], only_here: list[RelationRow]) -> None:
        """Puts each relation into the first layer that has no other relation at its place."""
        number = 0
        while homeless:
            if number == len(self._layers):
                self._layers.append(people.add_copy(self._merge, self._layers))
            who = self._layers[number]
            blocked = self._blocked(homeless, who, only_here)
            self._add(who, [row for row in homeless if row.uuid not in blocked])
            homeless = [row for row in homeless if row.uuid in blocked]
            if number == 0:
                self._tally.kept_twice += len(homeless)
            number += 1

    def _blocked(self, homeless: list[RelationRow], who: int, only_here: list[RelationRow]) -> set[str]:
        """Returns the uuids for which the layer has another version, or another relation at their place."""
        rivals = [row.relation for row in only_here if row.annotator_id == who]
        live = [row for row in homeless if not row.deleted]
        blocked = {live[index].uuid for _, index in match(rivals, [row.relation for row in live])}
        for row in homeless:
            if any(version.annotator_id == who for version in self._versions[row.uuid]):
                blocked.add(row.uuid)
        return blocked

    def _add(self, who: int, arriving: list[RelationRow]) -> None:
        if not arriving:
            return
        placeholders = {row.uuid: row for row in self._stored if row.annotator_id == who}
        new = [(row.uuid, row.origin, row.relation) for row in arriving if row.uuid not in placeholders]
        placeholders |= {row.uuid: row for row in add_placeholders(self._merge, self._home.id, who, new)}
        for row in arriving:
            self._fill(placeholders[row.uuid], row)
        self._merge.journal.note_edit(who)

    def _fill(self, stored: RelationRow, arriving: RelationRow) -> None:
        """Gives the stored row the arriving state, and the lineage of both."""
        history = {"lineage": lineage.joined(stored.lineage, arriving.lineage)}
        if stored.standing == arriving.standing:
            self._changes[stored.id] = history
            return
        carried: Fields = {"origin": arriving.origin, "deleted": arriving.deleted, "via": arriving.via}
        # A new placeholder says the same already, so the undo step need not hold that twice.
        if stored.relation != arriving.relation:
            carried = content_fields(arriving.relation) | carried
        self._changes[stored.id] = carried | history
        self.changed.add(stored.id)
        if arriving.deleted:
            self._tally.deleted += 1
        elif stored.deleted:
            self._tally.added += 1
        else:
            self._tally.changed += 1
