"""One annotator's version of a relation, and a ruling on it."""

from typing import NamedTuple

from discotool.corpus.relations.relation import Relation


class RelationVersion(NamedTuple):
    """One annotator's relation."""

    relation: Relation
    author: str
    id: int
    uuid: str
    # The imported file that it came from.
    source_id: int | None = None


class Ruling(NamedTuple):
    # The uuid of the gold relation, or None for "no relation".
    gold: str | None
    reason: str
    by: str
    # A checker has since disagreed, so the case is open again.
    challenged: bool = False
