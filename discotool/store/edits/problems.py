"""Mends problems, dismisses warnings and turns rules off, all through the journal."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from sqlalchemy import select

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.validation.problems import Dismissal, Problem, mended
from discotool.corpus.validation.rules import Rule
from discotool.store.core import tables as t
from discotool.store.core.rows import Fields, among, annotator_names, in_layer, to_relation
from discotool.store.edits.annotations import Edit, Write
from discotool.store.edits.writes import keeping_item
from discotool.store.journal.journal import Journal
from discotool.store.team import annotators


def mend(edit: Edit, problems: Iterable[Problem]) -> list[int | None]:
    """Makes the problems' mends, and returns the relations' ids, which are new where the gold took a copy."""
    by_relation: dict[int | None, list[Problem]] = defaultdict(list)
    for problem in problems:
        by_relation[problem.relation_id].append(problem)
    c = t.relations.c
    query = select(t.relations).where(
        among(c.id, by_relation), in_layer(t.relations, edit.annotator), ~c.deleted
    )
    stored = {row.id: to_relation(row._mapping) for row in edit.connection.execute(query)}
    writes = []
    for id_, its_problems in by_relation.items():
        first = its_problems[0]
        if not first.item or stored.get(id_) != first.item.relation:
            raise DiscotoolError("Nothing was mended, since a relation has changed after it was listed.")
        relation = mended(first.item.relation, [problem.mend for problem in its_problems if problem.mend])
        if relation:
            writes.append(keeping_item(first.document_id, first.item, relation))
        else:
            # Nothing is rejected, since the other copy stays at this place.
            writes.append(Write(first.document_id, first.span, id_))
    return edit.write(writes)


def dismiss(journal: Journal, problems: Sequence[Problem], reason: str) -> None:
    cases = (
        {
            "document_id": problem.document_id,
            "start": problem.start,
            "end": problem.span[0][1],
            "rule": problem.rule.value,
            "facts": problem.facts,
            "reason": reason,
        }
        for problem in problems
    )
    _add(journal, cases)


def turn_off(journal: Journal, rules: Iterable[Rule]) -> None:
    _add(journal, ({"rule": rule.value} for rule in rules))


def revoke(journal: Journal, dismissals: Iterable[Dismissal]) -> None:
    """Adds a row that cancels each, so that this travels to every copy of the project as they did."""
    rows = (
        {"document_id": dismissal.document_id, "rule": dismissal.rule, "revokes": dismissal.stamp}
        for dismissal in dict.fromkeys(dismissals)
    )
    _add(journal, rows)


def _add(journal: Journal, rows: Iterable[Fields]) -> None:
    connection = journal.connection
    author = annotator_names(connection)[annotators.person(connection, journal.annotator)]
    blank: Fields = {"document_id": None, "start": 0, "end": 0, "facts": "", "reason": "", "revokes": None}
    journal.insert_all(t.dismissals, [blank | row | {"author": author} for row in rows])
