"""What an annotator can learn from the gold: where it departs from their work, and why."""

from typing import NamedTuple

from discotool.corpus.team.layers import GOLD, DocumentAnnotations, Layer, RelationVersion, Ruling, differing


class Remark(NamedTuple):
    """One item of feedback. At least one of `own` and `gold` is set."""

    own: RelationVersion | None
    gold: RelationVersion | None
    ruling: Ruling | None


def remarks(work: DocumentAnnotations, name: str) -> list[Remark]:
    """Returns the feedback for `name`.

    It has the settled cases that went against them or have a reason, and the gold relations that they missed.
    """
    if (layer := work.layers.get(name)) is None:
        return []
    found = []
    for case in (case for case in work.cases if case.settled and name in case.versions):
        own, has_reason = case.versions[name], bool(case.ruling and case.ruling.reason)
        if departs(own, case.gold, work.text) or (own and has_reason):
            found.append(Remark(own, case.gold, case.ruling))
    added = (one for one in work.layers.get(GOLD, Layer(GOLD)).versions if one.id not in work.case_of)
    return found + [Remark(None, one, None) for one in added if layer.has_looked_for(one.relation)]


def departs(own: RelationVersion | None, gold: RelationVersion | None, text: str) -> bool:
    return bool(differing([own.relation, gold.relation], text)) if own and gold else bool(own or gold)
