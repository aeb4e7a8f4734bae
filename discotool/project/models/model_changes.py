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
    drift = outcome.project_drift + outcome.shipped_drift
    joint = "" if base_language(language) == "zh" else " "
    return ModelChanges(
        sentences=drift.sentences,
        unreviewed=outcome.project_drift.sentences,
        suggested=drift.suggested,
        gained=_by_word(drift.gained, joint),
        lost=_by_word(drift.lost, joint),
        other_sense=_by_word(drift.other_sense, joint),
    )


def summary(changes: ModelChanges | None) -> str:
    if not (changes and changes.sentences):
        return ""
    parts = [
        f"{verb} {sum(words.count for words in changed):,} "
        f"({', '.join(words.text for words in changed[:_NAMED])}"
        f"{', …' if changed[_NAMED:] else ''})"
        for verb, changed in (("adds", changes.gained), ("drops", changes.lost))
        if changed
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
    for title, changed in (
        ("Gained", changes.gained),
        ("Lost", changes.lost),
        ("Another sense", changes.other_sense),
    ):
        for words in changed:
            for example in words.examples:
                yield title, words.text, words.count, "yes" if words.corrected else "no", example


def _by_word(differences: Sequence[Difference], joint: str) -> list[ChangedWords]:
    groups = defaultdict(list)
    for difference in differences:
        groups[lower_case(joint.join(difference.words[slice(*difference.piece)]))].append(difference)
    return [
        ChangedWords(
            text=text,
            count=len(cases),
            corrected=cases[0].corrected,
            examples=[_in_context(difference, joint) for difference in cases[:_EXAMPLES]],
        )
        for text, cases in sorted(groups.items(), key=lambda group: -len(group[1]))
    ]


def _in_context(difference: Difference, joint: str) -> str:
    first, end = difference.piece
    before, after = difference.words[max(0, first - _CONTEXT) : first], difference.words[end : end + _CONTEXT]
    return joint.join([*before, f"[{joint.join(difference.words[first:end])}]", *after])
