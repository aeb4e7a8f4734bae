"""What a new model adds, drops and gives another sense, on text that it has not learned from."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from discotool.corpus.relations.senses import short_name
from discotool.corpus.text.languages import base_language
from discotool.corpus.text.spelling import lower_case
from discotool.corpus.training.drift import Difference
from discotool.corpus.training.report import ChangedSense, ChangedWords, ModelChanges
from discotool.models.jobs import Retrained
from discotool.project.reports import counted

_EXAMPLES, _CONTEXT = 2, 8


@dataclass(frozen=True, kw_only=True)
class Change:
    """One thing that the new model does to a connective's words, such as adding them."""

    what: str
    count: int
    # Whether the curator corrected these words in that way.
    corrected: bool
    example: str

    def __str__(self) -> str:
        times = {1: "once", 2: "twice"}.get(self.count, f"{self.count:,} times")
        return f"{self.what} {times}"


def of(outcome: Retrained, language: str) -> ModelChanges:
    drift = outcome.project_drift + outcome.shipped_drift
    joint = "" if base_language(language) == "zh" else " "
    return ModelChanges(
        sentences=drift.sentences,
        unreviewed=outcome.project_drift.sentences,
        suggested=drift.suggested,
        gained=_changed_words(drift.gained, joint),
        lost=_changed_words(drift.lost, joint),
        other_sense=_changed_words(drift.other_sense, joint),
        senses=_changed_senses(drift.other_sense, joint),
    )


def summary(changes: ModelChanges | None) -> list[str]:
    """Returns sentences with the totals, and the text that they were counted in."""
    if not (changes and changes.sentences):
        return []
    parts = [
        phrase.format(sum(words.count for words in changed))
        for phrase, changed in (
            ("adds {:,}", changes.gained),
            ("drops {:,}", changes.lost),
            ("gives {:,} another sense", changes.other_sense),
        )
        if changed
    ]
    if len(parts) > 2:
        parts = [", ".join(parts[:-1]), parts[-1]]
    sample = f"a sample of {counted(changes.sentences, 'sentence')}"
    if changes.unreviewed == changes.sentences:
        sample += " from your unreviewed text"
    elif changes.unreviewed:
        sample += f", {changes.unreviewed:,} of them from your unreviewed text"
    return [
        f"In {sample}, the old model found {counted(changes.suggested, 'connective')}.",
        f"The new one {' and '.join(parts) or 'finds the same'}.",
    ]


def by_words(changes: ModelChanges | None) -> dict[str, list[Change]]:
    """Returns each connective's changes. The most changed connective and its commonest change come first."""
    found: dict[str, list[Change]] = defaultdict(list)
    if changes:
        for text, change in _each_change(changes):
            found[text].append(change)
    ordered = sorted(found, key=lambda text: -sum(change.count for change in found[text]))
    return {text: sorted(found[text], key=lambda change: -change.count) for text in ordered}


def rows(changes: ModelChanges | None) -> Iterator[tuple[str, str]]:
    """Yields each change in words, with an example."""
    for text, of_words in by_words(changes).items():
        for change in of_words:
            yield f"“{text}” {change}", change.example


def _each_change(changes: ModelChanges) -> Iterator[tuple[str, Change]]:
    kinds = {"added": changes.gained, "dropped": changes.lost}
    if not changes.senses:
        # The reports of earlier releases do not say which senses.
        kinds["given another sense"] = changes.other_sense
    for what, changed in kinds.items():
        for words in changed:
            example = words.examples[0]
            yield words.text, Change(what=what, count=words.count, corrected=words.corrected, example=example)
    for sense in changes.senses:
        what = f"changed from {short_name(sense.before)} to {short_name(sense.after)}"
        yield (
            sense.text,
            Change(what=what, count=sense.count, corrected=sense.corrected, example=sense.example),
        )


def _changed_words(differences: Sequence[Difference], joint: str) -> list[ChangedWords]:
    groups = defaultdict(list)
    for difference in differences:
        groups[difference.key].append(difference)
    return [
        ChangedWords(
            text=_text(cases[0], joint),
            count=len(cases),
            corrected=cases[0].corrected,
            examples=[_in_context(difference, joint) for difference in cases[:_EXAMPLES]],
        )
        for cases in sorted(groups.values(), key=len, reverse=True)
    ]


def _changed_senses(differences: Sequence[Difference], joint: str) -> list[ChangedSense]:
    groups = defaultdict(list)
    for difference in differences:
        groups[difference.key, difference.old_sense, difference.new_sense].append(difference)
    return [
        ChangedSense(
            text=_text(cases[0], joint),
            before=before,
            after=after,
            count=len(cases),
            corrected=cases[0].corrected,
            example=_in_context(cases[0], joint),
        )
        for (_, before, after), cases in sorted(groups.items(), key=lambda group: -len(group[1]))
    ]


def _text(difference: Difference, joint: str) -> str:
    return lower_case(joint.join(difference.words[slice(*difference.piece)]))


def _in_context(difference: Difference, joint: str) -> str:
    words, (first, end) = difference.words, difference.piece
    before, after = words[max(0, first - _CONTEXT) : first], words[end : end + _CONTEXT]
    return joint.join([*before, f"[{joint.join(words[first:end])}]", *after])
