"""Makes an edit in a team's project reach the gold, and leaves the rest of the gold unchanged."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from sqlalchemy import Connection, select, union

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.team.layers import GOLD, Case, DocumentAnnotations
from discotool.corpus.text.spans import span_text
from discotool.store.core import tables as t
from discotool.store.core.rows import Fields, among, annotator_names, relation_fields, to_relation
from discotool.store.core.settings import read_setting, write_setting
from discotool.store.edits.rulings import Adjudication
from discotool.store.team import annotators
from discotool.store.team.layers import load_work

# By a relation's id, its new fields, or None if it is deleted.
Changed = Mapping[int, Fields | None]

_REASON = "reason in waiting"
# Annotators are not compared by these, so a change to them opens no dispute.
_DETAILS = {"note", "extras"}


class Alone:
    """For a project with one annotator, whose layer is the gold."""

    # What the step's name must add.
    caveat = ""

    def __init__(self, edit: Adjudication) -> None:
        self._edit, self._connection = edit, edit.connection
        self._before: dict[int, DocumentAnnotations] = {}

    def look_at(self, document_ids: Iterable[int]) -> None:
        """Remembers the documents as they are. Call it before changing anything in them."""

    def prepare(self, changed: Changed) -> dict[int, int]:
        """Returns, by id, the gold copies that must be changed in place of some of these relations."""
        return {}

    def finish(self, added: Iterable[int]) -> None:
        """`added` are the ids of the new relations."""

    def _load(self, document_ids: Iterable[int]) -> None:
        if unknown := set(document_ids) - set(self._before):
            self._before |= {work.id: work for work in load_work(self._connection, unknown)}

    def _real(self, changed: Changed) -> Iterable[tuple[Fields, Fields | None]]:
        """Each row, with only those fields that would be different."""
        query = select(t.relations).where(among(t.relations.c.id, changed))
        for row in map(dict, self._connection.execute(query).mappings().all() if changed else ()):
            wanted = changed[row["id"]]
            yield row, wanted and {key: value for key, value in wanted.items() if row[key] != value}

    def _rule(self, document_id: int, case: Case) -> int | None:
        """Records a ruling for the case's gold relation, so that it stays the gold however it is edited."""
        if case.settled and case.ruling:
            return case.gold.id if case.gold else None
        return self._edit.rule(document_id, case, case.gold, self._reason(case))

    def _reason(self, case: Case) -> str:
        uuid, reason = read_setting(self._connection, _REASON) or ("", "")
        if any(version.uuid == uuid for version in case.every):
            write_setting(self._connection, _REASON, None)
            return reason
        return case.ruling.reason if case.ruling else ""


class InTheGold(Alone):
    """For edits in the gold. An annotator's relation that counts as gold is copied before it is changed."""

    def look_at(self, document_ids: Iterable[int]) -> None:
        self._load(document_ids)

    def prepare(self, changed: Changed) -> dict[int, int]:
        copies = {}
        for row, fields in self._real(changed):
            case = self._before[row["document_id"]].case_of.get(row["id"])
            if case is None or (fields == {} and not case.disputed):
                continue
            version = next(one for one in case.every if one.id == row["id"])
            if version.author == GOLD:
                self._rule(row["document_id"], case)
            elif id_ := self._edit.rule(row["document_id"], case, version, self._reason(case)):
                copies[row["id"]] = id_
        return copies

    def finish(self, added: Iterable[int]) -> None:
        """A new relation, a review or a rejection in the gold settles the cases that it lies on."""
        for id_, before in self._before.items():
            while self._keep_shown(before, *load_work(self._connection, [id_])):
                pass

    def _keep_shown(self, before: DocumentAnnotations, after: DocumentAnnotations) -> bool:
        """Returns whether it ruled on anything."""
        count = self._edit.count
        for case in (case for case in after.cases if case.settled and not case.ruling):
            if (was := before.case_of.get(case.given[0].id)) is None or was.settled:
                continue
            if not was.differences:
                self._edit.rule(after.id, replace(case, gold=None), was.fullest, "")
            elif case.gold or any(one.relation.place in after.layers[GOLD].refused for one in case.given):
                self._rule(after.id, case)
            else:
                words = " ".join(span_text((case.fullest.relation.anchor,), after.text).split())[:40]
                raise DiscotoolError(f"The annotators differ at “{words}”. Adjudicate that first.")
        return self._edit.count > count


class InOwnLayer(Alone):
    """For edits in a person's layer.

    An adjudicator's change to their own relation is made in the gold too.
    """

    def prepare(self, changed: Changed) -> dict[int, int]:
        real = [(row, fields) for row, fields in self._real(changed) if fields != {}]
        detailed = {row["document_id"] for row, fields in real if fields and set(fields) <= _DETAILS}
        self._load(detailed | self._with_gold({row["document_id"] for row, _ in real}))
        # It is no longer what its hand-out held, which may have been blind.
        self._edit.update_all(
            t.relations,
            {row["id"]: {"via": None} for row, _ in real if row["via"] and row["source_id"] is None},
        )
        for row, fields in real:
            work = self._before.get(row["document_id"])
            if work and (case := work.case_of.get(row["id"])):
                self._pass_on(work.id, case, row, fields)
        return {}

    def finish(self, added: Iterable[int]) -> None:
        if not (ids := set(added)):
            return
        c = t.relations.c
        documents = set(self._connection.scalars(select(c.document_id).where(among(c.id, ids)).distinct()))
        for work in load_work(self._connection, ruled) if (ruled := self._with_gold(documents)) else ():
            for case in (case for case in work.cases if case.settled):
                for version in (one for one in case.given if one.id in ids):
                    if self._is_adjudicator() and not case.gold:
                        self._edit.rule(work.id, case, version, "")
                    else:
                        self.caveat = _NOT_IN_GOLD

    def _pass_on(self, document_id: int, case: Case, row: Fields, fields: Fields | None) -> None:
        own = next(one for one in case.given if one.id == row["id"])
        is_hidden = (
            not case.differences and case.fullest != own and bool(fields) and set(fields or ()) <= _DETAILS
        )
        if not (case.settled or is_hidden):
            return
        if not self._is_adjudicator() and case.settled:
            self.caveat = _NOT_IN_GOLD
            return
        if case.gold or not fields:
            id_ = self._rule(document_id, case)
        elif case.settled:
            id_ = self._edit.rule(document_id, case, own, "")
        elif self._opens_dispute(row, fields):
            return
        else:
            id_ = self._edit.rule(document_id, case, case.fullest, "")
        if id_:
            self._edit.update_all(t.relations, {id_: fields and self._changed_alike(id_, row, fields)})

    def _opens_dispute(self, row: Fields, fields: Fields) -> bool:
        return (row | fields)["extras"].get("inserted") != row["extras"].get("inserted")

    def _changed_alike(self, gold_id: int, row: Fields, fields: Fields) -> Fields:
        gold = dict(self._connection.execute(select(t.relations).filter_by(id=gold_id)).mappings().one())
        old, new = row["extras"], (row | fields)["extras"]
        extras = {key: value for key, value in gold["extras"].items() if old.get(key) == new.get(key)}
        extras |= {key: value for key, value in new.items() if old.get(key) != value}
        return relation_fields(to_relation(gold | fields | {"extras": extras}))

    def _with_gold(self, document_ids: set[int]) -> set[int]:
        if not document_ids:
            return set()
        gold = select(t.annotators.c.id).filter_by(name=GOLD).scalar_subquery()
        each = [
            select(table.c.document_id).where(among(table.c.document_id, document_ids))
            for table in _GOLD_TABLES
        ]
        own = (query.filter_by(annotator_id=gold) for query in each[1:])
        return set(self._connection.scalars(union(each[0], *own)))

    def _is_adjudicator(self) -> bool:
        return annotators.is_adjudicator(self._connection, self._edit.annotator)


_GOLD_TABLES = t.rulings, t.relations, t.reviews
_NOT_IN_GOLD = " (not changed in the gold, where this case is settled)"


def keeper(edit: Adjudication) -> Alone:
    names = annotator_names(edit.connection)
    return (Alone if len(names) < 2 else InTheGold if names[edit.annotator] == GOLD else InOwnLayer)(edit)


def hold_reason(connection: Connection, case: Case, reason: str) -> None:
    """Keeps a reason for the ruling that the next edit of this case in the gold will make."""
    write_setting(connection, _REASON, [case.fullest.uuid, reason] if reason else None)
