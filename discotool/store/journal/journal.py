"""The edit log. Each step keeps its rows as they were before and after, so undo works after a restart."""

import json
import time
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from itertools import groupby
from typing import Any

from sqlalchemy import Connection, Select, Table, bindparam, func, select, text
from sqlalchemy.exc import IntegrityError

from discotool.corpus.changes import Cause, Changes, Kind
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.origins import IMPORT
from discotool.corpus.text.corrections import Correction
from discotool.corpus.text.letters import Respelling
from discotool.store.core import tables as t
from discotool.store.core.announcing import announce
from discotool.store.core.rows import Fields, Place, among, gold_id, insert_rows, inserted, named
from discotool.store.core.settings import read_setting, write_setting
from discotool.store.journal import histories, remapping, seams
from discotool.store.journal.remapping import SPELLING, TEXT
from discotool.store.journal.seams import SEAMS, Seam
from discotool.store.journal.text_histories import TextHistories
from discotool.store.lexicon.entries import changed_keys
from discotool.store.pairs import deriving, queue
from discotool.store.team import lending

# A table's name or TEXT, SPELLING, SEAMS or _HOMES; an id; and the fields before and after, if any.
RowChange = tuple[str, int, Fields | None, Fields | None]
_HOMES = "homes"
# Before a table's name: the change is nobody's edit, so it adds nothing to the rows' histories.
_VERBATIM = "verbatim "
_WITH_HISTORY = t.relations, *histories.STAMPED
_KINDS = {
    **dict.fromkeys((TEXT, SPELLING, t.sentences.name, t.pairs.name, t.links.name, t.cues.name), Kind.TEXT),
    **dict.fromkeys((_HOMES, SEAMS, t.imports.name, t.documents.name), Kind.DOCUMENTS),
    t.schemes.name: Kind.SCHEME,
    t.lexicon.name: Kind.LEXICON,
    **dict.fromkeys((t.guidelines.name, t.examples.name), Kind.GUIDELINES),
}
_RECUTS = "recuts"


@dataclass(frozen=True)
class Step:
    id: int
    name: str
    # Where it was made: on a pair, or on a relation in the first of `places`.
    pair_id: int | None
    relation_id: int | None
    places: list[Place]


class Journal:
    """Makes the changes of one gesture and remembers them."""

    def __init__(self, connection: Connection, annotator: int, *, verbatim: bool = False) -> None:
        """A `verbatim` step only passes on what was done in another file, so it adds nothing to histories."""
        self._is_verbatim = verbatim
        self.connection = connection
        self.annotator = annotator
        self._changes: list[RowChange] = []
        # The imports whose hidden rows this step can bring back.
        self._imports: list[int] = []
        # The documents that changed only in layers which the open one does not show. Their pairs are not
        # derived again, except by an undo or a redo, since another layer may be open by then.
        self.unaffected: set[int] = set()

    def insert(self, table: Table, fields: Fields) -> int:
        owner = {"annotator_id": self.annotator} if "annotator_id" in table.c else {}
        id_ = inserted(self.connection, table, owner | fields)
        self._changes.append((self._name(table), id_, None, self._fields(table, id_)))
        return id_

    def update(self, table: Table, id_: int, fields: Fields) -> None:
        row = self._fields(table, id_)
        if changed := {key: value for key, value in fields.items() if row[key] != value}:
            self._apply((self._name(table), id_, {key: row[key] for key in changed}, changed))

    def delete(self, table: Table, id_: int) -> None:
        self._apply((self._name(table), id_, self._fields(table, id_), None))

    def insert_all(self, table: Table, rows: Sequence[Fields]) -> list[int]:
        """Inserts rows that all have the same keys, and returns their ids."""
        if not rows:
            return []
        owner = {"annotator_id": self.annotator} if "annotator_id" in table.c else {}
        last = self.connection.scalar(
            text("SELECT seq FROM sqlite_sequence WHERE name = :n"), {"n": table.name}
        )
        numbered = enumerate(rows, start=(last or 0) + 1)
        whole = [{**owner, **histories.stamped(table, row), "id": id_} for id_, row in numbered]
        insert_rows(self.connection, table, whole)
        # An undone relation stays as a tombstone, so a redo need only lift that.
        again = {"deleted": False} if table is t.relations else None
        self._changes += [(self._name(table), row["id"], None, again or row) for row in whole]
        return [row["id"] for row in whole]

    def update_all(self, table: Table, wanted: Mapping[int, Fields | None]) -> set[int]:
        """Sets fields by row id, where None deletes the row. Returns the ids of the rows that changed."""
        if not wanted:
            return set()
        changes: list[RowChange] = []
        for stored in named(self.connection.execute(select(table).where(among(table.c.id, wanted)))):
            row = stored._asdict()
            if (fields := wanted[row["id"]]) is None:
                changes.append((self._name(table), row["id"], row, None))
            elif (before := {key: row[key] for key in fields}) != fields:
                changes.append((self._name(table), row["id"], before, fields))
        _put(self.connection, changes)
        self._changes += changes
        return {change[1] for change in changes}

    def correct(self, document_id: int, correction: Correction | Respelling) -> None:
        """Changes a text. Undo applies the inverse change, so it also moves model output that came later."""
        for table, id_, fields in remapping.not_restored_by_inverse(self.connection, document_id, correction):
            self._changes.append((_verbatim(table), id_, fields, fields))
        name = TEXT if isinstance(correction, Correction) else SPELLING
        self._apply((name, document_id, asdict(correction.inverse), asdict(correction)))

    def set_seams(self, moved: Sequence[Seam], later: Sequence[int], *, apart: bool) -> None:
        """Breaks or joins documents. `later` are the translations that only the tails have."""
        before = seams.state(moved, later, apart=not apart)
        self._apply((SEAMS, moved[0].head, before, seams.state(moved, later, apart=apart)))

    def add_imported_links(self, pair_id: int, links: Sequence[Sequence[int]]) -> None:
        """Gives a pair word links that the aligner will not replace."""
        self._apply((t.links.name, pair_id, None, {"pair_id": pair_id, "links": links}))

    def delete_imported_links(self, pair_id: int, links: Sequence[Sequence[int]]) -> None:
        """Deletes a pair's imported `links`, which leaves the pair to the aligner."""
        self._apply((t.links.name, pair_id, {"pair_id": pair_id, "links": links}, None))

    def reveal(self, import_id: int) -> None:
        """Shows an import's rows. Undo only hides them again, so it is quick however many there are."""
        self.update(t.imports, import_id, {"finished": True})
        self._imports.append(import_id)

    def hide(self, documents: Collection[int], pairs: Collection[int]) -> None:
        """Hides documents and pairs, and so their annotations, in an import that is never shown."""
        if not (documents or pairs):
            return
        home = inserted(self.connection, t.imports, {"paths": [], "touched": time.time()})
        before: Fields = {}
        after: Fields = {}
        for table, ids in ((t.documents, documents), (t.pairs, pairs)):
            query = select(table.c.import_id, func.json_group_array(table.c.id)).where(among(table.c.id, ids))
            homes = self.connection.execute(query.group_by(table.c.import_id))
            before[table.name] = [(import_id, json.loads(members)) for import_id, members in homes]
            after[table.name] = [(home, sorted(ids))]
        self._apply((_HOMES, home, before, after))
        self._imports.append(home)

    def note_edit(self, annotator: int) -> None:
        self.connection.exec_driver_sql("UPDATE annotators SET edits = edits + 1 WHERE id = ?", (annotator,))

    @property
    def count(self) -> int:
        return len(self._changes)

    @property
    def pending(self) -> Sequence[RowChange]:
        """The changes so far, oldest first."""
        return self._changes

    def record(
        self, name: str, places: list[Place], *, pair_id: int | None = None, relation_id: int | None = None
    ) -> Changes | None:
        """Ends the step and publishes its changes. If nothing changed, no step is stored."""
        if not self._changes:
            return None
        self.connection.execute(t.steps.delete().where(t.steps.c.undone))
        self.note_edit(self.annotator)
        step: Fields = {"name": name, "pair_id": pair_id, "relation_id": relation_id, "places": places}
        step |= {"changes": self._changes, "annotator_id": self.annotator, "made": time.time()}
        id_ = inserted(self.connection, t.steps, step)
        if self._imports:
            held = t.imports.c.id.in_(self._imports)
            self.connection.execute(t.imports.update().where(held).values(step_id=id_))
        made = Step(id_, name, pair_id, relation_id, places)
        return _settle(self.connection, self.annotator, made, self._changes, Cause.EDIT, self.unaffected)

    def _name(self, table: Table) -> str:
        return _verbatim(table) if self._is_verbatim else table.name

    def _apply(self, change: RowChange) -> None:
        _put(self.connection, [change])
        self._changes.append(change)

    def _fields(self, table: Table, id_: int) -> Fields:
        return dict(self.connection.execute(_row_by_id(table), {"row": id_}).mappings().one())


def table_name(name: str) -> str:
    """Returns the table that a change of that name is about."""
    return name.removeprefix(_VERBATIM)


def _verbatim(table: Table) -> str:
    return _VERBATIM + table.name if table in _WITH_HISTORY else table.name


@cache
def _row_by_id(table: Table) -> Select[Any]:
    return select(table).where(table.c.id == bindparam("row"))


def note_edits_by_all(connection: Connection) -> None:
    connection.execute(t.annotators.update().values(edits=t.annotators.c.edits + 1))


def recuts(connection: Connection) -> int:
    """Returns a counter of changes to text, sentences or pairs.

    If it rises while a model reads, the result is stale.
    """
    return read_setting(connection, _RECUTS) or 0


def corrections(connection: Connection) -> dict[int, list[Correction]]:
    """Returns each document's corrections since it was last respelled, oldest first, without undone ones."""
    stored = TextHistories(connection)
    return {id_: stored.of(id_).standing for id_ in stored.corrected()}


def next_step(connection: Connection, *, redo: bool) -> Step | None:
    """Returns the step that an undo or a redo would take, whichever annotator made it."""
    row = connection.execute(_next_step(redo)).first()
    return Step(row.id, row.name, row.pair_id, row.relation_id, list(map(tuple, row.places))) if row else None


@cache
def _next_step(redo: bool) -> Select[Any]:
    c = t.steps.c
    query = select(c.id, c.name, c.pair_id, c.relation_id, c.places).order_by(c.id if redo else c.id.desc())
    return query.where(c.undone == redo).limit(1)


def replay(connection: Connection, annotator: int, step: Step, *, redo: bool) -> Changes:
    rows = connection.execute(select(t.steps.c.changes).where(t.steps.c.id == step.id)).scalar_one()
    try:
        if redo:
            _put(connection, rows, is_replay=True)
        else:
            _take_back(connection, step, rows)
    except IntegrityError as error:
        raise DiscotoolError(
            f"“{step.name}” cannot be {'redone' if redo else 'undone'}: what it changed has been deleted."
        ) from error
    connection.execute(t.steps.update().where(t.steps.c.id == step.id).values(undone=not redo))
    note_edits_by_all(connection)
    return _settle(connection, annotator, step, rows, Cause.REDO if redo else Cause.UNDO)


def _take_back(connection: Connection, step: Step, rows: list[RowChange]) -> None:
    """Undoes the changes. If that removes words, the step keeps the offsets in them for a redo."""
    kept: list[RowChange] = []
    waiting: list[RowChange] = []
    for name, id_, old, new in reversed(rows):
        if name == TEXT and old:
            _put(connection, waiting, is_replay=True)
            waiting = []
            # Undone relations and hidden pairs stay in the file, and a redo only shows them again.
            for table, row_id, offsets in remapping.not_restored_by_inverse(
                connection, id_, Correction(**old)
            ):
                if table in (t.relations, t.pairs):
                    kept.append((_verbatim(table), row_id, offsets, offsets))
        waiting.append((name, id_, new, old))
        kept.append((name, id_, old, new))
    _put(connection, waiting, is_replay=True)
    if len(kept) > len(rows):
        connection.execute(t.steps.update().where(t.steps.c.id == step.id).values(changes=kept[::-1]))


def _settle(
    connection: Connection,
    annotator: int,
    step: Step,
    rows: list[RowChange],
    cause: Cause,
    unaffected: Collection[int] = (),
) -> Changes:
    """Brings up to date everything that is derived from `rows`."""
    names = {name for name, _, _, _ in rows}
    places = step.places
    kinds = frozenset([Kind.HISTORY, *(_KINDS.get(name, Kind.ANNOTATIONS) for name in names)])
    edited = {id_: after or {} for name, id_, _, after in rows if name == t.documents.name}
    if relabelled := [
        id_ for name, id_, _, new in rows if name == t.documents.name and "language" in (new or ())
    ]:
        queue.renew_languages(connection, relabelled)
    if Kind.TEXT in kinds or Kind.DOCUMENTS in kinds:
        write_setting(connection, _RECUTS, recuts(connection) + 1)
    if Kind.TEXT in kinds or t.suggestions.name in names:
        queue.make_stale_at(connection, places)
    if TEXT in names:
        queue.forget_links_at(connection, places)
    if Kind.SCHEME in kinds:
        queue.make_stale(connection)
    documents = {*edited, *(document_id for document_id, _, _ in places)}
    shows_or_hides = names & {_HOMES, t.imports.name}
    if shows_or_hides:
        documents |= _shown_or_hidden(connection, rows)
    lent = lending.lend(connection, annotator, documents) if annotator == gold_id(connection) else []
    affected = [place for place in places if place[0] not in unaffected]
    pairs = deriving.refresh(connection, annotator, [*affected, *lent])
    if Kind.LEXICON in kinds:
        keys = changed_keys(connection, ((old, new) for name, _, old, new in rows if name == t.lexicon.name))
        pairs += deriving.refresh_for_lexicon(connection, annotator, keys)
    if shows_or_hides:
        pairs += deriving.refresh_beside(connection, annotator, _imports_in(rows), _moved(rows, t.pairs))
        deriving.recount_verdicts(connection, annotator)
    changes = Changes(
        name=step.name,
        kinds=kinds,
        documents=frozenset(documents),
        pairs=frozenset(pairs),
        cause=cause,
        pair_id=step.pair_id,
        relation_id=step.relation_id,
        place=places[0] if places else None,
    )
    announce(connection, changes)
    return changes


def _shown_or_hidden(connection: Connection, rows: list[RowChange]) -> set[int]:
    query = select(t.documents.c.id).where(t.documents.c.import_id.in_(_imports_in(rows)))
    return {*connection.scalars(query), *_moved(rows, t.documents)}


def _imports_in(rows: list[RowChange]) -> list[int]:
    return [id_ for name, id_, _, _ in rows if name == t.imports.name]


def _moved(rows: list[RowChange], table: Table) -> list[int]:
    """The ids of the documents or pairs that these changes hid, or showed again."""
    homes = (home for name, _, _, after in rows if name == _HOMES for home in (after or {})[table.name])
    return [id_ for _, ids in homes for id_ in ids]


def _put(connection: Connection, changes: Sequence[RowChange], *, is_replay: bool = False) -> None:
    """Writes the changes. Consecutive changes of one kind go into one statement."""
    for (name, is_new, _), run in groupby(changes, key=_statement):
        rows = [(id_, after or {}) for _, id_, _, after in run]
        if name == TEXT:
            for id_, after in rows:
                TextHistories(connection).add(id_, Correction(**after), is_replay=is_replay)
                remapping.apply(connection, id_, Correction(**after))
        elif name == SPELLING:
            for id_, after in rows:
                remapping.apply(connection, id_, Respelling(**after))
        elif name == SEAMS:
            for _, after in rows:
                seams.apply(connection, after, is_replay=is_replay)
        elif name == _HOMES:
            for _, after in rows:
                for table in (t.documents, t.pairs):
                    for home, ids in after[table.name]:
                        connection.execute(
                            table.update().where(among(table.c.id, ids)).values(import_id=home)
                        )
        else:
            table = t.metadata.tables[table_name(name)]
            _put_rows(connection, table, rows, is_new=is_new, verbatim=name != table.name)


def _statement(change: RowChange) -> tuple[str, bool, list[str]]:
    """Returns what changes must share to go into one statement: the name, whether new, and the columns."""
    name, _, before, after = change
    return name, before is None, list(after or ())


def _drop_aligners_links(connection: Connection, pair_ids: Sequence[int]) -> None:
    aligned = among(t.pairs.c.id, pair_ids) & t.pairs.c.aligner.is_distinct_from(IMPORT)
    connection.execute(t.links.delete().where(t.links.c.pair_id.in_(select(t.pairs.c.id).where(aligned))))
    connection.execute(t.pairs.update().where(aligned).values(aligner=None))


def _put_imported_links(connection: Connection, pair_ids: Sequence[int], rows: Sequence[Fields]) -> None:
    """Gives the pairs those imported links, in the place of any others. With no rows, they have no links."""
    connection.execute(t.links.delete().where(among(t.links.c.pair_id, pair_ids)))
    insert_rows(connection, t.links, rows)
    pairs = t.pairs.update().where(among(t.pairs.c.id, pair_ids))
    connection.execute(pairs.values(aligner=IMPORT if rows else None, score=None, weak=False))


def _put_rows(
    connection: Connection, table: Table, rows: list[tuple[int, Fields]], *, is_new: bool, verbatim: bool
) -> None:
    """Inserts or updates rows by their ids. Rows without fields are deleted."""
    key = table.primary_key.columns[0]
    ids = [id_ for id_, _ in rows]
    gone = not any(fields for _, fields in rows)
    has_turns = table in histories.STAMPED and not verbatim
    more: Fields = {}
    if table is t.pairs and not gone:
        # The pair has other sides, so the models must read it again. Imported links are logged by themselves.
        _drop_aligners_links(connection, ids)
        more = {"score": None, "weak": False, "stale": True} | ({"aligner": None} if is_new else {})
    if table is t.links and (is_new or gone):
        _put_imported_links(connection, ids, [fields for _, fields in rows if fields])
    elif table is t.relations:
        histories.put_relations(connection, rows, verbatim=verbatim)
    elif gone:
        if has_turns:
            histories.note_turns(connection, table, ids, gone=True)
        connection.execute(table.delete().where(among(key, ids)))
    elif is_new:
        insert_rows(connection, table, [new | more for _, new in rows])
        if has_turns:
            histories.note_turns(connection, table, ids, gone=False)
    else:
        update = table.update().where(key == bindparam("row"))
        connection.execute(update, [{**new, **more, "row": id_} for id_, new in rows])
