"""The three policies by which an edit reaches the gold, and leaves the rest of the gold unchanged."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace

from sqlalchemy import Connection, select, union

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.relation import Relation
from discotool.corpus.team.layers import GOLD, Case, DocumentAnnotations, InTheGoldAlready
from discotool.corpus.team.matching import content, match
from discotool.store.core import tables as t
from discotool.store.core.rows import Fields, among, annotator_names, relation_fields, to_relation
from discotool.store.core.settings import read_setting, write_setting
from discotool.store.edits.rulings import Adjudication
from discotool.store.journal.journal import Journal
from discotool.store.team import annotators
from discotool.store.team.layers import load_annotations

# By a relation's id, its new fields, or None if it is deleted.
Changed = Mapping[int, Fields | None]

_HELD_REASON = "reason in waiting"
# Annotators are not compared by these, so a change to them opens no dispute.
_DETAILS = {"note", "extras"}
_NOT_IN_GOLD = " (not changed in the gold, where this case is settled)"
_IN_GOLD_ALREADY = " (not changed in the gold, which has such a relation already)"


class WritePolicy:
    """What an edit does besides writing its rows, so that the gold comes out as the curator means it."""

    # A remark for the end of the step's name, if the edit did not reach the gold.
    caveat = ""

    def remember(self, document_ids: Iterable[int]) -> None:
        """Is called before anything in these documents changes."""

    def prepare(self, changed: Changed) -> dict[int, int]:
        """Is called before relations change. Returns, by id, the gold copies to change in their place."""
        return {}

    def finish(self, added: Collection[int]) -> None:
        """Is called before the step is recorded, with the ids of the new relations."""


class SoloPolicy(WritePolicy):
    """For a project with one annotator. Their layer is the gold, so an edit needs nothing more."""


class _TeamPolicy(WritePolicy):
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._connection = journal.connection
        self._adjudication = Adjudication(journal)
        # The documents as they were before the edit, by id.
        self._before: dict[int, DocumentAnnotations] = {}

    def _load(self, document_ids: Iterable[int]) -> None:
        if unknown := set(document_ids) - set(self._before):
            self._before |= {
                document.id: document for document in load_annotations(self._connection, unknown)
            }

    def _differences(self, changed: Changed) -> Iterator[tuple[Fields, Fields | None]]:
        """Yields each stored row with those of its new fields that differ, or with None if it is deleted."""
        if not changed:
            return
        query = select(t.relations).where(among(t.relations.c.id, changed))
        for row in map(dict, self._connection.execute(query).mappings().all()):
            wanted = changed[row["id"]]
            yield row, wanted and {key: value for key, value in wanted.items() if row[key] != value}

    def _tie_gold(self, document_id: int, case: Case) -> int | None:
        """Ties the gold relation to its case by a ruling, so that no edit parts them, and returns its id."""
        if case.settled and case.ruling:
            return case.gold.id if case.gold else None
        return self._adjudication.rule(document_id, case, case.gold, self._reason(case))

    def _reason(self, case: Case) -> str:
        """Returns the reason that was held for this case, or else that of its last ruling."""
        uuid, reason = read_setting(self._connection, _HELD_REASON) or ("", "")
        if any(version.uuid == uuid for version in case.every):
            write_setting(self._connection, _HELD_REASON, None)
            return reason
        return case.ruling.reason if case.ruling else ""


class GoldLayerPolicy(_TeamPolicy):
    """For edits in the gold. An annotator's relation that counts as gold is copied before it is changed.

    A new relation or a rejection settles the dispute at its place. No edit may pass over a dispute, or make
    a second copy of a relation.
    """

    def remember(self, document_ids: Iterable[int]) -> None:
        self._load(document_ids)

    def prepare(self, changed: Changed) -> dict[int, int]:
        copies = {}
        for row, fields in self._differences(changed):
            document_id = row["document_id"]
            case = self._before[document_id].case_of.get(row["id"])
            if case is None or (fields == {} and not case.disputed):
                continue
            version = next(version for version in case.every if version.id == row["id"])
            if version.author != GOLD:
                if copy_id := self._adjudication.rule(document_id, case, version, self._reason(case)):
                    copies[row["id"]] = copy_id
            elif case.settled or case.ruling:
                self._tie_gold(document_id, case)
        return copies

    def finish(self, added: Collection[int]) -> None:
        for document_id, before in self._before.items():
            # A ruling can send a new gold relation on to the next case, so this repeats until none is made.
            count = None
            while count != self._journal.count:
                count = self._journal.count
                (after,) = load_annotations(self._connection, [document_id])
                for case in before.cases:
                    self._rule_if_touched(case, before, after)
            _refuse_copies(before, after)

    def _rule_if_touched(self, case: Case, before: DocumentAnnotations, after: DocumentAnnotations) -> None:
        """Records a ruling on `case`, which is one of `before`, if the edit has decided it without one."""
        given = case.given
        if not given or any(after.rulings.get(old.uuid) != before.rulings.get(old.uuid) for old in given):
            return
        # The edit may have decided only some of the versions, which are then cases of their own.
        parts = [after.case_of[version.id] for version in given]
        gold = next((part.gold for part in parts if part.gold), None)
        relations = [version.relation for version in given]
        has_new_gold = gold and gold != case.gold and match([gold.relation], relations)
        is_settled = any(part.settled for part in parts)
        if case.settled:
            if has_new_gold and case.ruling and not case.gold:
                self._adjudication.rule(after.id, replace(case, gold=gold), gold, "")
        elif not case.differences:
            if is_settled or gold:
                # It was shown as gold, and stays so beside whatever was added.
                self._adjudication.rule(after.id, case, case.fullest, "")
        elif has_new_gold or any(_is_newly_refused(relation, before, after) for relation in relations):
            self._adjudication.rule(after.id, replace(case, gold=gold), gold, self._reason(case))
        elif is_settled:
            words = after.words_at(case.fullest.relation)
            raise DiscotoolError(f"The annotators differ at “{words}”. Adjudicate that first.")


class AnnotatorLayerPolicy(_TeamPolicy):
    """For edits in one annotator's layer of a team's project.

    In a settled case, the adjudicator's change to their own relation is made in the gold too. Anybody else's
    stays in their layer, and the step's name says so.
    """

    def prepare(self, changed: Changed) -> dict[int, int]:
        edits = [(row, fields) for row, fields in self._differences(changed) if fields != {}]
        detailed = {row["document_id"] for row, fields in edits if _is_detail(fields)}
        self._load(detailed | self._with_gold({row["document_id"] for row, _ in edits}))
        # An edited relation does not count as the work of its hand-out, which may have been blind.
        self._journal.update_all(
            t.relations,
            {row["id"]: {"via": None} for row, _ in edits if row["via"] and row["source_id"] is None},
        )
        for row, fields in edits:
            document = self._before.get(row["document_id"])
            if document and (case := document.case_of.get(row["id"])):
                self._pass_on(document, case, row, fields)
        return {}

    def finish(self, added: Collection[int]) -> None:
        if not added:
            return
        c = t.relations.c
        edited = set(self._connection.scalars(select(c.document_id).where(among(c.id, added)).distinct()))
        if not (adjudicated := self._with_gold(edited)):
            return
        for document in load_annotations(self._connection, adjudicated):
            for case in document.cases:
                version = next((version for version in case.given if version.id in added), None)
                if not (version and case.settled):
                    continue
                if self._is_adjudicator() and not case.gold:
                    self._adjudication.rule(document.id, case, version, "")
                else:
                    self.caveat = _NOT_IN_GOLD

    def _pass_on(self, document: DocumentAnnotations, case: Case, row: Fields, fields: Fields | None) -> None:
        """Makes the change to the relation in `row` in the gold too, where it would not show by itself."""
        edited = next(version for version in case.given if version.id == row["id"])
        # Of versions that agree, only the fullest stands as gold.
        is_hidden = not case.differences and case.fullest != edited and _is_detail(fields)
        if not (case.settled or is_hidden):
            return
        if case.settled and not self._is_adjudicator():
            self.caveat = _NOT_IN_GOLD
            return
        if fields and case.settled:
            relation = to_relation(relation_fields((case.gold or edited).relation) | fields)
            if document.would_double(case, relation):
                self.caveat = _IN_GOLD_ALREADY
                return
        if case.gold or not fields:
            gold_id = self._tie_gold(document.id, case)
        elif case.settled:
            gold_id = self._adjudication.rule(document.id, case, edited, "")
        elif (row | fields)["extras"].get("inserted") != row["extras"].get("inserted"):
            # Another inserted connective opens a dispute.
            return
        else:
            gold_id = self._adjudication.rule(document.id, case, case.fullest, "")
        if gold_id:
            gold_fields = self._changed_alike(gold_id, row, fields) if fields else None
            self._journal.update_all(t.relations, {gold_id: gold_fields})

    def _changed_alike(self, gold_id: int, row: Fields, fields: Fields) -> Fields:
        """Returns the gold relation's fields after the change that `fields` make to `row`."""
        gold = dict(self._connection.execute(select(t.relations).filter_by(id=gold_id)).mappings().one())
        old = row["extras"]
        new = (row | fields)["extras"]
        extras = {key: value for key, value in gold["extras"].items() if old.get(key) == new.get(key)}
        extras |= {key: value for key, value in new.items() if old.get(key) != value}
        return relation_fields(to_relation(gold | fields | {"extras": extras}))

    def _with_gold(self, document_ids: set[int]) -> set[int]:
        """Returns those of the documents that have a ruling, or a relation or a review in the gold layer."""
        if not document_ids:
            return set()
        gold = select(t.annotators.c.id).filter_by(name=GOLD).scalar_subquery()
        rulings, relations, reviews = (
            select(table.c.document_id).where(among(table.c.document_id, document_ids))
            for table in (t.rulings, t.relations, t.reviews)
        )
        query = union(rulings, relations.filter_by(annotator_id=gold), reviews.filter_by(annotator_id=gold))
        return set(self._connection.scalars(query))

    def _is_adjudicator(self) -> bool:
        return annotators.is_adjudicator(self._connection, self._journal.annotator)


def write_policy(journal: Journal) -> WritePolicy:
    """Returns the policy for the layer that `journal` edits."""
    names = annotator_names(journal.connection)
    if len(names) < 2 and not _holds_several_hand_outs(journal.connection):
        return SoloPolicy()
    if names[journal.annotator] == GOLD:
        return GoldLayerPolicy(journal)
    return AnnotatorLayerPolicy(journal)


def _holds_several_hand_outs(connection: Connection) -> bool:
    """Whether rows may name an earlier, blind hand-out as their file, which an edit must take back."""
    return len(connection.scalars(select(t.assignments.c.via).distinct().limit(2)).all()) > 1


def hold_reason(connection: Connection, case: Case, reason: str) -> None:
    """Keeps a reason for the ruling that the next edit of this case in the gold will make."""
    write_setting(connection, _HELD_REASON, [case.fullest.uuid, reason] if reason else None)


def _is_newly_refused(relation: Relation, before: DocumentAnnotations, after: DocumentAnnotations) -> bool:
    return relation.place in after.gold_layer.refused and relation.place not in before.gold_layer.refused


def _refuse_copies(before: DocumentAnnotations, after: DocumentAnnotations) -> None:
    """Raises if the edit has made two gold relations the same."""
    old_gold, _ = before.gold()
    new_gold, _ = after.gold()
    old_counts = Counter(content(version.relation) for version in old_gold)
    new_counts = Counter(content(version.relation) for version in new_gold)
    for version in new_gold:
        key = content(version.relation)
        if new_counts[key] > max(1, old_counts[key]):
            raise InTheGoldAlready(after, version.relation)


def _is_detail(fields: Fields | None) -> bool:
    return bool(fields) and set(fields or ()) <= _DETAILS
