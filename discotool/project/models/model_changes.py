"""What a new model gains and loses on unreviewed text, as its report keeps it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from discotool.corpus.text.languages import base_language
from discotool.corpus.text.spelling import lower_case
from discotool.corpus.training.drift import Difference
from discotool.corpus.training.report import ChangedWords, ModelChanges
from discotool.models.jobs import Retrained
from discotool.project.reports import counted

_EXAMPLES, _CONTEXT, _NAMED = 2, 8, 3


def of(outcome: Retrained, language: str) -> ModelChanges:
    drift, joint = outcome.own_drift + outcome.shipped_drift, "" if base_language(language) == "zh" else " "
    gained, lost, other_sense = (
        _by_word(own, joint) for own in (drift.gained, drift.lost, drift.other_sense)
    )
    return ModelChanges(
        drift.sentences, outcome.own_drift.sentences, drift.suggested, gained, lost, other_sense
    )


def summary(changes: ModelChanges | None) -> str:
    if not (changes and changes.sentences):
        return ""
    parts = [
        f"{verb} {sum(one.count for one in own):,} ({', '.join(one.text for one in own[:_NAMED])}"
        f"{', …' if own[_NAMED:] else ''})"
        for verb, own in (("adds", changes.gained), ("drops", changes.lost))
        if own
    ]
    kinds = [
        counted(count, "sentence") + kind
        for count, kind in (
            (changes.unreviewed, " of your unreviewed text"),
            (changes.sentences - changes.unreviewed, " of discotool's own sample text"),
        )
        if count
    ]
    about = f"In {' and '.join(kinds)}, the old model found {counted(changes.suggested, 'connective')}."
    return f"{about} The new one {' and '.join(parts) or 'finds the same'}."


def rows(changes: ModelChanges | None) -> Iterator[tuple[str, str, int, str, str]]:
    """The kind of change, the words, their count, whether the curator corrected them, and an example."""
    if changes is None:
        return
    for title, own in (
        ("Gained", changes.gained),
        ("Lost", changes.lost),
        ("Another sense", changes.other_sense),
    ):
        for one in own:
            for example in one.examples:
                yield title, one.text, one.count, "yes" if one.corrected else "no", example


def _by_word(differences: Sequence[Difference], joint: str) -> list[ChangedWords]:
    groups = defaultdict(list)
    for one in differences:
        groups[lower_case(joint.join(one.words[slice(*one.piece)]))].append(one)
    return [
        ChangedWords(text, len(own), own[0].corrected, [_in_context(one, joint) for one in own[:_EXAMPLES]])
        for text, own in sorted(groups.items(), key=lambda group: -len(group[1]))
    ]


def _in_context(one: Difference, joint: str) -> str:
    first, end = one.piece
    before, after = one.words[max(0, first - _CONTEXT) : first], one.words[end : end + _CONTEXT]
    return joint.join([*before, f"[{joint.join(one.words[first:end])}]", *after])
