"""What a new model gains and loses on unreviewed text, as its report keeps it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from discotool.corpus.drift import Difference
from discotool.corpus.languages import base_language
from discotool.corpus.spelling import lower_case
from discotool.models.jobs import Retrained
from discotool.project.reports import counted

KINDS = {"gained": "Gained", "lost": "Lost", "other_sense": "Another sense"}
_EXAMPLES, _CONTEXT, _NAMED = 2, 8, 3


def of(outcome: Retrained, language: str) -> dict[str, Any]:
    drift, joint = outcome.own_drift + outcome.shipped_drift, "" if base_language(language) == "zh" else " "
    sizes = {
        "sentences": drift.sentences,
        "unreviewed": outcome.own_drift.sentences,
        "suggested": drift.suggested,
    }
    return sizes | {kind: _by_word(getattr(drift, kind), joint) for kind in KINDS}


def summary(changes: dict[str, Any]) -> str:
    if not changes["sentences"]:
        return ""
    parts = [
        f"{verb} {sum(one['count'] for one in own):,} ({', '.join(one['text'] for one in own[:_NAMED])}"
        f"{', …' if own[_NAMED:] else ''})"
        for verb, own in (("gains", changes["gained"]), ("loses", changes["lost"]))
        if own
    ]
    return f"{about(changes)}, it {' and '.join(parts) or 'gains and loses none'}."


def about(changes: dict[str, Any]) -> str:
    own, others = changes["unreviewed"], changes["sentences"] - changes["unreviewed"]
    kinds = [
        counted(count, f"{kind} sentence")
        for count, kind in ((own, "unreviewed"), (others, "sample"))
        if count
    ]
    return f"Of {counted(changes['suggested'], 'connective')} in {' and '.join(kinds)}"


def rows(changes: dict[str, Any]) -> Iterator[tuple[str, str, int, str, str]]:
    """The kind of change, the words, their count, whether the curator corrected them, and an example."""
    for kind, title in KINDS.items():
        for one in changes[kind]:
            for example in one["examples"]:
                yield title, one["text"], one["count"], "yes" if one["corrected"] else "no", example


def _by_word(differences: Sequence[Difference], joint: str) -> list[dict[str, Any]]:
    groups = defaultdict(list)
    for one in differences:
        groups[lower_case(joint.join(one.words[slice(*one.piece)]))].append(one)
    return [
        {
            "text": text,
            "count": len(own),
            "corrected": own[0].corrected,
            "examples": [_in_context(one, joint) for one in own[:_EXAMPLES]],
        }
        for text, own in sorted(groups.items(), key=lambda group: -len(group[1]))
    ]


def _in_context(one: Difference, joint: str) -> str:
    first, end = one.piece
    before, after = one.words[max(0, first - _CONTEXT) : first], one.words[end : end + _CONTEXT]
    return joint.join([*before, f"[{joint.join(one.words[first:end])}]", *after])
