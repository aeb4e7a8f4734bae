"""What an annotator can learn from the gold: where it departs from their work, and why."""

from typing import NamedTuple

from discotool.corpus.team.layers import GOLD, DocumentAnnotations, Layer, RelationVersion, Ruling, differing


class Remark(NamedTuple):
    """One item of feedback. It has the annotator's `version`, the `gold`, or both."""

    version: RelationVersion | None
    gold: RelationVersion | None
    ruling: Ruling | None


def remarks(annotations: DocumentAnnotations, name: str) -> list[Remark]:
    """Returns the feedback for `name`.

    It has the settled cases that went against them or have a reason, and the gold relations that they missed.
    """
    if (layer := annotations.layers.get(name)) is None:
        return []
    # Nothing is settled then, and finding the cases takes time.
    if GOLD not in annotations.layers and not annotations.rulings:
        return []
    found = []
    for case in annotations.cases:
        if not case.settled or name not in case.versions:
            continue
        version = case.versions[name]
        has_reason = bool(case.ruling and case.ruling.reason)
        if departs(version, case.gold, annotations.text) or (version and has_reason):
            found.append(Remark(version, case.gold, case.ruling))
    for gold in annotations.layers.get(GOLD, Layer(GOLD)).versions:
        if gold.id not in annotations.case_of and layer.has_looked_for(gold.relation):
            found.append(Remark(None, gold, None))
    return found


def departs(version: RelationVersion | None, gold: RelationVersion | None, text: str) -> bool:
    """Whether an annotator's version and the gold differ, or only one of the two exists."""
    if version and gold:
        return bool(differing([version.relation, gold.relation], text))
    return bool(version or gold)
